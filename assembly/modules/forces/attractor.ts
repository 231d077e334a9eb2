import { Column } from '../../abi/columns';
import { DeathCause } from '../../abi/mailboxes';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { doom } from '../../motion/doom';
import { effectPoint, effectScale } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { addAt, clamp, div, dot, magnitude, mul, reciprocal, splat, storeWhere, sub, VECTOR } from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';
import { Falloff, weakening } from './falloff';

@unmanaged
export class Attractor extends Operation {
  position: v128;
  strength: Value;
  killRadius: f32;
  coreRadius: f32;
  falloff: Falloff;
}

export function attractor(module: Attractor, tile: Tile): void {
  const emitter = tile.emitter;
  const flat = emitter.program.flat;
  const center = effectPoint(emitter, module.position);
  const scale = effectScale(emitter);
  const spans = tile.spans();
  const strengths = tile.sampleByAge(tile.temp(0), module.strength, module.salt);
  const core = mul(splat(module.coreRadius), scale);
  const killRadius = mul(splat(module.killRadius), scale);
  const arrived = doom(DeathCause.arrival, splat(0));
  const positions = tile.base;
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = sub(splatX(center), v128.load(positions + i));
    const y = sub(splatY(center), v128.load(positions + stride + i));
    const z = flat ? splat(0) : sub(splatZ(center), v128.load(positions + 2 * stride + i));
    const nearness = reciprocal(magnitude(x, y, z));
    const dt = v128.load(spans + i);
    const pull = mul(mul(mul(v128.load(strengths + i), scale), dt), weakening(module.falloff, core, nearness));
    addAt(velocities + i, mul(mul(x, nearness), pull));
    addAt(velocities + stride + i, mul(mul(y, nearness), pull));
    addAt(velocities + 2 * stride + i, mul(mul(z, nearness), pull));
    if (module.killRadius === 0) continue;

    // Test the nearest point of the coming move, or a fast particle would jump the sphere.
    const vx = v128.load(velocities + i);
    const vy = v128.load(velocities + stride + i);
    const vz = v128.load(velocities + 2 * stride + i);
    const when = clamp(div(dot(x, y, z, vx, vy, vz), dot(vx, vy, vz, vx, vy, vz)), splat(0), dt);
    const miss = magnitude(sub(x, mul(vx, when)), sub(y, mul(vy, when)), sub(z, mul(vz, when)));
    storeWhere(tile.column(Column.age) + i, f32x4.le(miss, killRadius), arrived);
  }
}
