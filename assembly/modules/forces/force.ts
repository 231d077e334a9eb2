import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectVector, fromWorldAxes } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { addAt, mul, VECTOR } from '../../simd/lanes';
import { scaled, splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class Force extends Operation {
  force: v128;
  curve: Value;
  inWorldAxes: bool;
}

export function force(module: Force, tile: Tile): void {
  const emitter = tile.emitter;
  const push = scaled(
    module.inWorldAxes ? fromWorldAxes(emitter, module.force) : effectVector(emitter, module.force),
    emitter.seconds,
  );
  const factors = tile.sampleByAge(tile.temp(0), module.curve, module.salt);
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const factor = v128.load(factors + i);
    addAt(velocities + i, mul(splatX(push), factor));
    addAt(velocities + stride + i, mul(splatY(push), factor));
    addAt(velocities + 2 * stride + i, mul(splatZ(push), factor));
  }
}
