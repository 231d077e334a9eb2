// Finds the triangles near the next few particles of a batch, all together. One particle's walk down a large tree waits
// for memory at each node; taken level by level, the waits overlap. A walk checks that the box it is handed holds its
// path, so nothing here can change a result.
import { Input } from '../abi/batch';
import { toBody, unitReach, unstretch } from './frames';
import { Body, Mesh, TRIANGLE_BYTES } from './records';
import { batch, FORESIGHT_BYTES, foresightAddress, vec, Work } from './scratch';
import { particle, SKIN, trace } from './trace';
import { Node } from './tree';
import { ROUNDING, touchedBy, triangleWalk } from './walk';

/** A third of a batch. */
const GROUP: i32 = 22;
/** The top of a tree, which stays in the cache. */
const CACHED_LEVELS: i32 = 5;
const MOST_LEAVES: i32 = 20;

/** One particle's box, in the mesh's coordinates, and what it touches. */
@unmanaged
class Sighting {
  low: v128;
  high: v128;
  /** Above `MOST_LEAVES`, the particle must walk for itself. */
  count: i32;
}

const LEAVES: usize = 48;
const SIGHTING_BYTES: usize = 128;

/** For each set of lanes, the swizzle that brings them to the front. */
const PACKINGS_BYTES: usize = 256;

/** Two lists take turns to hold a level's visits. Each has a row of children, and then a row of their sightings. */
const ROW_BYTES: usize = (FORESIGHT_BYTES - <usize>GROUP * SIGHTING_BYTES - PACKINGS_BYTES) / 4;
const LIST_BYTES: usize = 2 * ROW_BYTES;

let isInBatch: bool = false;
/** The particles of the group, and the body that they were seen against. */
let first: i32 = 0;
let end: i32 = 0;
let seen: Body | null = null;
/** The last particle to meet a mesh, and the first mesh that it met. */
let lastIndex: i32 = 0;
let lastBody: Body | null = null;

export function beginForesight(inBatch: bool): void {
  isInBatch = inBatch;
  end = 0;
  lastIndex = -1;
}

/** @inline */
function sightingAt(index: i32): Sighting {
  return changetype<Sighting>(foresightAddress() + 2 * LIST_BYTES + <usize>index * SIGHTING_BYTES);
}

/** @inline */
function packingOf(lanes: i32): usize {
  return changetype<usize>(sightingAt(GROUP)) + ((<usize>lanes) << 4);
}

/** Each is its lowest lane, and then the packing of the rest. */
function writePackings(): void {
  for (let lanes = 1; lanes < 16; lanes++) {
    const lowest = i32x4.splat(0x03020100 + 0x04040404 * ctz(lanes));
    v128.store(packingOf(lanes), v128.shuffle<i32>(lowest, v128.load(packingOf(lanes & (lanes - 1))), 0, 4, 5, 6));
  }
}

/** Hands the triangles' walk what is known of the particle in hand, once. Returns whether it has. @inline */
export function recall(body: Body): bool {
  const index = particle.index;
  if (!isInBatch || index === lastIndex) return false;
  const mesh = changetype<Mesh>(body.data);
  // It pays only where one particle after another comes to the same mesh.
  if (index >= end && body === lastBody && index - lastIndex <= 2 && !body.isMoving) foresee(body, mesh);
  lastIndex = index;
  lastBody = body;
  const sighting = sightingAt(index - first);
  if (index >= end || body !== seen || sighting.count > MOST_LEAVES) return false;
  triangleWalk().adopt(mesh.nodes, sighting.low, sighting.high, changetype<usize>(sighting) + LEAVES, sighting.count);
  return true;
}

function foresee(body: Body, mesh: Mesh): void {
  if (end === 0) writePackings();
  first = particle.index;
  end = min(first + GROUP, batch().count);
  seen = body;
  // It may have adopted a list of the last group.
  triangleWalk().forget();
  if (!descend(mesh, boxGroup(body, mesh))) seen = null;
}

/** Where a step along one of the world's axes goes, in the mesh's coordinates. */
function axisIn(body: Body, axis: i32): v128 {
  const way = vec(Work.probeA);
  way.setAxis(axis, 1);
  body.turn(way, -1);
  unstretch(way, way, body);
  return way.narrow;
}

