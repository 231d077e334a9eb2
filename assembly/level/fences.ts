// A fence is a plane between a triangle and the start of a path: no path from there that stays on its side can meet the
// triangle. They are raised four at a time, in float32. Each stands before the foremost corner, by all that rounding
// could hide, so one that faces the wrong way spares less work but changes no result.
import { clampUnit, dot, laneNumbers, transposed } from '../simd/lanes';
import { Body, Mesh, TRIANGLE_BYTES } from './records';
import { fencesAddress, KEPT_LEAVES, vec, Work } from './scratch';
import { trace } from './trace';
import { Vec } from './vec';
import { ROUNDING, Walk } from './walk';

/** Four of them: unit normals in the body's frame, and how far the start is in front of each. */
@unmanaged
class Fences {
  x: v128;
  y: v128;
  z: v128;
  distance: v128;
}

let count: i32 = 0;
/** The bits of the least squared distance, with that fence's place in the lowest of them. */
let nearest: i32 = 0;
const PLACE: i32 = KEPT_LEAVES - 1;

/** The place in the list of the triangle that seems nearest to the start. @inline */
export function nearestFence(): i32 {
  return nearest & PLACE;
}

/** Whether the particle seems to touch a triangle as it starts. @inline */
export function isAtFence(): bool {
  const clearance = <f32>(trace.reach + 2 * trace.slack);
  return reinterpret<f32>(nearest) <= clearance * clearance;
}

/** @inline */
function fencesFrom(place: i32): Fences {
  return changetype<Fences>(fencesAddress() + <usize>place * (offsetof<Fences>() / 4));
}

