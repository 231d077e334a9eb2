import type { Pose } from './pose.js';
import { ROUNDING, type Shape, type Tracer } from './tracer.js';

/**
 * Walks a square, as wide as the particle, across the grid lines in the order that it meets them.
 * Axis 0 runs across the columns, and axis 1 across the rows.
 */
export class TileGridShape implements Shape {
  readonly #tiles: ArrayLike<number>;
  readonly #counts: Int32Array;
  readonly #strides: Int32Array;
  readonly #unscaled: Float64Array;
  /** A tile's width and height, then the distance within which a particle counts as on a face. */
  readonly #sizes = new Float64Array(3);
  /** For each axis of the walk: the next column or row to enter, the way it goes, and the share of the path at which it does. */
  readonly #next = new Int32Array(2);
  readonly #ways = new Int32Array(2);
  readonly #shares = new Float64Array(2);

  constructor(tiles: ArrayLike<number>, columns: number, tileSize: Float64Array) {
    this.#tiles = tiles;
    this.#counts = Int32Array.of(columns, tiles.length / columns);
    this.#strides = Int32Array.of(1, columns);
    this.#unscaled = tileSize;
  }

  fit({ scale, end }: Pose, reach: Float64Array): void {
    const sizes = this.#sizes;
    let magnitude = 1;
    for (let axis = 0; axis < 2; axis++) {
      sizes[axis] = this.#unscaled[axis] * scale[axis];
      magnitude = Math.max(magnitude, Math.abs(end[axis]) + sizes[axis] * this.#counts[axis]);
    }
    sizes[2] = Math.min(ROUNDING * magnitude, sizes[0] / 16, sizes[1] / 16);
    reach.fill(Infinity);
  }

  trace(tracer: Tracer): void {
    const { start, move } = tracer;
    const sizes = this.#sizes;
    const next = this.#next;
    const ways = this.#ways;
    const shares = this.#shares;
    // Even a point has some width, so that it cannot slip between tiles that meet at a corner.
    const skin = Math.max(2 * sizes[2] - tracer.radius, 0);
    tracer.radius += skin;
    for (let axis = 0; axis < 2; axis++) {
      // From the centre rather than the leading edge, so that one born overlapping a floor still lands on it.
      const line = start[axis] / sizes[axis];
      const count = this.#counts[axis];
      ways[axis] = move[axis] > 0 ? 1 : move[axis] < 0 ? -1 : 0;
      next[axis] =
        move[axis] > 0
          ? Math.min(Math.max(Math.ceil(line), 0), count)
          : Math.min(Math.max(Math.floor(line), 0), count) - 1;
      this.#aim(tracer, axis);
    }
    while (shares[0] <= 1 || shares[1] <= 1) {
      const axis = shares[1] <= shares[0] ? 1 : 0;
      const tile = this.#firstExposed(tracer, axis);
      if (tile < 0) {
        next[axis] += ways[axis];
      } else {
        const way = ways[axis];
        const face = (next[axis] + (way < 0 ? 1 : 0)) * sizes[axis];
        tracer.height = skin - way * face;
        tracer.part = tile;
        tracer.reportFace(axis, -way);
        // It may only be resting on this face, so go on along it in search of a wall.
        start[axis] = face - way * tracer.radius;
        move[axis] = 0;
        ways[axis] = 0;
      }
      this.#aim(tracer, axis);
    }
  }

  /** Finds the share of the path at which the square's leading edge enters the next column or row. */
  #aim({ start, move, radius }: Tracer, axis: number): void {
    const way = this.#ways[axis];
    const next = this.#next[axis];
    const face = (next + (way < 0 ? 1 : 0)) * this.#sizes[axis];
    const isAhead = way !== 0 && next >= 0 && next < this.#counts[axis];
    this.#shares[axis] = isAhead ? Math.max((face - way * radius - start[axis]) / move[axis], 0) : 2;
  }

  /** Of the tiles that the square is about to enter, the solid one nearest its centre that has an open face, or −1. */
  #firstExposed({ start, move, radius }: Tracer, axis: number): number {
    const across = 1 - axis;
    const size = this.#sizes[across];
    const center = start[across] + move[across] * this.#shares[axis];
    const half = radius - this.#sizes[2];
    let first = Math.floor((center - half) / size);
    let last = Math.floor((center + half) / size);
    // It may have entered a line on the other axis this very instant.
    const way = this.#ways[across];
    const entered = this.#next[across] - way;
    if (way > 0 && entered === last + 1 && entered * size < center + radius + this.#sizes[2]) last++;
    if (way < 0 && entered === first - 1 && first * size > center - radius - this.#sizes[2]) first--;

    const line = this.#next[axis];
    const from = line - this.#ways[axis];
    const isEdge = from < 0 || from >= this.#counts[axis];
    const back = this.#ways[axis] * this.#strides[axis];
    let found = -1;
    let nearest = Infinity;
    for (let at = Math.max(first, 0); at <= last && at < this.#counts[across]; at++) {
      const tile = line * this.#strides[axis] + at * this.#strides[across];
      const distance = Math.abs((at + 0.5) * size - center);
      if (this.#tiles[tile] && (isEdge || !this.#tiles[tile - back]) && distance < nearest) {
        found = tile;
        nearest = distance;
      }
    }
    return found;
  }
}
