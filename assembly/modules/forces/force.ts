import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectVector, fromWorldAxes } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { addAt, mul, VECTOR } from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class Force extends Operation {
  force: v128;
  curve: Value;
  /** The range of the curve, in local space. */
  leastFactor: f32;
  mostFactor: f32;
  inWorldAxes: bool;
}

export function force(module: Force, tile: Tile): void {
  const emitter = tile.emitter;
  const push = module.inWorldAxes ? fromWorldAxes(emitter, module.force) : effectVector(emitter, module.force);
  const spans = tile.spans();
  const factors = tile.sampleByAge(tile.temp(0), module.curve, module.salt);
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const factor = v128.load(factors + i);
    const dt = v128.load(spans + i);
    addAt(velocities + i, mul(mul(splatX(push), dt), factor));
    addAt(velocities + stride + i, mul(mul(splatY(push), dt), factor));
    addAt(velocities + 2 * stride + i, mul(mul(splatZ(push), dt), factor));
  }
}
