// Where an effect is: the latest matrix and offset, and the frame that they make.
import { type Matrix, type Point, readMatrix, readPoint } from '../checks/arguments.js';
import { FRACTION } from '../math/fraction.js';
import type { Segment } from '../memory/segment.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TRANSLATION = 12;
const OFFSET = 16;

/** Arguments are read here first, so that a refusal changes nothing. */
const incoming = new Float64Array(OFFSET + 3);

/** What a call has changed. Most change the translation alone, which costs far less to follow. */
export enum Moved {
  nothing,
  translation,
  frame,
}

/** Plain arrays are far quicker to make than typed ones. This gives them all one kind of element. */
function fractions(values: readonly number[]): number[] {
  const array = [FRACTION, ...values.slice(1)];
  array[0] = values[0];
  return array;
}

const AT_ORIGIN = /* @__PURE__ */ fractions([...IDENTITY, 0, 0, 0]);

/** A frame as the kernels take it. */
const outgoing = /* @__PURE__ */ fractions(/* @__PURE__ */ new Array<number>(20).fill(0));

export class Placement {
  readonly inheritScale: boolean;
  /** Shared until its first move. */
  #given = AT_ORIGIN;
  /** Few are ever asked for it. Once one is, it is kept up to date. */
  #frame: number[] | undefined;

  constructor(inheritScale: boolean) {
    this.inheritScale = inheritScale;
  }

  /** The matrix as given, then the offset. */
  get given(): readonly number[] {
    return this.#given;
  }

  /** The effect's own frame: the matrix moved to the offset, without its scale unless that is inherited. */
  get frame(): readonly number[] {
    if (this.#frame === undefined) {
      this.#frame = AT_ORIGIN.slice(0, 16);
      this.#deriveAxes(this.#frame);
      this.deriveOrigin();
    }
    return this.#frame;
  }

  /** `given`, to be written to. */
  writable(): number[] {
    if (this.#given === AT_ORIGIN) this.#given = AT_ORIGIN.slice();
    return this.#given;
  }

  /** Either may be left as it is. */
  set(matrix: Matrix | undefined, offset: Point | undefined, matrixName: string): Moved {
    if (matrix !== undefined) readMatrix(incoming, matrix, matrixName);
    else if (offset === undefined) return Moved.nothing;
    if (offset !== undefined) readPoint(incoming, OFFSET, offset, 'offset');
    const given = this.writable();
    let changes = 0;
    for (let i = matrix === undefined ? OFFSET : 0, end = offset === undefined ? OFFSET : OFFSET + 3; i < end; i++) {
      if (given[i] === incoming[i]) continue;
      changes |= 1 << i;
      // A negative zero would be a change that no comparison sees.
      given[i] = incoming[i] + 0;
    }
    if (changes === 0) return Moved.nothing;
    this.deriveOrigin();
    if ((changes & ~(7 << TRANSLATION)) === 0) return Moved.translation;
    if (this.#frame) this.#deriveAxes(this.#frame);
    return Moved.frame;
  }

  /** Restates it from a new origin. */
  shift(origin: readonly number[]): void {
    const given = this.writable();
    for (let row = 0; row < 3; row++) given[TRANSLATION + row] -= origin[row];
    this.deriveOrigin();
  }

  /** Brings `frame` up to date with a translation in `given`. */
  deriveOrigin(): void {
    const given = this.#given;
    const frame = this.#frame;
    if (frame === undefined) return;
    for (let row = 0; row < 3; row++) {
      frame[TRANSLATION + row] =
        given[TRANSLATION + row] +
        given[row] * given[OFFSET] +
        given[4 + row] * given[OFFSET + 1] +
        given[8 + row] * given[OFFSET + 2];
    }
  }

  /** The kernels keep the offset apart from the translation, so that it swings on an arc between steps. */
  aim(segment: Segment, teleport: boolean): void {
    const given = this.#given;
    this.#deriveAxes(outgoing);
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      const removedScale = this.inheritScale
        ? 1
        : given[at] * outgoing[at] + given[at + 1] * outgoing[at + 1] + given[at + 2] * outgoing[at + 2];
      outgoing[TRANSLATION + axis] = given[TRANSLATION + axis];
      outgoing[OFFSET + axis] = given[OFFSET + axis] * removedScale;
    }
    segment.aim(outgoing, teleport);
  }

  /** As `aim` with no teleport, when only the translation has changed since. */
  slide(segment: Segment): void {
    segment.slide(this.#given, TRANSLATION);
  }

  #deriveAxes(frame: number[]): void {
    const given = this.#given;
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      if (this.inheritScale) {
        for (let row = 0; row < 3; row++) frame[at + row] = given[at + row];
        continue;
      }
      const length = Math.sqrt(given[at] * given[at] + given[at + 1] * given[at + 1] + given[at + 2] * given[at + 2]);
      for (let row = 0; row < 3; row++) frame[at + row] = length > 0 ? given[at + row] / length : Number(row === axis);
    }
  }
}
