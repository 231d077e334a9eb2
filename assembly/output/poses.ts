// The streams of scaled and oriented instances. Each row goes straight to its instance's place, sorted or not.

import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { outlet } from '../abi/mailboxes';
import { TILE_BYTES } from '../abi/scratch';
import { Stream } from '../abi/streams';
import { Tile } from '../abi/tile';
import { loadPoint } from '../motion/events';
import { shownFrame } from '../motion/interpolation';
import { movementOf, movementStride } from '../motion/movement';
import { CRAWL } from '../motion/speed';
import { Posed, posed } from '../pose/drawn';
import { STILL } from '../pose/facing';
import { add, atLeast, flipSign, laneNumbers, mul, mulAdd, pick, splat, sub, transposed, VECTOR } from '../simd/lanes';
import { cross, firstLane, inner, normalize, scaled, splatX, splatY, splatZ } from '../simd/vector';

/** Finds each particle's instance, where those from `first` up to `end` are written from `to` on. */
export function findPlaces(tile: Tile, first: i32, end: i32, to: i32, ranked: bool): void {
  let indices = i32x4.add(laneNumbers(), i32x4.splat(tile.first));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const ranks = i32x4.sub(ranked ? v128.load(tile.column(Column.spare) + i) : indices, i32x4.splat(first));
    const wanted = v128.and(i32x4.lt_u(ranks, i32x4.splat(end - first)), tile.occupied(i));
    v128.store(posed(Posed.places) + i, v128.or(i32x4.add(ranks, i32x4.splat(to)), v128.not(wanted)));
    indices = i32x4.add(indices, i32x4.splat(4));
  }
}

/** The addresses of one vector's rows in a stream. @inline */
function rowsAt(offset: usize, stream: usize, bytesEach: i32): v128 {
  const places = v128.load(posed(Posed.places) + offset);
  const addresses = i32x4.add(i32x4.mul(places, i32x4.splat(bytesEach)), i32x4.splat(<i32>stream));
  return pick(i32x4.shr_s(places, 31), i32x4.splat(<i32>posed(Posed.waste)), addresses);
}

/** Stores four columns as the rows at four addresses, `offset` bytes into each. @inline */
function deal(rows: v128, offset: usize, x: v128, y: v128, z: v128, w: v128): void {
  v128.store(offset + i32x4.extract_lane(rows, 0), transposed(x, y, z, w, 0));
  v128.store(offset + i32x4.extract_lane(rows, 1), transposed(x, y, z, w, 1));
  v128.store(offset + i32x4.extract_lane(rows, 2), transposed(x, y, z, w, 2));
  v128.store(offset + i32x4.extract_lane(rows, 3), transposed(x, y, z, w, 3));
}

export function writeOrientations(bytes: usize): void {
  const out = outlet(Stream.orientation).address;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const at = posed(Posed.orientations) + i;
    const x = v128.load(at);
    deal(
      rowsAt(i, out, 16),
      0,
      x,
      v128.load(at, TILE_BYTES),
      v128.load(at, 2 * TILE_BYTES),
      v128.load(at, 3 * TILE_BYTES),
    );
  }
}

/** Interleaves `width` columns of words. */
export function writeWords(out: usize, columns: usize, width: usize, bytes: usize): void {
  const places = posed(Posed.places);
  for (let part: usize = 0; part < width; part++) {
    const from = columns + part * TILE_BYTES;
    for (let i: usize = 0; i < bytes; i += 4) {
      const place = load<i32>(places + i);
      if (place >= 0) store<u32>(out + ((<usize>place * width + part) << 2), load<u32>(from + i));
    }
  }
}

/** `rows` holds the tile's positions and sizes. They go in order from instance `to` or, with −1, to their places. */
export function writeMatrices(tile: Tile, rows: usize, to: i32): void {
  if (to < 0) compose(tile, rows, outlet(Stream.matrix).address, false);
  else compose(tile, rows, outlet(Stream.matrix).address + ((<usize>to) << 6), true);
}