/** Lists a visit to the root for each particle whose path is short, and returns the end of the list. */
function boxGroup(body: Body, mesh: Mesh): usize {
  const x = axisIn(body, 0);
  const y = axisIn(body, 1);
  const z = axisIn(body, 2);
  const zero = vec(Work.probeA);
  zero.set(0, 0, 0);
  toBody(zero, zero, body, 1);
  unstretch(zero, zero, body);
  const origin = zero.narrow;
  const reach = unitReach(body);
  const stride = batch().stride;
  const slack = <f32>(2 * trace.slack);
  let tail = foresightAddress();
  for (let index = first; index < end; index++) {
    const at = batch().column(Input.start) + ((<usize>index) << 2);
    const from = mapped(at, stride, x, y, z, origin);
    const to = mapped(at + <usize>Input.end * stride, stride, x, y, z, origin);
    const way = f32x4.abs(f32x4.sub(to, from));
    const length = f32x4.extract_lane(way, 0) + f32x4.extract_lane(way, 1) + f32x4.extract_lane(way, 2);
    const radius = load<f32>(at + <usize>Input.size * stride) * batch().surface(0).radiusScale;
    // With a little to spare, for a path that a surface bends.
    const margin = f32x4.add(
      f32x4.mul(reach, f32x4.splat(abs(radius) + <f32>(SKIN + 2) * slack)),
      f32x4.add(f32x4.splat(length / 8), f32x4.mul(f32x4.abs(from), f32x4.splat(4 * ROUNDING))),
    );
    const sighting = sightingAt(index - first);
    const isShort = length <= <f32>(2 * mesh.edge);
    sighting.low = f32x4.sub(f32x4.pmin(from, to), margin);
    sighting.high = f32x4.add(f32x4.pmax(from, to), margin);
    sighting.count = isShort ? 0 : MOST_LEAVES + 1;
    store<i32>(tail, 0);
    store<Sighting>(tail, sighting, ROW_BYTES);
    tail += usize(isShort) << 2;
  }
  return tail;
}

/** @inline */
function mapped(at: usize, stride: usize, x: v128, y: v128, z: v128, origin: v128): v128 {
  const flat = f32x4.add(f32x4.mul(x, v128.load32_splat(at)), f32x4.mul(y, v128.load32_splat(at + stride)));
  return f32x4.add(f32x4.add(flat, f32x4.mul(z, v128.load32_splat(at + 2 * stride))), origin);
}

/** WebAssembly has no prefetch, so this reads a word from each cache line that the visits will need. */
function fetch(mesh: Mesh, head: usize, tail: usize): void {
  const nodes = mesh.nodes;
  const triangles = mesh.triangles;
  let words = 0;
  for (let visit = head; visit < tail; visit += 4) {
    const child = load<i32>(visit);
    if (child < 0) {
      const corners = triangles + <usize>~child * TRIANGLE_BYTES;
      words |= load<i32>(corners) | load<i32>(corners, TRIANGLE_BYTES - 4);
    } else {
      const node = nodes + <usize>child;
      words |= load<i32>(node) | load<i32>(node, 48) | load<i32>(node, 96);
    }
  }
  // Past the sighting's own fields. Without a use, the reads could be dropped.
  store<i32>(changetype<usize>(sightingAt(0)), words, LEAVES - 4);
}

/** Returns false if the boxes touch more than a list holds. */
function descend(mesh: Mesh, rootsEnd: usize): bool {
  const nodes = mesh.nodes;
  let list = foresightAddress();
  let next = list + LIST_BYTES;
  let listEnd = rootsEnd;
  for (let depth = 0; list < listEnd; depth++) {
    if (depth >= CACHED_LEVELS) fetch(mesh, list, listEnd);
    const limit = next + ROW_BYTES - 16;
    let tail = next;
    for (let visit = list; visit < listEnd; visit += 4) {
      const child = load<i32>(visit);
      const sighting = load<Sighting>(visit, ROW_BYTES);
      if (child < 0) {
        const count = sighting.count;
        sighting.count = count + 1;
        if (count < MOST_LEAVES) store<i32>(changetype<usize>(sighting) + ((<usize>count) << 2), ~child, LEAVES);
      } else {
        if (tail > limit) return false;
        const node = nodes + <usize>child;
        const lanes = i32x4.bitmask(touchedBy(changetype<usize>(sighting), changetype<Node>(node)));
        v128.store(tail, i8x16.swizzle(changetype<Node>(node).children, v128.load(packingOf(lanes))));
        v128.store(tail, i32x4.splat(changetype<i32>(sighting)), ROW_BYTES);
        tail += (<usize>popcnt(lanes)) << 2;
      }
    }
    const spent = list;
    list = next;
    listEnd = tail;
    next = spent;
  }
  return true;
}
