import { FRACTION } from '../core/math/fraction.js';
import { withRoom } from '../core/memory/arrays.js';
import type { InstanceBuffer } from '../core/memory/instance-buffer.js';
import type { Lineup } from '../core/memory/lineup.js';
import { STREAMS, type StreamArrays } from '../core/memory/streams.js';
import type { StripBuffer } from '../core/memory/strip-buffer.js';
import type { CreateDrawable, Draw, Drawable, Viewpoint } from './draw.js';
import type { Look } from './look.js';

/** One draw of a batch: all that it has in view or, when other looks come between its effects, some of that. */
export class Portion implements Draw {
  readonly sortPoint: [number, number, number] = [FRACTION, FRACTION, FRACTION];
  layer = 0;
  count = 0;
  transform: readonly number[] | undefined;
  /** Along the line of sight. */
  depth = FRACTION;
  /** The places of its emitters in the batch's lineup, in the order of drawing. The first `size` are in use. */
  places: Int32Array = new Int32Array(16);
  size = 0;
  buffer: InstanceBuffer | StripBuffer | undefined;
  readonly #lineup: Lineup;
  readonly #looks: readonly Look[];
  readonly #create: CreateDrawable;
  #arrays: StreamArrays | undefined;
  #drawables: readonly Drawable[] = [];

  constructor(lineup: Lineup, looks: readonly Look[], create: CreateDrawable) {
    this.#lineup = lineup;
    this.#looks = looks;
    this.#create = create;
  }

  get drawables(): readonly Drawable[] {
    return this.#drawables;
  }

  /** Empties it, with room for every emitter of the lineup. */
  open(): void {
    this.places = withRoom(this.places, this.#lineup.size);
    this.size = 0;
    this.count = 0;
    this.depth = 0;
  }

  /** `depth` is a sum, until the batch divides it by `size`. */
  take(place: number): void {
    this.places[this.size++] = place;
    this.count += this.#lineup.counts[place];
    this.depth += this.#lineup.depths[place];
  }

  /** The same for the whole lineup, in this order. */
  takeAll(order: Int32Array): void {
    const { size, total, depths } = this.#lineup;
    let sum = 0;
    for (let i = 0; i < size; i++) sum += depths[i];
    this.places = order;
    this.size = size;
    this.count = total;
    this.depth = sum;
  }

  show({ position, forward }: Viewpoint): void {
    for (let axis = 0; axis < 3; axis++) this.sortPoint[axis] = position[axis] + forward[axis] * this.depth;
    for (let i = 0; i < this.#drawables.length; i++) this.#drawables[i].update(this);
  }

  measure(box: Float32Array): void {
    this.#lineup.measureAll(box);
  }

  use(arrays: StreamArrays | undefined): void {
    if (arrays !== this.#arrays) this.#replaceDrawables(arrays);
  }

  /** Makes drawables before there is anything to draw. */
  prime(): void {
    const arrays = this.#looks[0].streams.map((name) => {
      const { type, width } = STREAMS[name];
      return [name, new (type === 'float32' ? Float32Array : Uint8Array)(width)];
    });
    this.use(Object.fromEntries(arrays));
  }

  release(): void {
    this.use(undefined);
    this.buffer?.free();
    this.buffer = undefined;
  }

  /** The new drawables are made before the old go, so that they can share a material. */
  #replaceDrawables(arrays: StreamArrays | undefined): void {
    const drawables = arrays ? this.#looks.map((look) => this.#create(look, arrays)) : [];
    for (const drawable of this.#drawables) drawable.dispose();
    this.#drawables = drawables;
    this.#arrays = arrays;
  }
}