/** One column of four matrices, `offset` bytes into each. @inline */
function storeAxis(next: usize, places: v128, inOrder: bool, offset: usize, x: v128, y: v128, z: v128): void {
  const zero = splat(0);
  if (!inOrder) {
    deal(places, offset, x, y, z, zero);
    return;
  }
  v128.store(next + offset, transposed(x, y, z, zero, 0));
  v128.store(next + offset, transposed(x, y, z, zero, 1), 64);
  v128.store(next + offset, transposed(x, y, z, zero, 2), 128);
  v128.store(next + offset, transposed(x, y, z, zero, 3), 192);
}

/** @inline */
function compose(tile: Tile, rows: usize, out: usize, inOrder: bool): void {
  const zero = splat(0);
  const one = splat(1);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const next = out + (i << 4);
    const to = inOrder ? zero : rowsAt(i, out, 64);
    const a = v128.load(rows + (i << 2));
    const b = v128.load(rows + (i << 2), VECTOR);
    const c = v128.load(rows + (i << 2), 2 * VECTOR);
    const d = v128.load(rows + (i << 2), 3 * VECTOR);
    const size = transposed(a, b, c, d, 3);
    const scales = posed(Posed.scales) + i;
    const at = posed(Posed.orientations) + i;
    const x = v128.load(at);
    const y = v128.load(at, TILE_BYTES);
    const z = v128.load(at, 2 * TILE_BYTES);
    const w = v128.load(at, 3 * TILE_BYTES);
    const square = sub(mul(w, w), splat(0.5));
    // Each entry of the rotation is twice what stands here, so the doubling is left to the lengths.
    let length = mul(add(size, size), v128.load(scales));
    storeAxis(
      next,
      to,
      inOrder,
      0,
      mul(mulAdd(x, x, square), length),
      mul(mulAdd(x, y, mul(z, w)), length),
      mul(sub(mul(x, z), mul(y, w)), length),
    );
    length = mul(add(size, size), v128.load(scales, TILE_BYTES));
    storeAxis(
      next,
      to,
      inOrder,
      VECTOR,
      mul(sub(mul(x, y), mul(z, w)), length),
      mul(mulAdd(y, y, square), length),
      mul(mulAdd(y, z, mul(x, w)), length),
    );
    // A particle that is mirrored along X is also mirrored along Z, or the engine would show its inside.
    length = mul(add(size, size), flipSign(v128.load(scales, 2 * TILE_BYTES), v128.load(scales)));
    storeAxis(
      next,
      to,
      inOrder,
      2 * VECTOR,
      mul(mulAdd(x, z, mul(y, w)), length),
      mul(sub(mul(y, z), mul(x, w)), length),
      mul(mulAdd(z, z, square), length),
    );
    v128.store(inOrder ? next : <usize>i32x4.extract_lane(to, 0), v128.shuffle<f32>(a, one, 0, 1, 2, 7), 3 * VECTOR);
    v128.store(
      inOrder ? next + 64 : <usize>i32x4.extract_lane(to, 1),
      v128.shuffle<f32>(b, one, 0, 1, 2, 7),
      3 * VECTOR,
    );
    v128.store(
      inOrder ? next + 128 : <usize>i32x4.extract_lane(to, 2),
      v128.shuffle<f32>(c, one, 0, 1, 2, 7),
      3 * VECTOR,
    );
    v128.store(
      inOrder ? next + 192 : <usize>i32x4.extract_lane(to, 3),
      v128.shuffle<f32>(d, one, 0, 1, 2, 7),
      3 * VECTOR,
    );
  }
}

/** Moves `count` matrices from instance `to` on by the pivot, and takes them to the world. */
export function placeMatrices(emitter: Emitter, to: i32, count: i32): void {
  const pose = emitter.program.pose;
  const pivot = pose ? pose.pivot : splat(0);
  const isLocal = emitter.program.local;
  if (!isLocal && !v128.any_true(pivot)) return;
  const frame = shownFrame(emitter);
  // Engines cull an instance's faces by their winding, so a mirror is undone along the mesh's own Z.
  const handedness = splat(isLocal && firstLane(inner(cross(frame.x, frame.y), frame.z)) < 0 ? -1 : 1);
  const first = outlet(Stream.matrix).address + ((<usize>to) << 6);
  for (let at = first; at < first + ((<usize>count) << 6); at += 4 * VECTOR) {
    const x = v128.load(at);
    const y = v128.load(at, VECTOR);
    const z = mul(v128.load(at, 2 * VECTOR), handedness);
    let origin = sub(
      v128.load(at, 3 * VECTOR),
      mulAdd(x, splatX(pivot), mulAdd(y, splatY(pivot), mul(z, splatZ(pivot)))),
    );
    if (isLocal) {
      v128.store(at, frame.vector(x));
      v128.store(at, frame.vector(y), VECTOR);
      v128.store(at, frame.vector(z), 2 * VECTOR);
      origin = f32x4.replace_lane(frame.point(origin), 3, 1);
    }
    v128.store(at, origin, 3 * VECTOR);
  }
}

