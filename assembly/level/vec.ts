/** Stands for no end. Its square is still finite in float64. */
export const ENDLESS: f64 = 1e30;

@unmanaged
export class Vec {
  x: f64;
  y: f64;
  z: f64;

  /** @inline */
  set(x: f64, y: f64, z: f64): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @inline */
  copy(from: Vec): void {
    this.set(from.x, from.y, from.z);
  }

  /** @inline */
  dot(other: Vec): f64 {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** @inline */
  get length(): f64 {
    return sqrt(this.dot(this));
  }

  /** The sum of its parts' sizes, which is what rounding grows with. @inline */
  get magnitude(): f64 {
    return abs(this.x) + abs(this.y) + abs(this.z);
  }

  /** @inline */
  difference(a: Vec, b: Vec): void {
    this.set(a.x - b.x, a.y - b.y, a.z - b.z);
  }

  /** @inline */
  along(from: Vec, direction: Vec, amount: f64): void {
    this.set(from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount);
  }

  /** @inline */
  add(direction: Vec, amount: f64): void {
    this.along(this, direction, amount);
  }

  /** @inline */
  scale(factor: f64): void {
    this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  between(a: Vec, b: Vec, share: f64): void {
    this.set(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
  }

  /** @inline */
  cross(a: Vec, b: Vec): void {
    this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** Returns the length that it had. */
  normalize(): f64 {
    const length = this.length;
    if (length > 0) this.set(this.x / length, this.y / length, this.z / length);
    return length;
  }

  distanceTo(other: Vec): f64 {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return sqrt(x * x + y * y + z * z);
  }

  /** @inline */
  part(axis: i32): f64 {
    return load<f64>(changetype<usize>(this) + ((<usize>axis) << 3));
  }

  /** Makes it `length` along one axis. */
  setAxis(axis: i32, length: f64): void {
    this.set(axis === 0 ? length : 0, axis === 1 ? length : 0, axis === 2 ? length : 0);
  }

  /** From three float32s, `stride` bytes apart. @inline */
  read(address: usize, stride: usize): void {
    this.set(load<f32>(address), load<f32>(address + stride), load<f32>(address + 2 * stride));
  }

  /** @inline */
  get narrow(): v128 {
    return f32x4(<f32>this.x, <f32>this.y, <f32>this.z, 0);
  }
}

/** One of the vectors that lie end to end from an address. @inline */
export function vecAt(address: usize, index: i32): Vec {
  return changetype<Vec>(address + <usize>index * offsetof<Vec>());
}

/** Quicker than `max`, which must look for NaNs and the signs of zeros. @inline */
export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** @inline */
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}
