import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { sampleCurve, Value } from '../../simd/curves';
import { lerp, multiplyAt, VECTOR } from '../../simd/lanes';
import { sine, versine } from '../../simd/math';
import { addTurn } from '../../simd/turn';
import { splatX, splatY, splatZ } from '../../simd/vector';

/** Scales and then turns the newborns' offsets, or their directions, in the effect's frame. */
@unmanaged
export class Turn extends Operation {
  axis: v128;
  offsetScale: v128;
  directionScale: v128;
  /** In turns. */
  angle: Value;
  evenlySpaced: bool;
  turnsOffsets: bool;
}

export function turn(module: Turn, tile: Tile): void {
  const angles = tile.sampleByAge(tile.temp(0), module.angle, module.salt);
  const high = module.angle.high;
  if (module.evenlySpaced && high) {
    sampleCurve(tile.temp(3), high, tile.column(Column.age), tile.bytes);
    sampleCurve(angles, module.angle.low, tile.column(Column.age), tile.bytes);
    const slots = tile.column(Column.ageRate);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR)
      v128.store(angles + i, lerp(v128.load(angles + i), v128.load(tile.temp(3) + i), v128.load(slots + i)));
  }
  // While shapes run, the direction columns hold their normals, which must turn with them.
  for (
    let column = module.turnsOffsets ? Column.positionX : Column.velocityX;
    column <= Column.velocityX;
    column += 3
  ) {
    const scale = column === Column.positionX ? module.offsetScale : module.directionScale;
    const axis = module.axis;
    const stride = tile.stride;
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const at = tile.column(column) + i;
      multiplyAt(at, splatX(scale));
      multiplyAt(at + stride, splatY(scale));
      multiplyAt(at + 2 * stride, splatZ(scale));
      const angle = v128.load(angles + i);
      const x = v128.load(at);
      const y = v128.load(at + stride);
      const z = v128.load(at + 2 * stride);
      addTurn(at, stride, x, y, z, splatX(axis), splatY(axis), splatZ(axis), sine(angle), versine(angle));
    }
  }
}
