// Where on the screen things are, coarsely: a grid of 32 × 32 bits, with a word for each row.
import { FRACTION } from '../core/math/fraction.js';
import type { Viewpoint } from './draw.js';

export const GRID = 32;

/** The tangent of half the view, when its planes do not say. What lies outside the grid counts as on its edge. */
const WIDE = 1.5;

/** The cells that one box covers. */
export class Footprint {
  /** In the world: the least corner, then the greatest. */
  readonly box = new Float32Array(6);
  #columns = 0;
  #firstRow = 0;
  #lastRow = 0;
  /** Rightwards, upwards and forwards, and then the eye. */
  readonly #camera = new Float64Array(12);
  #cellsPerTangent = FRACTION;

  lookThrough({ position, forward, setback, planes }: Viewpoint): void {
    const camera = this.#camera;
    const level = Math.sqrt(forward[0] * forward[0] + forward[2] * forward[2]);
    camera[0] = level > 0 ? -forward[2] / level : 1;
    camera[2] = level > 0 ? forward[0] / level : 0;
    camera[3] = -camera[2] * forward[1];
    camera[4] = level;
    camera[5] = camera[0] * forward[1];
    for (let axis = 0; axis < 3; axis++) {
      camera[6 + axis] = forward[axis];
      camera[9 + axis] = position[axis] - forward[axis] * setback;
    }
    let sine = 0;
    for (let at = 0; at < 16; at += 4)
      sine = Math.max(sine, planes[at] * forward[0] + planes[at + 1] * forward[1] + planes[at + 2] * forward[2]);
    // An orthographic view is set back by a thousand of its heights.
    if (setback > 0) this.#cellsPerTangent = (GRID / 2) * 1000;
    else if (sine > 0 && sine < 1) this.#cellsPerTangent = ((GRID / 2) * Math.sqrt(1 - sine * sine)) / sine;
    else this.#cellsPerTangent = GRID / 2 / WIDE;
  }

  /** Finds the cells of `box`. One that is endless, or reaches behind the eye, covers them all. */
  project(): void {
    const { box } = this;
    const camera = this.#camera;
    const x = (box[0] + box[3]) / 2 - camera[9];
    const y = (box[1] + box[4]) / 2 - camera[10];
    const z = (box[2] + box[5]) / 2 - camera[11];
    const halfX = (box[3] - box[0]) / 2;
    const halfY = (box[4] - box[1]) / 2;
    const halfZ = (box[5] - box[2]) / 2;
    let near = 0;
    let far = 0;
    for (let at = 6; at >= 0; at -= 3) {
      const middle = camera[at] * x + camera[at + 1] * y + camera[at + 2] * z;
      const reach = Math.abs(camera[at]) * halfX + Math.abs(camera[at + 1]) * halfY + Math.abs(camera[at + 2]) * halfZ;
      const low = middle - reach;
      const high = middle + reach;
      if (at === 6) {
        near = low / this.#cellsPerTangent;
        far = high / this.#cellsPerTangent;
        continue;
      }
      const isAhead = near > 0 && reach >= 0;
      const first = isAhead ? Math.min(Math.max(low / (low < 0 ? near : far) + GRID / 2, 0), GRID - 1) | 0 : 0;
      const last = isAhead ? Math.min(Math.max(high / (high > 0 ? near : far) + GRID / 2, 0), GRID - 1) | 0 : GRID - 1;
      if (at === 0) this.#columns = (-1 << first) & ~(-2 << last);
      else {
        this.#firstRow = first;
        this.#lastRow = last;
      }
    }
  }

  touches(cells: Int32Array): boolean {
    for (let row = this.#firstRow; row <= this.#lastRow; row++) if (cells[row] & this.#columns) return true;
    return false;
  }

  addTo(cells: Int32Array): void {
    for (let row = this.#firstRow; row <= this.#lastRow; row++) cells[row] |= this.#columns;
  }
}
