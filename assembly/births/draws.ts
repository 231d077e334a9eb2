import { GOLDEN } from '../simd/random';

/** The salts of the emitter's own random draws. */
export enum Draw {
  lifetime = 1,
  speed,
  size,
  rotation,
  angularVelocity,
  color,
  seed,
  spread,
  heading,
  /** Takes two. */
  outward,
}

/** @inline */
export function saltOf(draw: Draw): u32 {
  return <u32>draw * GOLDEN;
}
