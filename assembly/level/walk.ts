// Finds the leaves of a tree that a box or a path touches.
import { KEPT_LEAVES, walkAddress } from './scratch';
import { Node } from './tree';
import { Vec } from './vec';

/** More than float32 rounds by, as a share of a number's size. */
export const ROUNDING: f32 = 3e-7;

/** A walk keeps what it finds in a box, since the next path of the same particle is likely to lie in that box too. */
@unmanaged
export class Walk {
  low: v128;
  high: v128;
  /** For a long path: its start, moved each way by the margin, and 1 / its way. */
  lowOrigin: v128;
  highOrigin: v128;
  inverse: v128;
  nodes: usize;
  /** Where its leaves are: in `kept`, or in a list that it has adopted. */
  leaves: usize;
  /** The bytes of stack in use. */
  depth: usize;
  /** How many leaves it has found, and how many of those it has given. */
  found: i32;
  given: i32;
  /** The share of a long path past which nothing is wanted. */
  limit: f32;
  isLong: bool;

  /** @inline */
  get kept(): usize {
    return changetype<usize>(this) + 112;
  }

  /** @inline */
  get stack(): usize {
    return this.kept + ((<usize>KEPT_LEAVES) << 2);
  }

  /** It has found, and kept, every leaf in its box. @inline */
  get isWhole(): bool {
    return !this.isLong && this.depth === 0 && this.found <= KEPT_LEAVES;
  }

  /** Whether its box holds all that is within `margin` of a path. @inline */
  holds(from: Vec, to: Vec, margin: v128): bool {
    const a = from.narrow;
    const b = to.narrow;
    const isAbove = f32x4.ge(lowered(f32x4.pmin(a, b), margin), this.low);
    return (i32x4.bitmask(v128.and(isAbove, f32x4.le(raised(f32x4.pmax(a, b), margin), this.high))) & 7) === 7;
  }

  /** @inline */
  leaf(place: i32): i32 {
    return load<i32>(this.leaves + ((<usize>place) << 2));
  }

  /** @inline */
  forget(): void {
    this.nodes = 0;
  }

  /** Walks a box. @inline */
  begin(nodes: usize, low: v128, high: v128): void {
    this.nodes = nodes;
    this.leaves = this.kept;
    this.low = low;
    this.high = high;
    this.found = 0;
    this.given = 0;
    this.isLong = false;
    this.depth = 4;
    store<i32>(this.stack, 0);
  }

  /** Takes these as all the leaves that a box touches. @inline */
  adopt(nodes: usize, low: v128, high: v128, leaves: usize, count: i32): void {
    this.begin(nodes, low, high);
    this.depth = 0;
    this.found = count;
    this.leaves = leaves;
  }

  /**
   * Walks what is within `margin` of a path. One no longer than `short` is taken for a box, `spare` wider.
   * Returns whether it gives the last walk's leaves again. @inline
   */
  follow(nodes: usize, from: Vec, to: Vec, margin: v128, short: f64, spare: f64): bool {
    const isKnown = this.nodes === nodes && this.isWhole && this.holds(from, to, margin);
    if (isKnown) this.given = 0;
    else this.setOut(nodes, from, to, margin, short, spare);
    return isKnown;
  }

  setOut(nodes: usize, from: Vec, to: Vec, margin: v128, short: f64, spare: f64): void {
    const a = from.narrow;
    const b = to.narrow;
    const low = lowered(f32x4.pmin(a, b), margin);
    const high = raised(f32x4.pmax(a, b), margin);
    const x = to.x - from.x;
    const y = to.y - from.y;
    const z = to.z - from.z;
    const length = abs(x) + abs(y) + abs(z);
    const isLong = length > short;
    const extra = f32x4.splat(isLong ? 0 : <f32>(spare * length));
    this.begin(nodes, f32x4.sub(low, extra), f32x4.add(high, extra));
    if (!isLong) return;
    this.isLong = true;
    this.limit = 1;
    this.lowOrigin = raised(a, margin);
    this.highOrigin = lowered(a, margin);
    const inverse = f32x4.div(f32x4.splat(1), f32x4(<f32>x, <f32>y, <f32>z, 1));
    this.inverse = f32x4.pmax(f32x4.pmin(inverse, f32x4.splat(1e30)), f32x4.splat(-1e30));
  }

