import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectAxis, effectPoint, effectScale } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { addAt, dot, magnitude, mul, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';
import { Falloff, weakening } from './falloff';

@unmanaged
export class Vortex extends Operation {
  position: v128;
  axis: v128;
  strength: Value;
  pull: f32;
  coreRadius: f32;
  falloff: Falloff;
}

export function vortex(module: Vortex, tile: Tile): void {
  const emitter = tile.emitter;
  const center = effectPoint(emitter, module.position);
  const axis = effectAxis(emitter, module.axis);
  const kx = splatX(axis);
  const ky = splatY(axis);
  const kz = splatZ(axis);
  const scale = effectScale(emitter);
  const spans = tile.spans();
  const swirls = tile.sampleByAge(tile.temp(0), module.strength, module.salt);
  const pull = splat(module.pull);
  const core = mul(splat(module.coreRadius), scale);
  const positions = tile.base;
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    let x = sub(v128.load(positions + i), splatX(center));
    let y = sub(v128.load(positions + stride + i), splatY(center));
    let z = sub(v128.load(positions + 2 * stride + i), splatZ(center));
    const along = dot(x, y, z, kx, ky, kz);
    x = sub(x, mul(kx, along));
    y = sub(y, mul(ky, along));
    z = sub(z, mul(kz, along));
    const nearness = reciprocal(magnitude(x, y, z));
    const share = mul(nearness, weakening(module.falloff, core, nearness));
    x = mul(x, share);
    y = mul(y, share);
    z = mul(z, share);
    const swirlGain = mul(mul(v128.load(swirls + i), v128.load(spans + i)), scale);
    const pullGain = mul(mul(pull, v128.load(spans + i)), scale);
    addAt(velocities + i, sub(mul(sub(mul(ky, z), mul(kz, y)), swirlGain), mul(x, pullGain)));
    addAt(velocities + stride + i, sub(mul(sub(mul(kz, x), mul(kx, z)), swirlGain), mul(y, pullGain)));
    addAt(velocities + 2 * stride + i, sub(mul(sub(mul(kx, y), mul(ky, x)), swirlGain), mul(z, pullGain)));
  }
}
