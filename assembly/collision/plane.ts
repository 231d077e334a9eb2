import { PLANE_BYTES, planesAddress } from '../abi/scratch';
import { add, dot, mul, mulAdd, splat, sub } from '../simd/lanes';
import { Collision } from './settings';

/** One plane for each of four particles, moved out by the particle's radius. */
@unmanaged
export class Plane {
  x: v128;
  y: v128;
  z: v128;
  /** At the end of the step. It grows at `speed`. */
  height: v128;
  speed: v128;
  /** The lanes that have this plane and are not sliding on it. */
  open: v128;
  collider: v128;
  module: Collision;

  /** @inline */
  along(vector: Triple): v128 {
    return dot(this.x, this.y, this.z, vector.x, vector.y, vector.z);
  }

  /** @inline */
  distance(point: Triple): v128 {
    return sub(this.along(point), this.height);
  }

  /** The distance from where the plane was, `seconds` before the step's end. @inline */
  earlierDistance(point: Triple, seconds: v128): v128 {
    return mulAdd(this.speed, seconds, this.distance(point));
  }

  /** How fast a velocity takes a particle away from the plane. @inline */
  parting(velocity: Triple): v128 {
    return sub(this.along(velocity), this.speed);
  }

  /** How far rounding may leave a point that was put on the plane. */
  tolerance(point: Triple, originSize: v128): v128 {
    const terms = add(
      add(f32x4.abs(mul(this.x, point.x)), f32x4.abs(mul(this.y, point.y))),
      f32x4.abs(mul(this.z, point.z)),
    );
    return roundingAt(add(add(terms, f32x4.abs(this.height)), originSize));
  }

  /** @inline */
  get normal(): Triple {
    return changetype<Triple>(this);
  }
}

/** A 3D vector for each of four particles. */
@unmanaged
export class Triple {
  x: v128;
  y: v128;
  z: v128;

  /** @inline */
  get address(): usize {
    return changetype<usize>(this);
  }

  /** @inline */
  dot(other: Triple): v128 {
    return dot(this.x, this.y, this.z, other.x, other.y, other.z);
  }

  /** @inline */
  read(column: usize, stride: usize): void {
    this.x = v128.load(column);
    this.y = v128.load(column + stride);
    this.z = v128.load(column + 2 * stride);
  }

  /** Adds `amount` of `direction` in the lanes of `mask`. */
  shift(mask: v128, direction: Triple, amount: v128): void {
    this.x = add(this.x, v128.and(mask, mul(direction.x, amount)));
    this.y = add(this.y, v128.and(mask, mul(direction.y, amount)));
    this.z = add(this.z, v128.and(mask, mul(direction.z, amount)));
  }

  /** Goes back towards `from` in the lanes of `mask`, keeping `share` of the way. */
  rewind(mask: v128, from: Triple, share: v128): void {
    this.x = v128.bitselect(mulAdd(sub(this.x, from.x), share, from.x), this.x, mask);
    this.y = v128.bitselect(mulAdd(sub(this.y, from.y), share, from.y), this.y, mask);
    this.z = v128.bitselect(mulAdd(sub(this.z, from.z), share, from.z), this.z, mask);
  }

  /** @inline */
  scale(factor: v128): void {
    this.x = mul(this.x, factor);
    this.y = mul(this.y, factor);
    this.z = mul(this.z, factor);
  }

  /** Writes the lanes of `mask` to three consecutive columns. */
  write(mask: v128, column: usize, stride: usize): void {
    v128.store(column, v128.bitselect(this.x, v128.load(column), mask));
    v128.store(column + stride, v128.bitselect(this.y, v128.load(column + stride), mask));
    v128.store(column + 2 * stride, v128.bitselect(this.z, v128.load(column + 2 * stride), mask));
  }
}

const PLANE_STRIDE: usize = (offsetof<Plane>() + 15) & ~15;

export const MOST_PLANES: i32 = <i32>(PLANE_BYTES / PLANE_STRIDE);

/** @inline */
export function planeAt(index: i32): Plane {
  return changetype<Plane>(planesAddress() + <usize>index * PLANE_STRIDE);
}

/** How far float32 rounding may move a distance whose terms add up to `size`. @inline */
export function roundingAt(size: v128): v128 {
  return mulAdd(size, splat(5e-7), splat(1e-6));
}
