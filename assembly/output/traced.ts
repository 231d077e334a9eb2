// Where points are traced to: the calling thread's scratch. Each array has room before and after its points.
import { FIRST_PLANES, PLANE_BYTES } from '../abi/scratch';
import { TRACED_POINTS } from '../abi/strips';

const ROOM: usize = <usize>TRACED_POINTS + 32;

export const TRACED_PLACES: usize = FIRST_PLANES + 64;
export const TRACED_ACROSS: usize = TRACED_PLACES + 16 * ROOM;
export const TRACED_COLORS: usize = TRACED_ACROSS + 16 * ROOM;
export const TRACED_U: usize = TRACED_COLORS + 4 * ROOM;
export const TRACED_WIDTHS: usize = TRACED_U + 4 * ROOM;
export const TRACED_STARTS: usize = TRACED_WIDTHS + 4 * ROOM;
/** In the line after the room that a sort uses. */
export const TRACING: usize = FIRST_PLANES + PLANE_BYTES;

/** How far the tracing of one emitter has got. */
@unmanaged
export class Tracing {
  /** The next track, or the next particle in birth order. */
  next: i32;
  /** How many points are waiting. */
  points: i32;
  /** How many of those are heads, for `strips()`. */
  heads: i32;
  /** The row of the roster that is being packed. */
  row: i32;
}

/** u is kept this far from 0 and 1, but at a head and a tail. */
export const U_MARGIN: f32 = 1e-6;

/** @inline */
export function tracing(): Tracing {
  return changetype<Tracing>(TRACING);
}

/** Multiplies sixteen bytes by sixteen, where 255 is 1. @inline */
export function multiplyBytes(a: v128, b: v128): v128 {
  return i8x16.narrow_i16x8_u(over255(i16x8.extmul_low_i8x16_u(a, b)), over255(i16x8.extmul_high_i8x16_u(a, b)));
}

/** To the nearest whole number. @inline */
function over255(products: v128): v128 {
  const rounded = i16x8.add(products, i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(rounded, i16x8.shr_u(rounded, 8)), 8);
}
