import { BLOCK_ITEMS, copyOut } from './blocks.js';
import {
  Strip,
  TRACED_ACROSS,
  TRACED_COLORS,
  TRACED_PLACES,
  TRACED_STARTS,
  TRACED_U,
  TRACING,
  TracingAt,
} from './generated/layout.js';
import type { Segment } from './segment.js';

/**
 * An emitter's ribbon and then its trails, each strip head first, in the emitter's space. Trails with `worldSpace` are
 * in the world. The arrays are for reading, and any call may replace them with longer ones.
 */
export interface Strips {
  /** How many strips there are. Each has at least two points. */
  readonly count: number;
  /** How many of them, the first, are parts of the ribbon. */
  readonly ribbons: number;
  /** Strip i has the points from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** x, y, z and the full width, for each point. */
  readonly positionWidth: Float32Array;
  /** r, g, b and a for each point: sRGB with straight alpha. */
  readonly color: Uint8Array;
  /** From 0 at a strip's head to 1 at its tail: by time along a trail, and by length along a ribbon. */
  readonly u: Float32Array;
  /** With `render.edge`: x, y, z and 0 of the edge, whose middle the point is. Otherwise empty. */
  readonly across: Float32Array;
}

const ARRAYS = [
  ['positionWidth', Float32Array, TRACED_PLACES, 16],
  ['color', Uint8Array, TRACED_COLORS, 4],
  ['u', Float32Array, TRACED_U, 4],
  ['across', Float32Array, TRACED_ACROSS, 16],
  ['starts', Uint32Array, TRACED_STARTS, 4],
] as const;

/** The one object that an emitter's `strips()` returns. */
export class OwnStrips {
  readonly #result = { count: 0, ribbons: 0 } as { -readonly [Key in keyof Strips]: Strips[Key] };
  #bytes: Uint8Array[] = [];
  #room = -1;

  fill(segment: Segment, hasEdge: boolean): Strips {
    const { arena, address } = segment;
    const { kernels, i32 } = arena;
    const result = this.#result;
    segment.admit();
    const most = kernels.countStripPoints(address, Strip.ribbon) + kernels.countStripPoints(address, Strip.trails);
    if (most > this.#room || hasEdge !== result.across.length > 0) this.#grow(Math.ceil(1.5 * most), hasEdge);
    let points = 0;
    result.count = 0;
    for (let strip = Strip.ribbon; strip <= Strip.trails; strip++) {
      result.ribbons = result.count;
      i32[(TRACING + TracingAt.next) >> 2] = 0;
      for (let isDone = kernels.countStripPoints(address, strip) === 0; !isDone; ) {
        isDone = kernels.traceStrips(address, strip, points) !== 0;
        const traced = i32[(TRACING + TracingAt.points) >> 2];
        const heads = i32[(TRACING + TracingAt.heads) >> 2];
        for (let i = 0; i < (hasEdge ? 4 : 3); i++)
          copyOut(arena, ARRAYS[i][2], ARRAYS[i][3], traced, this.#bytes[i], points);
        if (strip === Strip.trails) result.across.fill(0, 4 * points, 4 * (points + traced));
        copyOut(arena, TRACED_STARTS, 4, heads, this.#bytes[4], result.count);
        points += traced;
        result.count += heads;
      }
    }
    result.starts[result.count] = points;
    return result;
  }

  #grow(room: number, hasEdge: boolean): void {
    this.#room = room;
    this.#bytes = ARRAYS.map(([name, Type, , bytesEach]) => {
      const buffer = new ArrayBuffer(name === 'across' && !hasEdge ? 0 : (room + BLOCK_ITEMS) * bytesEach);
      Object.assign(this.#result, { [name]: new Type(buffer) });
      return new Uint8Array(buffer);
    });
  }
}
