// The response of resolve.ts for the commonest hit from a provider: one plane, in world space, which the particle began
// clear of. With X, Y and Z in the lanes of one vector it is several times faster. It gives the same bits.
import { HitRow } from '../abi/batch';
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Tile } from '../abi/tile';
import { loadPoint, storePoint } from '../motion/events';
import { add, clampUnit, div, laneNumbers, lerp, mul, mulAdd, reciprocal, splat, sub, VECTOR } from '../simd/lanes';
import { firstLane, sumOfAxes } from '../simd/vector';
import { sufferHits, tellHit } from './hits';
import { roundingAt } from './plane';
import { Collision } from './settings';

/** For an emitter with no ground. @inline */
export function takesLoneHits(emitter: Emitter): bool {
  return !emitter.program.local && !emitter.has(Column.stuck);
}

/** For the only hit in its vector. Returns false, with nothing changed, if the particle may be resting on the plane. */
export function meetLoneHit(tile: Tile, row: HitRow, module: Collision): bool {
  const offset = (<usize>(row.index - tile.first)) << 2;
  if (!(load<f32>(tile.column(Column.age) + offset) < 1)) return true;
  const given = f32x4(row.normalX, row.normalY, row.normalZ, 0);
  const normal = mul(given, reciprocal(f32x4.sqrt(along(given, given))));
  const size = load<f32>(tile.source(Column.size) + (offset & tile.maskOf(Column.size)));
  const height = add(along(normal, f32x4(row.pointX, row.pointY, row.pointZ, 0)), splat(size * module.radiusScale));
  const speed = splat(row.speed);
  const span = splat(tile.partial ? load<f32>(tile.column(Column.spare) + offset) : tile.emitter.seconds);
  const start = loadPoint(tile.before + offset, tile.beforeStride);
  const end = loadPoint(tile.base + offset, tile.stride);
  const before = mulAdd(speed, span, sub(along(normal, start), height));
  const after = sub(along(normal, end), height);
  if (!(firstLane(before) > tolerance(normal, height, start))) return false;
  if (!(firstLane(after) <= tolerance(normal, height, end) && firstLane(after) < firstLane(before))) return true;

  const share = clampUnit(div(before, sub(before, after)));
  const remaining = mul(sub(splat(1), share), span);
  const near = lerp(start, end, share);
  const contact = mulAdd(normal, f32x4.neg(mulAdd(speed, remaining, sub(along(normal, near), height))), near);
  const velocities = tile.column(Column.velocityX) + offset;
  const startVelocity = loadPoint(tile.before + 3 * tile.beforeStride + offset, tile.beforeStride);
  const incoming = lerp(startVelocity, loadPoint(velocities, tile.stride), share);

  if (module.kill || module.lifetimeLoss !== 0)
    sufferHits(tile, offset & ~(VECTOR - 1), i32x4.eq(laneNumbers(), i32x4.splat(<i32>(offset >> 2) & 3)), module);
  if (tile.emitter.recording) tellHit(tile, offset, contact, incoming, normal, row.collider, firstLane(remaining));

  const normalSpeed = along(normal, incoming);
  const parting = sub(normalSpeed, speed);
  const across = mul(mulAdd(normal, f32x4.neg(normalSpeed), incoming), splat(module.grip));
  const away = add(f32x4.pmax(parting, mul(parting, splat(-module.bounce))), speed);
  storePoint(tile.base + offset, tile.stride, mulAdd(normal, mul(speed, remaining), contact));
  storePoint(velocities, tile.stride, mulAdd(normal, away, across));
  return true;
}

/** `inner`, without its call. @inline */
function along(normal: v128, vector: v128): v128 {
  return sumOfAxes(mul(normal, vector));
}

/** @inline */
function tolerance(normal: v128, height: v128, point: v128): f32 {
  return firstLane(roundingAt(add(sumOfAxes(f32x4.abs(mul(normal, point))), f32x4.abs(height))));
}
