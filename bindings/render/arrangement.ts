// Decides the draws of a frame, and their order.
//
// A batch is one draw unless that would show: when one of its effects is in front of another look's, and a second is
// behind that. Emitters are taken from near to far. Each joins the nearest run of its batch that is still behind all
// that it overlaps on the screen, or else starts a run. Once the spare draws are spent, all that is further away is
// drawn first, with one draw for each batch.
import { FRACTION } from '../core/math/fraction.js';
import { withRoom } from '../core/memory/arrays.js';
import type { Batch } from './batch.js';
import type { Viewpoint } from './draw.js';
import { Ordering } from './far-to-near.js';
import { Footprint, GRID } from './footprint.js';
import type { Portion } from './portion.js';

/** The most draws that keeping order may add to a frame. */
const SPARE_DRAWS = 24;

/** A sort point stays in front of the camera, since some engines sort by distance. */
const NEAREST = 0.01;
const JUST_NEARER = 0.999;

/** Emitters of one batch that can be drawn together. */
interface Run {
  /** Its batch's place in the list. */
  batch: number;
  portion: Portion | undefined;
  readonly cells: Int32Array;
}

export class Arrangement {
  readonly #ordering = new Ordering();
  readonly #footprint = new Footprint();
  /** From near to far. The first `#runCount` are in use. */
  readonly #runs: Run[] = [];
  #runCount = 0;
  #spareDraws = 0;
  /** For each emitter in view: its depth, its batch, its place in that batch's lineup, and its run or −1. */
  #depths = new Float32Array(16);
  #batchOf = new Int32Array(16);
  #placeOf = new Int32Array(16);
  #runOf = new Int32Array(16);
  /** For each batch: its nearest run, or −1. */
  #firstRuns = new Int32Array(16);
  /** The depth of the nearest draw so far, and of the nearest with a lower `render.order`. */
  #nearest = FRACTION;
  #nearestBelow = FRACTION;

  /** Shares out what each batch has in view among its portions, and gives those depths. Batches are in order of layer. */
  arrange(batches: readonly Batch[], viewpoint: Viewpoint): void {
    this.#spareDraws = SPARE_DRAWS;
    this.#nearest = Number.POSITIVE_INFINITY;
    for (let first = 0, end = 0; first < batches.length; first = end) {
      while (end < batches.length && batches[end].order === batches[first].order) end++;
      this.#runCount = 0;
      this.#nearestBelow = this.#nearest;
      if (viewpoint.hasDepth && orderShows(batches, first, end)) this.#divide(batches, first, end, viewpoint);
      else for (let i = first; i < end; i++) batches[i].keepWhole(viewpoint.hasDepth);

      for (let i = first; i < end; i++) this.#placeRest(batches[i]);
      for (let i = this.#runCount - 1; i >= 0; i--) {
        const portion = this.#runs[i].portion as Portion;
        this.#runs[i].portion = undefined;
        portion.depth = Math.min(Math.max(portion.depth, NEAREST), this.#nearest * JUST_NEARER);
        this.#nearest = portion.depth;
      }
    }
  }

  #divide(batches: readonly Batch[], first: number, end: number, viewpoint: Viewpoint): void {
    const size = this.#gather(batches, first, end);
    // The sort is stable, so an effect's emitters, which share its depth, stay in order of layer.
    const order = this.#ordering.farToNear(this.#depths, size);
    this.#footprint.lookThrough(viewpoint);
    let rest = size;
    while (rest > 0 && this.#findRun(batches, order[rest - 1])) rest--;

    for (let i = 0; i < size; i++) {
      const item = order[i];
      const batch = batches[this.#batchOf[item]];
      if (i < rest) {
        batch.rest ??= batch.openPortion();
        batch.rest.take(this.#placeOf[item]);
        continue;
      }
      const run = this.#runs[this.#runOf[item]];
      run.portion ??= batch.openPortion();
      run.portion.take(this.#placeOf[item]);
    }
    for (let i = first; i < end; i++) batches[i].averageDepths();
  }

  #gather(batches: readonly Batch[], first: number, end: number): number {
    let size = 0;
    for (let i = first; i < end; i++) size += batches[i].lineup.size;
    this.#depths = withRoom(this.#depths, size);
    this.#batchOf = withRoom(this.#batchOf, size);
    this.#placeOf = withRoom(this.#placeOf, size);
    this.#runOf = withRoom(this.#runOf, size);
    this.#firstRuns = withRoom(this.#firstRuns, end);
    for (let i = first, item = 0; i < end; i++) {
      const { lineup } = batches[i];
      this.#firstRuns[i] = -1;
      for (let place = 0; place < lineup.size; place++, item++) {
        this.#depths[item] = lineup.depths[place];
        this.#batchOf[item] = i;
        this.#placeOf[item] = place;
      }
    }
    return size;
  }

  /** False if it needs a draw that cannot be spared. */
  #findRun(batches: readonly Batch[], item: number): boolean {
    const footprint = this.#footprint;
    const own = this.#batchOf[item];
    const batch = batches[own];
    batch.lineup.measure(this.#placeOf[item], footprint.box);
    footprint.project();

    const nearest = this.#firstRuns[own];
    let chosen = -1;
    for (let i = this.#runCount - 1; nearest >= 0 && i >= nearest; i--) {
      const run = this.#runs[i];
      if (run.batch === own) chosen = i;
      if (!commute(batch, batches[run.batch]) && footprint.touches(run.cells)) break;
    }
    if (chosen < 0) {
      if (nearest >= 0 && this.#spareDraws-- <= 0) return false;
      chosen = this.#runCount++;
      if (nearest < 0) this.#firstRuns[own] = chosen;
      this.#runs[chosen] ??= { batch: own, portion: undefined, cells: new Int32Array(GRID) };
      this.#runs[chosen].batch = own;
      this.#runs[chosen].cells.fill(0);
    }
    footprint.addTo(this.#runs[chosen].cells);
    this.#runOf[item] = chosen;
    return true;
  }

  #placeRest({ rest, behind }: Batch): void {
    if (!rest) return;
    rest.depth = Math.min(Math.max(rest.depth, NEAREST), this.#nearestBelow * JUST_NEARER);
    keepInFrontOf(rest, behind);
    this.#nearest = Math.min(this.#nearest, rest.depth);
  }
}

/** Whether the two give the same picture in either order. */
function commute(a: Batch, b: Batch): boolean {
  return a.isModel || b.isModel || (a.blend === b.blend && a.blend !== 'alpha');
}

function orderShows(batches: readonly Batch[], first: number, end: number): boolean {
  let seen: Batch | undefined;
  for (let i = first; i < end; i++) {
    if (batches[i].lineup.size === 0 || batches[i].isModel) continue;
    if (seen && !commute(seen, batches[i])) return true;
    seen = batches[i];
  }
  return false;
}

/** A batch with no such draw passes on what is behind it. */
function keepInFrontOf(portion: Portion, others: Batch['behind']): void {
  for (let i = 0; i < others.length; i++) {
    const { rest, behind } = others[i].batch;
    if (rest) portion.depth = Math.min(portion.depth, rest.depth * JUST_NEARER);
    else keepInFrontOf(portion, behind);
  }
}
