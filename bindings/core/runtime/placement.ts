// Where an effect is: the latest matrix and offset, and the frame that they make.
import { type Matrix, type Point, readMatrix, readPoint } from '../checks/arguments.js';
import { FRACTION } from '../math/fraction.js';
import type { Segment } from '../memory/segment.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TRANSLATION = 12;
const OFFSET = 16;

/** Arguments are read here first, so that a refusal changes nothing. */
const incoming = new Float64Array(OFFSET + 3);

/** A frame as the kernels take it. */
const outgoing = new Float64Array(20);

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

export class Placement {
  /** The matrix as given, then the offset. */
  readonly given = AT_ORIGIN.slice();
  /** The effect's own frame: the matrix moved to the offset, without its scale unless that is inherited. */
  readonly frame = AT_ORIGIN.slice(0, 16);
  readonly inheritScale: boolean;

  constructor(inheritScale: boolean) {
    this.inheritScale = inheritScale;
  }

  /** Either may be left as it is. */
  set(matrix: Matrix | undefined, offset: Point | undefined, matrixName: string): Moved {
    const { given } = this;
    if (matrix !== undefined) readMatrix(incoming, matrix, matrixName);
    if (offset !== undefined) readPoint(incoming, OFFSET, offset, 'offset');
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
    this.#deriveAxes();
    return Moved.frame;
  }

  /** Restates it from a new origin. */
  shift(origin: readonly number[]): void {
    for (let row = 0; row < 3; row++) this.given[TRANSLATION + row] -= origin[row];
    this.deriveOrigin();
  }

  /** Brings `frame` up to date with a translation in `given`. */
  deriveOrigin(): void {
    const { given, frame } = this;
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
    const { given, frame } = this;
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      for (let row = 0; row < 3; row++) outgoing[at + row] = frame[at + row];
      const removedScale = this.inheritScale
        ? 1
        : given[at] * frame[at] + given[at + 1] * frame[at + 1] + given[at + 2] * frame[at + 2];
      outgoing[TRANSLATION + axis] = given[TRANSLATION + axis];
      outgoing[OFFSET + axis] = given[OFFSET + axis] * removedScale;
    }
    segment.aim(outgoing, teleport);
  }

  /** As `aim` with no teleport, when only the translation has changed since. */
  slide(segment: Segment): void {
    segment.slide(this.given, TRANSLATION);
  }

  #deriveAxes(): void {
    const { given, frame } = this;
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      const length = this.inheritScale
        ? 1
        : Math.sqrt(given[at] * given[at] + given[at + 1] * given[at + 1] + given[at + 2] * given[at + 2]);
      for (let row = 0; row < 3; row++) frame[at + row] = length > 0 ? given[at + row] / length : Number(row === axis);
    }
  }
}
