// Marks and rows lie far from the particles, and fetching them is most of what interpolation costs a light frame. So an
// emitter that retraces does without them for as long as it can. Its newborn are the last particles, and their ages tell
// when they were born. Those that met the ground are in one short list, in order, behind the marks in their column.
//
// Whatever would upset either calls `markAll` first, which leaves the emitter as `previous.ts` describes.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { touchList } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { add, fill, laneNumbers, mul, mulAdd, splat, transposed, VECTOR } from '../simd/lanes';
import { firstLane } from '../simd/vector';
import { loadPoint } from './events';
import { retraceFactor, retraceShift } from './retrace';

/** As a step begins, once `retraces` is settled. @inline */
export function chooseUnmarked(emitter: Emitter): void {
  const turns =
    emitter.has(Column.previousRotation) || emitter.has(Column.previousFacing) || emitter.has(Column.angularVelocity3d);
  const isWatched = emitter.calls !== 0 || emitter.showsMotion;
  // A newborn is retraced as if drag had had a whole step to slow it.
  const isSteady = abs(firstLane(emitter.decay) - 1) < 0.03;
  emitter.isUnmarked = emitter.retraces && isSteady && !turns && !isWatched && !emitter.program.immortal;
  emitter.contacts = 0;
}

/** A contact is the position before the step, then the particle's byte offset in a column. @inline */
export function contactAt(emitter: Emitter, index: i32): usize {
  return emitter.optionalColumn(Column.marked).address + marksBytes(emitter) + <usize>index * VECTOR;
}

/** @inline */
export function offsetOfContact(contact: usize): usize {
  return load<usize>(contact, 12);
}

/** With room for a vector to reach past the last. @inline */
function marksBytes(emitter: Emitter): usize {
  return (emitter.optionalStride >> 2) + VECTOR;
}

/** Whether the list could take every particle in the touch list. @inline */
export function hasRoomForContacts(emitter: Emitter, listEnd: usize): bool {
  const contacts = <usize>emitter.contacts + (listEnd - touchList());
  return marksBytes(emitter) + contacts * VECTOR <= emitter.optionalStride;
}

/** After a level ground has met the touch list: lists the living that are within size·`perSize` + `reach` of 0, along `up`. */
export function listContacts(tile: Tile, listEnd: usize, up: v128, perSize: v128, reach: v128): void {
  const first = contactAt(tile.emitter, 0);
  const stride = tile.stride;
  const beforeStride = tile.beforeStride;
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  let contact = contactAt(tile.emitter, tile.emitter.contacts);
  for (let entry = touchList(); entry < listEnd; entry += 4) {
    const offset = load<usize>(entry);
    const size = v128.load(sizes + (offset & sizeMask));
    const isNear = f32x4.le(mul(v128.load(tile.base + stride + offset), up), mulAdd(size, perSize, reach));
    const isAlive = v128.and(f32x4.lt(v128.load(tile.column(Column.age) + offset), splat(1)), tile.occupied(offset));
    const lanes = <usize>i32x4.bitmask(v128.and(isNear, isAlive));
    const x = v128.load(tile.before + offset);
    const y = v128.load(tile.before + beforeStride + offset);
    const z = v128.load(tile.before + 2 * beforeStride + offset);
    const offsets = i32x4.add(i32x4.shl(laneNumbers(), 2), i32x4.splat((tile.first << 2) + <i32>offset));
    // All four are written, and only those that count are moved past, which spares a branch.
    v128.store(contact, transposed(x, y, z, offsets, 0));
    contact += (lanes & 1) << 4;
    v128.store(contact, transposed(x, y, z, offsets, 1));
    contact += (lanes & 2) << 3;
    v128.store(contact, transposed(x, y, z, offsets, 2));
    contact += (lanes & 4) << 2;
    v128.store(contact, transposed(x, y, z, offsets, 3));
    contact += (lanes & 8) << 1;
  }
  tile.emitter.contacts = <i32>((contact - first) / VECTOR);
}

/** The first contact of a particle from `first` on. */
export function findContact(emitter: Emitter, first: i32): i32 {
  let low = 0;
  for (let high = emitter.contacts; low < high; ) {
    const middle = (low + high) >> 1;
    if (offsetOfContact(contactAt(emitter, middle)) < (<usize>first) << 2) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Once the count has been lowered: whether a removal is about to move a particle that is listed. @inline */
export function movesContact(emitter: Emitter): bool {
  return (
    emitter.contacts > 0 && offsetOfContact(contactAt(emitter, emitter.contacts - 1)) >= (<usize>emitter.count) << 2
  );
}

/** The share of the step that the newborn at byte `offset` has been alive for. @inline */
export function newbornShare(emitter: Emitter, offset: usize): f32 {
  const age = emitter.column(Column.age) + offset;
  return load<f32>(age) / (load<f32>(age + emitter.stride) * emitter.seconds);
}

/** In the first three lanes. */
export function birthplace(emitter: Emitter, offset: usize, share: f32): v128 {
  const velocity = loadPoint(emitter.column(Column.velocityX) + offset, emitter.stride);
  const wholeWay = mulAdd(velocity, retraceFactor(emitter), retraceShift(emitter));
  return add(loadPoint(emitter.columns + offset, emitter.stride), mul(wholeWay, splat(share)));
}

/** @inline */
export function clearMarks(emitter: Emitter, first: i32, end: i32): void {
  fill(emitter.optionalColumn(Column.marked).address + <usize>first, <usize>(end - first), splat(0));
}

/** Gives the newborn and the contacts their marks and rows. It leaves the open tile alone. */
export function markAll(emitter: Emitter): void {
  if (!emitter.isUnmarked) return;
  emitter.isUnmarked = false;
  clearMarks(emitter, 0, max(emitter.count, emitter.firstBorn));
  for (let index = 0; index < emitter.contacts; index++) {
    const contact = contactAt(emitter, index);
    mark(emitter, offsetOfContact(contact), v128.load(contact), 1);
  }
  for (let offset = (<usize>emitter.firstBorn) << 2; offset < (<usize>emitter.count) << 2; offset += 4) {
    const lived = newbornShare(emitter, offset);
    const share: f32 = lived > 1e-6 ? min<f32>(lived, 1) : 1e-6;
    mark(emitter, offset, birthplace(emitter, offset, share), share);
  }
}

/** @inline */
function mark(emitter: Emitter, offset: usize, position: v128, share: f32): void {
  v128.store(emitter.previousRow(offset), f32x4.replace_lane(position, 3, share));
  store<i8>(emitter.optionalColumn(Column.marked).address + (offset >> 2), -1);
}
