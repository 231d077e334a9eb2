import { Vec, vecAt } from './vec';

/** A place, a scale and a turn. A mirror is a negative scale along Z. */
@unmanaged
export class Pose {
  x: f64;
  y: f64;
  z: f64;
  scaleX: f64;
  scaleY: f64;
  scaleZ: f64;
  /** A unit quaternion. */
  i: f64;
  j: f64;
  k: f64;
  w: f64;

  /** @inline */
  get position(): Vec {
    return vecAt(changetype<usize>(this), 0);
  }

  /** @inline */
  get scale(): Vec {
    return vecAt(changetype<usize>(this), 1);
  }

  copy(from: Pose): void {
    for (let at: usize = 0; at < offsetof<Pose>(); at += 16)
      v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(from) + at));
  }

  /** Turns a vector in place: into the world for a `way` of 1, and back for −1. @inline */
  turn(vector: Vec, way: f64): void {
    if (this.isTurned) rotate(this, vector, way);
  }

  /** @inline */
  get isTurned(): bool {
    return this.w !== 1 || this.i !== 0 || this.j !== 0 || this.k !== 0;
  }

  /** The cosine of half the angle to another's turn, or its negative. */
  alignment(other: Pose): f64 {
    return this.i * other.i + this.j * other.j + this.k * other.k + this.w * other.w;
  }

  /** About the angle to another's turn, in radians, and exactly 0 for the same turn. */
  angleTo(other: Pose): f64 {
    const side: f64 = this.alignment(other) < 0 ? -1 : 1;
    const i = this.i - side * other.i;
    const j = this.j - side * other.j;
    const k = this.k - side * other.k;
    const w = this.w - side * other.w;
    return 2 * sqrt(i * i + j * j + k * k + w * w);
  }

  /** Turns at a steady rate, the short way. It must be neither `a` nor `b`. */
  blend(a: Pose, b: Pose, share: f64): void {
    this.copy(share <= 0 ? a : b);
    if (share <= 0 || share >= 1) return;
    this.position.between(a.position, b.position, share);
    this.scale.between(a.scale, b.scale, share);
    if (a.angleTo(b) === 0) return;
    // The weights sin(share·θ) / sin θ, as a series in cos θ − 1, which needs no sine.
    const cosine = a.alignment(b);
    const first = sineRatio(1 - share, abs(cosine) - 1);
    const second = copysign(sineRatio(share, abs(cosine) - 1), cosine);
    this.setTurn(
      a.i * first + b.i * second,
      a.j * first + b.j * second,
      a.k * first + b.k * second,
      a.w * first + b.w * second,
    );
  }

  /** From three unit axes at right angles, right-handed. */
  setAxes(x: Vec, y: Vec, z: Vec): void {
    if (x.x + y.y + z.z > 0) this.setTurn(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
    else if (x.x >= y.y && x.x >= z.z) this.setTurn(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y);
    else if (y.y >= z.z) this.setTurn(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z);
    else this.setTurn(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x);
  }

  setTurn(i: f64, j: f64, k: f64, w: f64): void {
    const length = sqrt(i * i + j * j + k * k + w * w);
    this.i = i / length;
    this.j = j / length;
    this.k = k / length;
    this.w = w / length;
  }
}

function sineRatio(share: f64, cosineLessOne: f64): f64 {
  let term = share;
  let sum = share;
  for (let n: f64 = 1; abs(term) > 1e-12; n++) {
    term *= ((share * share - n * n) / (n * (2 * n + 1))) * cosineLessOne;
    sum += term;
  }
  return sum;
}

export function rotate(pose: Pose, vector: Vec, way: f64): void {
  const w = pose.w * way;
  const x = 2 * (pose.j * vector.z - pose.k * vector.y);
  const y = 2 * (pose.k * vector.x - pose.i * vector.z);
  const z = 2 * (pose.i * vector.y - pose.j * vector.x);
  vector.set(
    vector.x + w * x + (pose.j * z - pose.k * y),
    vector.y + w * y + (pose.k * x - pose.i * z),
    vector.z + w * z + (pose.i * y - pose.j * x),
  );
}
