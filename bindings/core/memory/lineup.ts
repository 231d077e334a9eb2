// The emitters of one draw that a camera sees: found by the kernels, put in order, and packed by the kernels.
import { type Arena, TRANSIT_INSTANCES } from './arena.js';
import { withRoom } from './arrays.js';
import { emptyBox, Frustum } from './camera.js';
import { Job } from './crew.js';
import { Sight } from './directory.js';
import { ROSTER, ROSTER_CAPACITY, RosterRowAt, Strip } from './generated/layout.js';
import type { InstanceBuffer } from './instance-buffer.js';
import type { Machine } from './machine.js';
import type { Segment } from './segment.js';

const ROW_WORDS = RosterRowAt.BYTES >> 2;
const EMITTER = (ROSTER + RosterRowAt.emitter) >> 2;
const NUMBER = (ROSTER + RosterRowAt.number) >> 2;
const DEPTH = (ROSTER + RosterRowAt.depth) >> 2;

const GONE = Sight.hidden | Sight.empty | Sight.far;

/** A survey of one emitter costs about as much as stepping this many particles. */
const SURVEY_WEIGHT = 16;

export class Lineup {
  size = 0;
  /** The sum of `counts`. */
  total = 0;
  slots = new Int32Array(16);
  counts = new Int32Array(16);
  /** Of each one's effect, along the line of sight. */
  depths = new Float32Array(16);
  readonly #machine: Machine;
  readonly #strip: Strip;
  readonly #frustum = new Frustum();

  /** @param strip - Which of their strips are drawn, in place of their particles. */
  constructor(machine: Machine, strip: Strip) {
    this.#strip = strip;
    this.#machine = machine;
  }

  /** Keeps those of the first `length` candidates that have something in view of the published camera, in order. */
  cull(candidates: Int32Array, length: number, planes: Float32Array): void {
    const { sights, addresses, arenas, boxes } = this.#machine.directory;
    this.slots = withRoom(this.slots, length);
    this.counts = withRoom(this.counts, length);
    this.depths = withRoom(this.depths, length);
    this.size = 0;
    this.total = 0;
    this.#frustum.use(planes);
    let arena: Arena | undefined;
    let rows = 0;
    for (let i = 0; i < length; i++) {
      if (sights[candidates[i]] !== 0) i = this.#frustum.skip(candidates, i, length, sights, GONE, Sight.boxed, boxes);
      if (i === length) break;
      const slot = candidates[i];
      const sight = sights[slot];
      if (sight !== 0) {
        if (!(sight & Sight.boxed)) this.#box(slot);
        if (this.#frustum.excludes(boxes, 6 * slot)) continue;
      }
      if (arenas[slot] !== arena || rows === ROSTER_CAPACITY) {
        if (arena) this.#survey(arena, rows);
        arena = arenas[slot];
        rows = 0;
      }
      (arena as Arena).i32[EMITTER + rows * ROW_WORDS] = addresses[slot];
      this.slots[this.size + rows++] = slot;
    }
    if (arena) this.#survey(arena, rows);
  }

  /** Leaves in `box` the bounds of the emitter at this place, in the world. */
  measure(place: number, box: Float32Array): void {
    emptyBox(box, 0);
    this.#machine.directory.segments[this.slots[place]]?.widenToDrawn(box, 0);
  }

  /** Leaves in `box` the least and the greatest corner of all that its emitters draw. */
  measureAll(box: Float32Array): void {
    emptyBox(box, 0);
    for (let i = 0; i < this.size; i++) this.#machine.directory.segments[this.slots[i]]?.widenToDrawn(box, 0);
  }

  /** The arena that holds the most of its instances. It must have some. */
  busiestArena(): Arena {
    const totals = new Map<Arena, number>();
    for (let i = 0; i < this.size; i++) {
      const arena = this.#machine.directory.arenas[this.slots[i]] as Arena;
      totals.set(arena, (totals.get(arena) ?? 0) + this.counts[i]);
    }
    return [...totals].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0];
  }

  /** Writes their instances end to end. The first `size` of `order` are their places in this lineup. */
  pack(buffer: InstanceBuffer, order: Int32Array, size: number): void {
    const { directory, crew } = this.#machine;
    const { addresses, arenas, segments } = directory;
    const { slots, counts } = this;
    let at = 0;
    for (let i = 0; i < size; ) {
      const arena = arenas[slots[order[i]]] as Arena;
      const { i32, kernels } = arena;
      const isHome = arena === buffer.arena;
      const first = isHome ? at : 0;
      let rows = 0;
      let count = 0;
      for (; i < size && rows < ROSTER_CAPACITY; i++) {
        const place = order[i];
        if (arenas[slots[place]] !== arena || (!isHome && count + counts[place] > TRANSIT_INSTANCES)) break;
        i32[EMITTER + rows * ROW_WORDS] = addresses[slots[place]];
        i32[NUMBER + rows++ * ROW_WORDS] = first + count;
        count += counts[place];
      }
      if (rows > 0) {
        buffer.open(arena);
        crew.run(kernels, Job.pack, 0, rows, 0, rows, arena.guests > 0 ? 0 : count);
        buffer.collect(arena, at, count);
      } else {
        // It is too large to pass through transit in one piece.
        const segment = segments[slots[order[i]]] as Segment;
        segment.admit();
        buffer.fill(segment, kernels.sortForCamera(segment.address) !== 0, at, crew);
        count = counts[order[i++]];
      }
      at += count;
    }
  }

  #box(slot: number): void {
    const { directory } = this.#machine;
    emptyBox(directory.boxes, 6 * slot);
    directory.segments[slot]?.widenToDrawn(directory.boxes, 6 * slot);
    directory.mark(slot, Sight.boxed, true);
  }

  /** Their slots are already in place after the first `size`. */
  #survey({ kernels, i32, f32, guests }: Arena, rows: number): void {
    const { slots, counts, depths, size: first } = this;
    let { size, total } = this;
    if (this.#strip !== Strip.none) kernels.surveyStrips(this.#strip, rows);
    else this.#machine.crew.run(kernels, Job.survey, 0, 0, 0, rows, guests > 0 ? 0 : SURVEY_WEIGHT * rows);
    for (let row = 0; row < rows; row++) {
      const count = i32[NUMBER + row * ROW_WORDS];
      if (count === 0) continue;
      slots[size] = slots[first + row];
      counts[size] = count;
      depths[size++] = f32[DEPTH + row * ROW_WORDS];
      total += count;
    }
    this.size = size;
    this.total = total;
  }
}
