import { Value } from '../simd/curves';

/** A value for each axis. One that is left out changes nothing. */
@unmanaged
export class Axes {
  x: Value | null;
  y: Value | null;
  z: Value | null;
  /** For `sizeOverLife`'s curves, which form a list. */
  salt: u32;
  period: f64;
  next: Axes | null;

  /** @inline */
  on(axis: usize): Value | null {
    return changetype<Value | null>(load<usize>(changetype<usize>(this) + 4 * axis));
  }
}

/** How an emitter's particles are scaled and turned on three axes. */
@unmanaged
export class Pose {
  /** The point of a mesh that sits on the particle. */
  pivot: v128;
  /** The starting values. Angles are in radians. */
  scale: Axes | null;
  angles: Axes | null;
  spins: Axes | null;
  scaleOverLife: Axes | null;
  /** It is drawn at its orientation in space, whichever way the camera looks. */
  isFreestanding: bool;
}
