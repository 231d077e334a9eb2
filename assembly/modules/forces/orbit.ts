import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectAxis, effectPoint } from '../../motion/placement';
import { mul, splat, sub, VECTOR } from '../../simd/lanes';
import { sine, versine } from '../../simd/math';
import { addTurn } from '../../simd/turn';
import { splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class Orbit extends Operation {
  position: v128;
  axis: v128;
  /** Turns per second. */
  speed: f64;
}

export function orbit(module: Orbit, tile: Tile): void {
  const emitter = tile.emitter;
  const center = effectPoint(emitter, module.position);
  const axis = effectAxis(emitter, module.axis);
  const turns = module.speed * emitter.dt;
  const angle = splat(<f32>(turns - nearest(turns)));
  let sin = sine(angle);
  let versin = versine(angle);
  const isBirth = tile.partial;
  const toSpans = tile.column(Column.spare) - tile.base;
  const stride = tile.stride;
  const end = tile.base + tile.bytes;
  for (let at = tile.base; at < end; at += VECTOR) {
    if (isBirth) {
      // Each newborn turns for its own part of the step, or a stream would bunch into a bead for each step.
      const own = mul(v128.load(at + toSpans), splat(<f32>module.speed));
      const rest = sub(own, f32x4.nearest(own));
      sin = sine(rest);
      versin = versine(rest);
    }
    const x = sub(v128.load(at), splatX(center));
    const y = sub(v128.load(at + stride), splatY(center));
    const z = sub(v128.load(at + 2 * stride), splatZ(center));
    addTurn(at, stride, x, y, z, splatX(axis), splatY(axis), splatZ(axis), sin, versin);
  }
}
