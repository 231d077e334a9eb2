// Hands traced points on: as they are for `strips()`, and as instances for a draw.

import { admit } from '../abi/calls';
import { Column } from '../abi/columns';
import { Emitter, Steered } from '../abi/emitter';
import { countTrails, isInFrame, trailOf } from '../abi/history';
import { rosterRow } from '../abi/mailboxes';
import { Strip, TRACED_INSTANCES } from '../abi/strips';
import { shownFrame } from '../motion/interpolation';
import { copy, fill, splat, VECTOR } from '../simd/lanes';
import { firstLane, norm } from '../simd/vector';
import { tintPacked } from './rows';
import { prepareRibbon, traceRibbon } from './trace-ribbon';
import { traceTrails } from './trace-trails';
import { TRACED_ACROSS, TRACED_COLORS, TRACED_PLACES, TRACED_STARTS, TRACED_U, tracing } from './traced';

/** No fewer than it has. */
export function countStripPoints(emitter: Emitter, strip: Strip): i32 {
  if (strip === Strip.ribbon) return hasRibbon(emitter) ? emitter.count : 0;
  return emitter.program.trail ? countTrails(emitter) * trailOf(emitter).points : 0;
}

/**
 * Traces the next batch of an emitter's points, the first when `Tracing.next` is 0, and lists their heads, counting
 * from `base`. Returns whether it was the last.
 */
export function traceStrips(emitter: Emitter, strip: Strip, base: i32): bool {
  const state = tracing();
  if (state.next === 0 && strip === Strip.ribbon) prepareRibbon(emitter);
  state.points = state.heads = 0;
  const isDone = trace(emitter, strip);
  for (let point = 0; point < state.points; point++) {
    if (load<f32>(TRACED_U + ((<usize>point) << 2)) === 0) store<i32>(TRACED_STARTS + 4 * state.heads++, base + point);
  }
  return isDone;
}

/**
 * Packs the roster's emitters, in the world, from where `Tracing` has got to until `rows`, or until there may not be
 * `room` for more. `sides` is for the neighbours or the edges. Returns how many instances it wrote.
 */
export function packStrips(
  strip: Strip,
  rows: i32,
  room: i32,
  points: usize,
  colors: usize,
  us: usize,
  sides: usize,
): i32 {
  const state = tracing();
  let written: usize = 0;
  while (state.row < rows && <i32>written + TRACED_INSTANCES <= room) {
    const emitter = rosterRow(state.row).emitter;
    const hasEdge = strip === Strip.ribbon && emitter.has(Column.edge);
    admit(emitter);
    if (state.next === 0) {
      if (strip === Strip.ribbon) prepareRibbon(emitter);
      // Every head follows a tail, since the shader caps a strip with the link between those.
      pad(-1);
      state.points = 1;
    }
    const first = state.points;
    const isDone = trace(emitter, strip);
    if (strip === Strip.ribbon ? emitter.program.local : isInFrame(emitter)) intoWorld(emitter, first);
    if (isDone) pad(state.points);

    const end = isDone ? state.points - 1 : state.points - 4;
    let at = 0;
    for (; at < end; at += 3) {
      const word = (<usize>at) << 2;
      const places = TRACED_PLACES + (word << 2);
      const out = points + (written << 6);
      v128.store(out, v128.load(places));
      v128.store(out, v128.load(places, 16), 16);
      v128.store(out, v128.load(places, 32), 32);
      v128.store(out, v128.load(places, 48), 48);
      v128.store(colors + (written << 4), v128.load(TRACED_COLORS + word));
      v128.store(us + (written << 4), v128.load(TRACED_U + word));
      if (hasEdge) {
        for (let i: usize = 0; i < 4; i++)
          v128.store(sides + 48 * written + 12 * i, v128.load(TRACED_ACROSS + (word << 2) + i * VECTOR));
      } else {
        v128.store(sides + (written << 5), v128.load(places - VECTOR));
        v128.store(sides + (written << 5), v128.load(places, 64), 16);
      }
      written++;
    }
    if (isDone) {
      state.row++;
      state.next = 0;
    } else {
      keepFrom(at);
    }
  }
  return <i32>written;
}

/** An edit that finds no room for its columns does without it. */
function hasRibbon(emitter: Emitter): bool {
  const ribbon = emitter.program.ribbon;
  if (!ribbon || !emitter.has(Column.ribbon) || !emitter.has(Column.strand)) return false;
  return emitter.has(Column.edge) || !v128.any_true(ribbon.edge);
}

function trace(emitter: Emitter, strip: Strip): bool {
  const first = tracing().points;
  const isDone = strip === Strip.ribbon ? traceRibbon(emitter) : traceTrails(emitter);
  if (emitter.steered & Steered.tint) tintPacked(emitter, TRACED_COLORS + 4 * first, 4 * (tracing().points - first));
  return isDone;
}

function intoWorld(emitter: Emitter, first: i32): void {
  const frame = shownFrame(emitter);
  const scale = firstLane(norm(frame.x));
  for (let i = <usize>first * VECTOR; i < <usize>tracing().points * VECTOR; i += VECTOR) {
    const width = load<f32>(TRACED_PLACES + i, 12) * scale;
    v128.store(TRACED_PLACES + i, f32x4.replace_lane(frame.point(v128.load(TRACED_PLACES + i)), 3, width));
    if (emitter.has(Column.edge)) v128.store(TRACED_ACROSS + i, frame.vector(v128.load(TRACED_ACROSS + i)));
  }
}

/** Four tails with nothing before them. */
function pad(first: i32): void {
  fill(TRACED_PLACES + <usize>first * VECTOR, 4 * VECTOR, splat(0));
  fill(TRACED_ACROSS + <usize>first * VECTOR, 4 * VECTOR, splat(0));
  v128.store(TRACED_COLORS + <usize>first * 4, splat(0));
  v128.store(TRACED_U + <usize>first * 4, splat(1));
}

/** Moves the points that still wait, four at most, to the front, with their neighbour. */
function keepFrom(first: i32): void {
  const word = (<usize>first) << 2;
  copy(TRACED_PLACES - VECTOR, TRACED_PLACES + (word << 2) - VECTOR, 5 * VECTOR);
  copy(TRACED_ACROSS, TRACED_ACROSS + (word << 2), 4 * VECTOR);
  v128.store(TRACED_COLORS, v128.load(TRACED_COLORS + word));
  v128.store(TRACED_U, v128.load(TRACED_U + word));
  tracing().points -= first;
}