/** For each triangle of a whole walk. `start` is in the mesh's coordinates. */
export function raiseFences(body: Body, walk: Walk, start: Vec): void {
  const triangles = changetype<Mesh>(body.data).triangles;
  const last = walk.found - 1;
  const startX = f32x4.splat(<f32>start.x);
  const startY = f32x4.splat(<f32>start.y);
  const startZ = f32x4.splat(<f32>start.z);
  // The start is rounded only once, and the rest a dozen times.
  const startSize = f32x4.splat(<f32>start.magnitude * 0.1);
  let least = i32x4.splat(-1);
  for (let place = 0; place <= last; place += 4) {
    const t0 = triangles + <usize>walk.leaf(place) * TRIANGLE_BYTES;
    const t1 = triangles + <usize>walk.leaf(min(place + 1, last)) * TRIANGLE_BYTES;
    const t2 = triangles + <usize>walk.leaf(min(place + 2, last)) * TRIANGLE_BYTES;
    const t3 = triangles + <usize>walk.leaf(min(place + 3, last)) * TRIANGLE_BYTES;
    const ax = gather(t0, t1, t2, t3, 0);
    const ay = gather(t0, t1, t2, t3, 1);
    const az = gather(t0, t1, t2, t3, 2);
    // The other corners and the start, all from the first corner.
    let bx = f32x4.sub(gather(t0, t1, t2, t3, 3), ax);
    let by = f32x4.sub(gather(t0, t1, t2, t3, 4), ay);
    let bz = f32x4.sub(gather(t0, t1, t2, t3, 5), az);
    let cx = f32x4.sub(gather(t0, t1, t2, t3, 6), ax);
    let cy = f32x4.sub(gather(t0, t1, t2, t3, 7), ay);
    let cz = f32x4.sub(gather(t0, t1, t2, t3, 8), az);
    let px = f32x4.sub(startX, ax);
    let py = f32x4.sub(startY, ay);
    let pz = f32x4.sub(startZ, az);
    let size = f32x4.add(f32x4.add(sizeOf(bx, by, bz), sizeOf(cx, cy, cz)), f32x4.add(sizeOf(px, py, pz), startSize));
    if (body.isStretched) {
      const xx = f32x4.splat(<f32>body.end.scaleX);
      const xy = f32x4.splat(<f32>(body.end.scaleX * body.shearXY));
      const xz = f32x4.splat(<f32>(body.end.scaleX * body.shearXZ));
      const yy = f32x4.splat(<f32>body.end.scaleY);
      const yz = f32x4.splat(<f32>(body.end.scaleY * body.shearYZ));
      const zz = f32x4.splat(<f32>body.end.scaleZ);
      bx = dot(xx, xy, xz, bx, by, bz);
      cx = dot(xx, xy, xz, cx, cy, cz);
      px = dot(xx, xy, xz, px, py, pz);
      by = mix(yy, by, yz, bz);
      cy = mix(yy, cy, yz, cz);
      py = mix(yy, py, yz, pz);
      bz = f32x4.mul(zz, bz);
      cz = f32x4.mul(zz, cz);
      pz = f32x4.mul(zz, pz);
      size = f32x4.mul(size, f32x4.pmax(f32x4.pmax(xx, f32x4.add(f32x4.abs(xy), yy)), sizeOf(xz, yz, zz)));
    }

    // The triangle's nearest point is s·b + t·c: under the start, or else on an edge that the start is outside.
    const bb = dot(bx, by, bz, bx, by, bz);
    const bc = dot(bx, by, bz, cx, cy, cz);
    const cc = dot(cx, cy, cz, cx, cy, cz);
    const pb = dot(px, py, pz, bx, by, bz);
    const pc = dot(px, py, pz, cx, cy, cz);
    const whole = f32x4.sub(f32x4.mul(bb, cc), f32x4.mul(bc, bc));
    const underS = f32x4.sub(f32x4.mul(cc, pb), f32x4.mul(bc, pc));
    const underT = f32x4.sub(f32x4.mul(bb, pc), f32x4.mul(bc, pb));
    const isOnB = f32x4.lt(underT, f32x4.splat(0));
    const isOnC = f32x4.lt(underS, f32x4.splat(0));
    const isBetween = f32x4.gt(f32x4.add(underS, underT), whole);
    const towardsC = f32x4.sub(bb, bc);
    const between = share(f32x4.add(f32x4.sub(pc, pb), towardsC), f32x4.add(towardsC, f32x4.sub(cc, bc)));
    let s = share(v128.bitselect(pb, v128.andnot(underS, isOnC), isOnB), v128.bitselect(bb, whole, isOnB));
    let t = share(v128.bitselect(pc, v128.andnot(underT, isOnB), isOnC), v128.bitselect(cc, whole, isOnC));
    s = v128.bitselect(f32x4.sub(f32x4.splat(1), between), s, isBetween);
    t = v128.bitselect(between, t, isBetween);

    const awayX = f32x4.sub(px, mix(s, bx, t, cx));
    const awayY = f32x4.sub(py, mix(s, by, t, cy));
    const awayZ = f32x4.sub(pz, mix(s, bz, t, cz));
    // Where the square underflows, the normal must come out too short, which is safe, and never too long.
    const squared = f32x4.add(dot(awayX, awayY, awayZ, awayX, awayY, awayZ), f32x4.splat(1e-30));
    const factor = f32x4.div(f32x4.splat(1), f32x4.sqrt(squared));
    const x = f32x4.mul(awayX, factor);
    const y = f32x4.mul(awayY, factor);
    const z = f32x4.mul(awayZ, factor);
    const foremost = f32x4.pmax(f32x4.pmax(f32x4.splat(0), dot(x, y, z, bx, by, bz)), dot(x, y, z, cx, cy, cz));
    const ahead = f32x4.sub(dot(x, y, z, px, py, pz), foremost);
    // A NaN becomes 0.
    const distance = f32x4.pmax(f32x4.splat(0), f32x4.sub(ahead, f32x4.mul(size, f32x4.splat(3 * ROUNDING))));
    const fences = fencesFrom(place);
    fences.x = x;
    fences.y = y;
    fences.z = z;
    fences.distance = distance;
    const places = i32x4.add(i32x4.splat(place), laneNumbers());
    least = i32x4.min_u(least, v128.or(v128.and(squared, i32x4.splat(~PLACE)), places));
  }
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  nearest = min<u32>(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
  count = walk.found;
}

/** A bit for each triangle that a particle may touch within this share of the piece. @inline */
export function crossedFences(share: f64): u64 {
  const x = <f32>(vec(Work.way).x * share);
  const y = <f32>(vec(Work.way).y * share);
  const z = <f32>(vec(Work.way).z * share);
  const clearance = f32x4.splat(<f32>(trace.reach + 2 * trace.slack) + 2 * ROUNDING * (abs(x) + abs(y) + abs(z)));
  let clear: u64 = 0;
  for (let place = 0; place < count; place += 4) {
    const fences = fencesFrom(place);
    const gain = dot(fences.x, fences.y, fences.z, f32x4.splat(x), f32x4.splat(y), f32x4.splat(z));
    const isClear = v128.and(
      f32x4.gt(fences.distance, clearance),
      f32x4.gt(f32x4.add(fences.distance, gain), clearance),
    );
    clear |= (<u64>i32x4.bitmask(isClear)) << place;
  }
  return count ? ~clear & (u64.MAX_VALUE >> (64 - count)) : 0;
}

/** One of the nine numbers of each of four triangles. Inlined, all nine share their loads and shuffles. @inline */
function gather(t0: usize, t1: usize, t2: usize, t3: usize, number: usize): v128 {
  const at = number < 8 ? (number & ~3) << 2 : 20;
  const lane = number < 8 ? <i32>(number & 3) : 3;
  return transposed(v128.load(t0 + at), v128.load(t1 + at), v128.load(t2 + at), v128.load(t3 + at), lane);
}

/** @inline */
function mix(s: v128, a: v128, t: v128, b: v128): v128 {
  return f32x4.add(f32x4.mul(s, a), f32x4.mul(t, b));
}

/** @inline */
function sizeOf(x: v128, y: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z));
}

/** From 0 to 1. @inline */
function share(part: v128, whole: v128): v128 {
  return clampUnit(f32x4.div(part, whole));
}
