// A tree of boxes with four children to a node, for the bodies of a level and for the triangles of a mesh.
// Whoever walks it breaks ties by the leaves' own numbers, so its shape never shows in a result.

/** The boxes of four children, axis by axis. A child is a node's byte offset, or the complement of a leaf's number. */
@unmanaged
export class Node {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;
  children: v128;
}

/** An empty one is inside out. */
@unmanaged
export class Bounds {
  low: v128;
  high: v128;

  /** @inline */
  empty(): void {
    this.low = f32x4.splat(f32.POSITIVE_INFINITY);
    this.high = f32x4.splat(f32.NEGATIVE_INFINITY);
  }
}

/** For building: a leaf's centre, and then its number. */
export const ITEM_BYTES: usize = 16;

/** No node has the root for a child. */
const NO_CHILD: i32 = 0;

/** @inline */
export function setItem(items: usize, leaf: i32, center: v128): void {
  v128.store(items + <usize>leaf * ITEM_BYTES, i32x4.replace_lane(center, 3, leaf));
}

let built: usize = 0;

/** Links the nodes, parents first, and returns how many there are: at most a third of the leaves, and 16. */
export function buildTree(nodes: usize, items: usize, count: i32): i32 {
  built = 0;
  addNode(nodes, items, count);
  return <i32>(built / offsetof<Node>());
}

/** Every child but the last is a full tree, which leaves hardly a lane empty. */
function addNode(nodes: usize, items: usize, count: i32): i32 {
  const offset = built;
  built += offsetof<Node>();
  let each = 1;
  while (4 * each < count) each *= 4;
  const half = count > 2 * each ? 2 * each : count;
  if (each > 1) {
    divide(items, count, half);
    divide(items, half, each);
    divide(items + <usize>half * ITEM_BYTES, count - half, each);
  }
  for (let lane = 0; lane < 4; lane++) {
    const first = items + <usize>(lane * each) * ITEM_BYTES;
    const size = min(count - lane * each, each);
    const child = size <= 0 ? NO_CHILD : size === 1 ? ~load<i32>(first, 12) : addNode(nodes, first, size);
    store<i32>(nodes + offset + ((<usize>lane) << 2), child, offsetof<Node>('children'));
  }
  return <i32>offset;
}

/** Brings the `wanted` items that are lowest along the longest axis to the front. */
function divide(items: usize, count: i32, wanted: i32): void {
  if (wanted >= count) return;
  const keys = items + longestAxis(items, count);
  const nth = <usize>wanted * ITEM_BYTES;
  let first: usize = 0;
  let end = <usize>count * ITEM_BYTES;
  let random = <u32>count;
  while (end - first > ITEM_BYTES) {
    random = random * 1664525 + 1013904223;
    const pivot = load<f32>(keys + first + <usize>((<u64>random * ((end - first) / ITEM_BYTES)) >> 32) * ITEM_BYTES);
    let split = partition(items, keys, first, end, pivot, false);
    if (split === first) {
      split = partition(items, keys, first, end, pivot, true);
      if (nth <= split) return;
    }
    if (nth === split) return;
    if (nth < split) end = split;
    else first = split;
  }
}

/** It swaps every time, since a branch here could never be predicted. @inline */
function partition(items: usize, keys: usize, first: usize, end: usize, pivot: f32, takesEqual: bool): usize {
  let split = first;
  for (let at = first; at < end; at += ITEM_BYTES) {
    const key = load<f32>(keys + at);
    const item = v128.load(items + at);
    v128.store(items + at, v128.load(items + split));
    v128.store(items + split, item);
    split += usize(takesEqual ? key <= pivot : key < pivot) << 4;
  }
  return split;
}

/** As a byte offset in an item. */
function longestAxis(items: usize, count: i32): usize {
  // A leaf's number would be a subnormal float, and slow.
  const center = i32x4(-1, -1, -1, 0);
  let low = v128.and(v128.load(items), center);
  let high = low;
  for (let at: usize = 0; at < <usize>count * ITEM_BYTES; at += ITEM_BYTES) {
    low = f32x4.pmin(low, v128.and(v128.load(items + at), center));
    high = f32x4.pmax(high, v128.and(v128.load(items + at), center));
  }
  const size = f32x4.sub(high, low);
  const x = f32x4.extract_lane(size, 0);
  const y = f32x4.extract_lane(size, 1);
  const z = f32x4.extract_lane(size, 2);
  return x >= y && x >= z ? 0 : y >= z ? 4 : 8;
}

/** Fits the nodes round the leaves' `Bounds`. Returns the sum of their sides, which tells how loose the tree is. */
export function fitTree(nodes: usize, nodeCount: i32, boxes: usize): f64 {
  let sides = f32x4.splat(0);
  for (let index = nodeCount - 1; index >= 0; index--) {
    const node = nodes + <usize>index * offsetof<Node>();
    for (let lane = node; lane < node + 16; lane += 4) {
      const child = load<i32>(lane, offsetof<Node>('children'));
      let low = f32x4.splat(f32.POSITIVE_INFINITY);
      let high = f32x4.neg(low);
      if (child < 0) {
        const box = changetype<Bounds>(boxes + <usize>~child * offsetof<Bounds>());
        low = box.low;
        high = box.high;
      } else if (child !== NO_CHILD) {
        low = lowOf(changetype<Node>(nodes + <usize>child));
        high = highOf(changetype<Node>(nodes + <usize>child));
        const size = f32x4.sub(high, low);
        sides = f32x4.add(sides, v128.and(size, f32x4.lt(f32x4.abs(size), f32x4.splat(1e20))));
      }
      v128.store32_lane(lane, low, 0, offsetof<Node>('lowX'));
      v128.store32_lane(lane, low, 1, offsetof<Node>('lowY'));
      v128.store32_lane(lane, low, 2, offsetof<Node>('lowZ'));
      v128.store32_lane(lane, high, 0, offsetof<Node>('highX'));
      v128.store32_lane(lane, high, 1, offsetof<Node>('highY'));
      v128.store32_lane(lane, high, 2, offsetof<Node>('highZ'));
    }
  }
  return f32x4.extract_lane(sides, 0) + f32x4.extract_lane(sides, 1) + f32x4.extract_lane(sides, 2);
}

export function lowOf(node: Node): v128 {
  return leastOfEach(node.lowX, node.lowY, node.lowZ);
}

export function highOf(node: Node): v128 {
  return f32x4.neg(leastOfEach(f32x4.neg(node.highX), f32x4.neg(node.highY), f32x4.neg(node.highZ)));
}

/** @inline */
function leastOfEach(x: v128, y: v128, z: v128): v128 {
  const xy = f32x4.pmin(v128.shuffle<f32>(x, y, 0, 1, 4, 5), v128.shuffle<f32>(x, y, 2, 3, 6, 7));
  const zz = f32x4.pmin(z, v128.shuffle<f32>(z, z, 2, 3, 0, 1));
  return f32x4.pmin(v128.shuffle<f32>(xy, zz, 0, 2, 4, 4), v128.shuffle<f32>(xy, zz, 1, 3, 5, 5));
}