  /** Finds more leaves, if it has given all that it had. @inline */
  refill(): void {
    if (this.given === this.found && this.depth !== 0) search(this);
  }

  /** The next leaf, or −1. @inline */
  next(): i32 {
    this.refill();
    return this.given === this.found ? -1 : this.leaf(this.given++ & (KEPT_LEAVES - 1));
  }
}

/** @inline */
export function bodyWalk(): Walk {
  return changetype<Walk>(walkAddress(0));
}

/** @inline */
export function triangleWalk(): Walk {
  return changetype<Walk>(walkAddress(1));
}

/** @inline */
export function lowered(point: v128, margin: v128): v128 {
  return f32x4.sub(point, f32x4.add(margin, f32x4.mul(f32x4.abs(point), f32x4.splat(ROUNDING))));
}

/** @inline */
export function raised(point: v128, margin: v128): v128 {
  return f32x4.add(point, f32x4.add(margin, f32x4.mul(f32x4.abs(point), f32x4.splat(ROUNDING))));
}

/** Goes on until it has a list of leaves: a short one on a long path, whose `limit` the first of them may lower. */
function search(walk: Walk): void {
  const address = changetype<usize>(walk);
  const nodes = walk.nodes;
  const bottom = walk.stack;
  const isLong = walk.isLong;
  let top = bottom + walk.depth;
  let found = walk.found;
  const enough = found + (isLong ? 1 : KEPT_LEAVES - 3);
  do {
    top -= 4;
    const node = changetype<Node>(nodes + load<usize>(top));
    let touched = touchedBy(address, node);
    if (isLong) touched = v128.and(touched, crossed(address, node, walk.limit));
    for (let lanes = i32x4.bitmask(touched); lanes; lanes &= lanes - 1) {
      const child = load<i32>(changetype<usize>(node) + ((<usize>ctz(lanes)) << 2), offsetof<Node>('children'));
      if (child < 0) {
        store<i32>(walk.kept + ((<usize>(found++ & (KEPT_LEAVES - 1))) << 2), ~child);
      } else {
        store<i32>(top, child);
        top += 4;
      }
    }
  } while (top > bottom && found < enough);
  walk.depth = top - bottom;
  walk.found = found;
}

/** The children that touch a box, whose low and high corners are at this address. @inline */
export function touchedBy(box: usize, node: Node): v128 {
  const x = v128.and(f32x4.le(node.lowX, v128.load32_splat(box, 16)), f32x4.le(v128.load32_splat(box, 0), node.highX));
  const y = v128.and(f32x4.le(node.lowY, v128.load32_splat(box, 20)), f32x4.le(v128.load32_splat(box, 4), node.highY));
  const z = v128.and(f32x4.le(node.lowZ, v128.load32_splat(box, 24)), f32x4.le(v128.load32_splat(box, 8), node.highZ));
  return v128.and(v128.and(x, y), z);
}

/** The children that a long path passes through. @inline */
function crossed(walk: usize, node: Node, limit: f32): v128 {
  let enters = f32x4.splat(0);
  let leaves = f32x4.splat(limit);
  for (let axis: usize = 0; axis < 3; axis++) {
    const sides = changetype<usize>(node) + 16 * axis;
    const inverse = v128.load32_splat(walk + 4 * axis, offsetof<Walk>('inverse'));
    const low = f32x4.sub(v128.load(sides), v128.load32_splat(walk + 4 * axis, offsetof<Walk>('lowOrigin')));
    const high = f32x4.sub(v128.load(sides, 48), v128.load32_splat(walk + 4 * axis, offsetof<Walk>('highOrigin')));
    enters = f32x4.pmax(enters, f32x4.pmin(f32x4.mul(low, inverse), f32x4.mul(high, inverse)));
    leaves = f32x4.pmin(leaves, f32x4.pmax(f32x4.mul(low, inverse), f32x4.mul(high, inverse)));
  }
  return f32x4.le(enters, f32x4.mul(leaves, f32x4.splat(1 + 4 * ROUNDING)));
}
