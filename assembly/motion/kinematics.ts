// The pieces of the motion step that events and modules use too.
import { Column } from '../abi/columns';
import { Tile } from '../abi/tile';
import { add, clamp, mul, mulAdd, splat, storeWhere, sub, VECTOR } from '../simd/lanes';
import { exp2, wrapRadians } from '../simd/math';

/** Turns each particle at its rate in `rates`. One that does not turn keeps its exact angle. */
export function spin(tile: Tile, rates: usize): void {
  const rotations = tile.column(Column.rotation);
  const spans = tile.spans();
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const rate = v128.load(rates + i);
    const turned = wrapRadians(mulAdd(rate, v128.load(spans + i), v128.load(rotations + i)));
    storeWhere(rotations + i, f32x4.ne(rate, splat(0)), turned);
  }
}

/** Applies `angularDrag` to a column of rates, and keeps them clear of subnormals and of infinity. */
export function dragSpins(tile: Tile, rates: usize): void {
  const spans = tile.spans();
  const exponent = splat(-tile.emitter.program.angularDrag);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const rate = clamp(mul(v128.load(rates + i), exp2(mul(exponent, v128.load(spans + i)))), splat(-1e15), splat(1e15));
    v128.store(rates + i, v128.and(rate, f32x4.ge(f32x4.abs(rate), splat(1e-12))));
  }
}

/** @inline */
export function fallOver(acceleration: v128, dt: v128): v128 {
  return mul(acceleration, mul(mul(dt, dt), splat(0.5)));
}

/** @inline */
export function gainOver(acceleration: v128, wind: v128, dt: v128, decay: v128): v128 {
  const gain = mulAdd(wind, sub(splat(1), decay), mul(mul(acceleration, dt), decay));
  return clamp(gain, splat(-1e37), splat(1e37));
}

/** @inline */
export function moved(position: v128, velocity: v128, dt: v128, fall: v128): v128 {
  return add(position, mulAdd(velocity, dt, fall));
}
