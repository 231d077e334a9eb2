import { add, atMost, div, mul, mulAdd, splat, VECTOR } from '../simd/lanes';
import { cubeRoot } from '../simd/math';
import { cross, firstLane, inner, norm, normalize, splatX, splatY, splatZ } from '../simd/vector';

/** An affine transform, and an offset in its own axes. */
@unmanaged
export class Frame {
  x: v128;
  y: v128;
  z: v128;
  translation: v128;
  offset: v128;
  /** Derived by `complete`: where the offset lands, and the uniform scale in every lane. */
  origin: v128;
  scale: v128;
  /** 0, or for a mirrored frame, 1 + the axis that points most nearly backwards. */
  mirroredAxis: i32;
  /** These round its size up to whole vectors. */
  unused: i32;
  alsoUnused: f64;

  vector(vector: v128): v128 {
    return add(add(mul(this.x, splatX(vector)), mul(this.y, splatY(vector))), mul(this.z, splatZ(vector)));
  }

  point(point: v128): v128 {
    return add(this.vector(point), this.origin);
  }

  /** Uneven scale counts as the geometric mean of the axes in use. */
  complete(flat: bool): void {
    this.origin = add(this.vector(this.offset), this.translation);
    this.mirroredAxis = this.findMirroredAxis(flat);
    const x = norm(this.x);
    const y = norm(this.y);
    const z = flat ? x : norm(this.z);
    const longest = f32x4.pmax(f32x4.pmax(x, y), z);
    const shortest = f32x4.pmin(f32x4.pmin(x, y), z);
    if (firstLane(shortest) === firstLane(longest) || firstLane(shortest) === 0) this.scale = shortest;
    else if (flat) this.scale = mul(f32x4.sqrt(x), f32x4.sqrt(y));
    else this.scale = mul(longest, cubeRoot(mul(mul(div(x, longest), div(y, longest)), div(z, longest))));
  }

  findMirroredAxis(flat: bool): i32 {
    if (!(firstLane(inner(cross(this.x, this.y), flat ? f32x4(0, 0, 1, 0) : this.z)) < 0)) return 0;
    const x = f32x4.extract_lane(normalize(this.x), 0);
    const y = f32x4.extract_lane(normalize(this.y), 1);
    if (!flat && f32x4.extract_lane(normalize(this.z), 2) < min(x, y)) return 3;
    return y < x ? 2 : 1;
  }

  /** A frame squashed flat has no inverse, and gets zeros: everything stays finite. */
  invertInto(inverse: Frame): void {
    const a = cross(this.y, this.z);
    const b = cross(this.z, this.x);
    const c = cross(this.x, this.y);
    const determinant = inner(this.x, a);
    const invertible = v128.and(
      f32x4.gt(f32x4.abs(determinant), splat(1e-18)),
      f32x4.lt(f32x4.abs(determinant), splat(1e38)),
    );
    const factor = div(splat(1), determinant);
    inverse.x = v128.and(invertible, mul(f32x4(firstLane(a), firstLane(b), firstLane(c), 0), factor));
    inverse.y = v128.and(
      invertible,
      mul(f32x4(f32x4.extract_lane(a, 1), f32x4.extract_lane(b, 1), f32x4.extract_lane(c, 1), 0), factor),
    );
    inverse.z = v128.and(
      invertible,
      mul(f32x4(f32x4.extract_lane(a, 2), f32x4.extract_lane(b, 2), f32x4.extract_lane(c, 2), 0), factor),
    );
    inverse.origin = f32x4.neg(inverse.vector(this.origin));
    inverse.scale = v128.and(invertible, atMost(div(splat(1), this.scale), splat(1e6)));
  }

  /** Maps three consecutive columns to three others, which may be the same, and adds `shift`. */
  mapColumns(to: usize, toStride: usize, from: usize, fromStride: usize, bytes: usize, shift: v128): void {
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      const x = v128.load(from + i);
      const y = v128.load(from + fromStride + i);
      const z = v128.load(from + 2 * fromStride + i);
      v128.store(
        to + i,
        mulAdd(splatX(this.x), x, mulAdd(splatX(this.y), y, mulAdd(splatX(this.z), z, splatX(shift)))),
      );
      v128.store(
        to + toStride + i,
        mulAdd(splatY(this.x), x, mulAdd(splatY(this.y), y, mulAdd(splatY(this.z), z, splatY(shift)))),
      );
      v128.store(
        to + 2 * toStride + i,
        mulAdd(splatZ(this.x), x, mulAdd(splatZ(this.y), y, mulAdd(splatZ(this.z), z, splatZ(shift)))),
      );
    }
  }
}

/**
 * The way from one frame to another, as a turn about one axis on top of a straight blend of the
 * axes. Both ends are exact for any matrices, sheared, mirrored or singular.
 */
@unmanaged
export class Swing {
  /** The last frame's axes with the turn taken out. They come first, as a frame's do. */
  x: v128;
  y: v128;
  z: v128;
  axis: v128;
  /** In every lane. */
  turns: v128;
}