/** From a column of packed sRGB colours. `to` is as for the matrices. */
export function writeLinearColors(colors: usize, bytes: usize, to: i32): void {
  const out = outlet(Stream.linearColor).address;
  let previous = v128.not(v128.load(colors));
  let a = previous;
  let b = a;
  let c = a;
  let d = a;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const packed = v128.load(colors + i);
    // Meshes often have one colour throughout.
    if (v128.any_true(v128.xor(packed, previous))) {
      const red = toLinear(channel(packed, 0));
      const green = toLinear(channel(packed, 8));
      const blue = toLinear(channel(packed, 16));
      const alpha = channel(packed, 24);
      a = transposed(red, green, blue, alpha, 0);
      b = transposed(red, green, blue, alpha, 1);
      c = transposed(red, green, blue, alpha, 2);
      d = transposed(red, green, blue, alpha, 3);
      previous = packed;
    }
    if (to < 0) {
      const rows = rowsAt(i, out, 16);
      v128.store(i32x4.extract_lane(rows, 0), a);
      v128.store(i32x4.extract_lane(rows, 1), b);
      v128.store(i32x4.extract_lane(rows, 2), c);
      v128.store(i32x4.extract_lane(rows, 3), d);
    } else {
      const next = out + ((<usize>to) << 4) + (i << 2);
      v128.store(next, a);
      v128.store(next, b, VECTOR);
      v128.store(next, c, 2 * VECTOR);
      v128.store(next, d, 3 * VECTOR);
    }
  }
}

/** @inline */
function channel(packed: v128, shift: i32): v128 {
  return mul(f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(packed, shift), i32x4.splat(255))), splat(1.0 / 255.0));
}

/** A least-squares fit that is within about one level in 255, and exact at both ends. @inline */
function toLinear(c: v128): v128 {
  const factor = mulAdd(mulAdd(mulAdd(c, splat(-0.177553), splat(0.652442)), c, splat(0.47835)), c, splat(0.046761));
  return mul(atLeast(factor, splat(1 / 12.92)), c);
}

/** Gives each of these instances that has stopped a crawl along its last heading, so that it keeps pointing that way. */
export function keepPointing(emitter: Emitter, first: i32, end: i32, to: i32, ranked: bool): void {
  const headings = emitter.optionalColumn(Column.heading).address;
  let row = outlet(Stream.velocity).address + ((<usize>to) << 4);
  for (let i = <usize>first; i < <usize>end; i++, row += VECTOR) {
    if (!i32x4.bitmask(f32x4.gt(f32x4.abs(v128.load(row)), splat(sqrt<f32>(STILL))))) {
      const particle = ranked ? load<usize>(emitter.indices + (i << 2)) : i;
      v128.store(row, scaled(normalize(loadPoint(headings + (particle << 2), emitter.optionalStride)), CRAWL));
    }
  }
}

/** `keepPointing` for a tile whose instances are in order from `to`. Only vectors with a still particle are visited. */
export function pointStill(tile: Tile, to: i32): void {
  const x = movementOf(tile);
  const stride = movementStride(tile);
  const slowest = splat(sqrt<f32>(STILL));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const fastest = f32x4.pmax(f32x4.abs(v128.load(x + i)), f32x4.abs(v128.load(x + 2 * stride + i)));
    if (i32x4.all_true(v128.or(f32x4.gt(fastest, slowest), f32x4.gt(f32x4.abs(v128.load(x + stride + i)), slowest))))
      continue;
    const at = <i32>(i >> 2);
    keepPointing(tile.emitter, tile.first + at, tile.first + min(at + 4, tile.count), to + at, false);
  }
}
