// Where an effect is: the latest matrix and offset, and the frame that they make.
import { type Matrix, type Point, readMatrix, readPoint } from '../checks/arguments.js';
import type { Segment } from '../memory/segment.js';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const OFFSET = 16;

/** Arguments are read here first, so that a refusal changes nothing. */
const incoming = new Float64Array(OFFSET + 3);

/** A frame as the kernels take it. */
const outgoing = new Float64Array(20);

export class Placement {
  /** The matrix as given, then the offset. Plain arrays are far quicker to make than typed ones. */
  readonly given = [...IDENTITY, 0, 0, 0];
  /** The effect's own frame: the matrix moved to the offset, without its scale unless that is inherited. */
  readonly frame = [...IDENTITY];
  readonly inheritScale: boolean;

  constructor(inheritScale: boolean) {
    this.inheritScale = inheritScale;
  }

  /** Either may be left as it is. Returns whether anything changed. */
  set(matrix: Matrix | undefined, offset: Point | undefined, matrixName: string): boolean {
    const { given } = this;
    for (let i = 0; i < given.length; i++) incoming[i] = given[i];
    if (matrix !== undefined) readMatrix(incoming, matrix, matrixName);
    if (offset !== undefined) readPoint(incoming, OFFSET, offset, 'offset');
    let changed = false;
    for (let i = 0; i < given.length; i++) {
      changed ||= given[i] !== incoming[i];
      // A negative zero would be a change that no comparison sees.
      given[i] = incoming[i] + 0;
    }
    if (changed) this.derive();
    return changed;
  }

  /** Brings `frame` up to date with `given`. */
  derive(): void {
    const { given, frame } = this;
    for (let row = 0; row < 3; row++) {
      frame[12 + row] =
        given[12 + row] +
        given[row] * given[OFFSET] +
        given[4 + row] * given[OFFSET + 1] +
        given[8 + row] * given[OFFSET + 2];
    }
    for (let axis = 0; axis < 3; axis++) {
      const at = 4 * axis;
      const length = this.inheritScale
        ? 1
        : Math.sqrt(given[at] * given[at] + given[at + 1] * given[at + 1] + given[at + 2] * given[at + 2]);
      for (let row = 0; row < 3; row++) frame[at + row] = length > 0 ? given[at + row] / length : Number(row === axis);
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
      outgoing[12 + axis] = given[12 + axis];
      outgoing[OFFSET + axis] = given[OFFSET + axis] * removedScale;
    }
    segment.aim(outgoing, teleport);
  }
}
