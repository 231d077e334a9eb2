// Finds the vectors of particles that touch a ground or a provider's plane, and has them resolved.

import { GROUND } from '../abi/batch';
import { Column } from '../abi/columns';
import { hitRow } from '../abi/mailboxes';
import { tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { add, fill, laneNumbers, mul, mulAdd, splat, VECTOR } from '../simd/lanes';
import { inner, normalize, splatX, splatY, splatZ } from '../simd/vector';
import { meetLoneHit, takesLoneHits } from './lone-hit';
import { MOST_PLANES, planeAt } from './plane';
import { resolve } from './resolve';
import { firstCollision, groundFrom, providerCollision, worldRadiusScale } from './settings';

/** Resolves the grounds, and the hit rows from `hit` that lie in this tile. Returns the next row. */
export function collide(tile: Tile, hit: i32, hitCount: i32): i32 {
  const hasGround = groundFrom(firstCollision(tile.emitter)) !== null;
  const touching: usize = hasGround ? markNearGrounds(tile) : 0;
  if (hit < hitCount && tile.partial) fetchHits(tile, hit, hitCount);
  const isAlone = !hasGround && takesLoneHits(tile.emitter);
  let next = hit;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    if (!hasGround) {
      // Only vectors with hits have anything to do.
      if (next === hitCount || hitRow(next).index >= tile.first + tile.count) break;
      i = (<usize>((hitRow(next).index - tile.first) & ~3)) << 2;
    }
    const particle = tile.first + <i32>(i >> 2);
    const end = min(particle + 4, tile.first + tile.count);
    let lanes = hasGround ? v128.load(touching + i) : splat(0);
    const firstHit = next;
    for (; next < hitCount && hitRow(next).index < end; next++) {
      lanes = v128.or(lanes, i32x4.eq(laneNumbers(), i32x4.splat(hitRow(next).index - particle)));
    }
    if (isAlone && next === firstHit + 1 && meetLoneHit(tile, hitRow(firstHit), providerCollision(tile.emitter)))
      continue;
    if (v128.any_true(lanes)) resolve(tile, i, lanes, addHits(tile, i, addGrounds(tile, i), firstHit, next), splat(2));
  }
  return next;
}

/** Providers come when a large emitter has left the cache, unless it moves late. Reading ahead lets the waits for memory overlap. */
function fetchHits(tile: Tile, firstHit: i32, hitCount: i32): void {
  let words = 0;
  for (let hit = firstHit; hit < hitCount && hitRow(hit).index < tile.first + tile.count; hit++) {
    const offset = (<usize>(hitRow(hit).index - tile.first)) << 2;
    words |= load<i32>(tile.column(Column.age) + offset);
    for (let part: usize = 0; part < 6; part++)
      words |=
        load<i32>(tile.base + part * tile.stride + offset) | load<i32>(tile.before + part * tile.beforeStride + offset);
  }
  // Without a use, the reads could be dropped.
  store<i32>(tile.temp(0), words);
}

function markNearGrounds(tile: Tile): usize {
  const emitter = tile.emitter;
  const touching = tempAddress(Shared.touching);
  const sizes = tile.source(Column.size);
  const bytes = tile.bytes;
  const stride = tile.stride;
  let positions = tile.base;
  let step = stride;
  if (emitter.program.local) {
    positions = tile.temp(0);
    step = tile.temp(1) - positions;
    emitter.end.mapColumns(positions, step, tile.base, stride, bytes, emitter.end.origin);
  }
  fill(touching, bytes, splat(0));
  let module = groundFrom(firstCollision(emitter));
  while (module) {
    const nx = splatX(module.normal);
    const ny = splatY(module.normal);
    const nz = splatZ(module.normal);
    const radiusScale = worldRadiusScale(emitter, module);
    const height = splat(module.height);
    for (let i: usize = 0; i < bytes; i += VECTOR) {
      const x = mul(nx, v128.load(positions + i));
      const y = mul(ny, v128.load(positions + step + i));
      const z = mul(nz, v128.load(positions + 2 * step + i));
      // A little generous: `resolve` makes the exact test.
      const slack = mul(add(add(f32x4.abs(x), f32x4.abs(y)), add(f32x4.abs(z), splat(1))), splat(1e-5));
      const near = f32x4.le(add(add(x, y), z), add(mulAdd(v128.load(sizes + i), radiusScale, height), slack));
      v128.store(touching + i, v128.or(v128.load(touching + i), near));
    }
    module = groundFrom(module.following);
  }
  return touching;
}

/** Starts the plane list with the grounds, and returns its length. */
export function addGrounds(tile: Tile, offset: usize): i32 {
  const sizes = v128.load(tile.source(Column.size) + offset);
  let count = 0;
  let module = groundFrom(firstCollision(tile.emitter));
  while (module) {
    const plane = planeAt(count++);
    plane.x = splatX(module.normal);
    plane.y = splatY(module.normal);
    plane.z = splatZ(module.normal);
    plane.height = mulAdd(sizes, worldRadiusScale(tile.emitter, module), splat(module.height));
    plane.speed = splat(0);
    plane.open = i32x4.splat(-1);
    plane.collider = i32x4.splat(GROUND);
    plane.module = module;
    module = groundFrom(module.following);
  }
  return count;
}

/** Deals each particle's hits into its own lane of the planes after the grounds. Whole vectors are stored, to be read as such. */
function addHits(tile: Tile, offset: usize, grounds: i32, firstHit: i32, endHit: i32): i32 {
  if (firstHit === endHit) return grounds;
  const module = providerCollision(tile.emitter);
  const radii = mul(v128.load(tile.source(Column.size) + offset), worldRadiusScale(tile.emitter, module));
  const first = tile.first + <i32>(offset >> 2);
  let count = grounds;
  // The next free plane of each lane, 16 bits each.
  let depths = <u64>grounds * 0x0001000100010001;
  for (let hit = firstHit; hit < endHit; hit++) {
    const row = hitRow(hit);
    const depth = <i32>(<u16>(depths >> (16 * (row.index - first))));
    if (depth >= MOST_PLANES) continue;
    depths += (<u64>1) << (16 * (row.index - first));
    const plane = planeAt(depth);
    const lane = i32x4.eq(laneNumbers(), i32x4.splat(row.index - first));
    const others = depth < count ? v128.not(lane) : splat(0);
    count = max(count, depth + 1);
    const normal = normalize(f32x4(row.normalX, row.normalY, row.normalZ, 0));
    const height = add(splatX(inner(normal, f32x4(row.pointX, row.pointY, row.pointZ, 0))), radii);
    plane.x = merge(lane, splatX(normal), others, plane.x);
    plane.y = merge(lane, splatY(normal), others, plane.y);
    plane.z = merge(lane, splatZ(normal), others, plane.z);
    plane.height = merge(lane, height, others, plane.height);
    plane.speed = merge(lane, splat(row.speed), others, plane.speed);
    plane.open = merge(lane, lane, others, plane.open);
    plane.collider = merge(lane, i32x4.splat(row.collider), others, plane.collider);
    plane.module = module;
  }
  return count;
}

/** @inline */
function merge(lane: v128, value: v128, others: v128, old: v128): v128 {
  return v128.or(v128.and(lane, value), v128.and(others, old));
}
