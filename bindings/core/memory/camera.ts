import { FRACTION } from '../math/fraction.js';
import { CAMERA, CAMERA_PLANES, CameraAt, FourPlanesAt } from './generated/layout.js';
import type { Heap } from './heap.js';

/** In the world's coordinates. */
export interface Camera {
  readonly position: ArrayLike<number>;
  readonly forward: ArrayLike<number>;
  /** How far behind its position a depth sort looks from. */
  readonly setback: number;
  /** Six of (nx, ny, nz, d), with the normals pointing in. */
  readonly planes: Float32Array;
}

/** For the surveys and sorts that follow. Without `hasEye`, nothing is sorted by depth. */
export function publishCamera(heap: Heap, camera: Camera, hasEye: boolean): void {
  const { arenas } = heap;
  const { position, forward, planes } = camera;
  for (let i = 0; i < arenas.length; i++) {
    const { f32, u8 } = arenas[i];
    u8[CAMERA + CameraAt.hasEye] = Number(hasEye);
    for (let axis = 0; axis < 3; axis++) {
      f32[((CAMERA + CameraAt.position) >> 2) + axis] = position[axis];
      f32[((CAMERA + CameraAt.forward) >> 2) + axis] = forward[axis];
      f32[((CAMERA + CameraAt.eye) >> 2) + axis] = position[axis] - forward[axis] * camera.setback;
    }
  }
  publishPlanes(heap, planes);
}

export function publishPlanes({ arenas }: Heap, planes: Float32Array): void {
  for (let i = 0; i < arenas.length; i++) {
    const { f32 } = arenas[i];
    for (let plane = 0; plane < 6; plane++) {
      const lane = ((CAMERA_PLANES + (plane >> 2) * FourPlanesAt.BYTES) >> 2) + (plane & 3);
      for (let part = 0; part < 4; part++) f32[lane + 4 * part] = planes[4 * plane + part];
    }
  }
}

/** Tests boxes against a camera's planes. Neighbours are often behind the same plane, so that one is tried first. */
export class Frustum {
  #planes: Float32Array = new Float32Array(24);
  #x = FRACTION;
  #y = FRACTION;
  #z = FRACTION;
  #distance = FRACTION;
  /** Where in a box its corner furthest along that plane's normal is. */
  #xAt = 0;
  #yAt = 0;
  #zAt = 0;

  use(planes: Float32Array): void {
    this.#planes = planes;
    this.#prefer(0);
  }

  /** Whether a box, its least corner and then its greatest from `at`, is wholly behind one of the planes. */
  excludes(boxes: Float32Array, at: number): boolean {
    const furthestIn =
      this.#x * boxes[at + this.#xAt] + this.#y * boxes[at + this.#yAt] + this.#z * boxes[at + this.#zAt];
    return furthestIn + this.#distance < 0 || this.#anyExcludes(boxes, at);
  }

  /**
   * The place of the next of `slots`, from `from` up to `end`, that needs a closer look. The loop has no call in it,
   * which makes it several times as fast as one over `excludes`.
   *
   * @param marks - By slot, as `boxes` are. One with a bit of `gone` is passed over, and one with `boxed` may be.
   */
  skip(
    slots: Int32Array,
    from: number,
    end: number,
    marks: Uint8Array,
    gone: number,
    boxed: number,
    boxes: Float32Array,
  ): number {
    const x = this.#x;
    const y = this.#y;
    const z = this.#z;
    const distance = this.#distance;
    const xAt = this.#xAt;
    const yAt = this.#yAt;
    const zAt = this.#zAt;
    for (let i = from; i < end; i++) {
      const slot = slots[i];
      const mark = marks[slot];
      if (mark & gone) continue;
      const at = 6 * slot;
      if (!(mark & boxed && x * boxes[at + xAt] + y * boxes[at + yAt] + z * boxes[at + zAt] + distance < 0)) return i;
    }
    return end;
  }

  #anyExcludes(boxes: Float32Array, at: number): boolean {
    const planes = this.#planes;
    for (let plane = 0; plane < 24; plane += 4) {
      let furthestIn = planes[plane + 3];
      for (let axis = 0; axis < 3; axis++)
        furthestIn += planes[plane + axis] * boxes[at + axis + (planes[plane + axis] > 0 ? 3 : 0)];
      if (!(furthestIn < 0)) continue;
      this.#prefer(plane);
      return true;
    }
    return false;
  }

  #prefer(plane: number): void {
    const planes = this.#planes;
    this.#x = planes[plane];
    this.#y = planes[plane + 1];
    this.#z = planes[plane + 2];
    this.#distance = planes[plane + 3];
    this.#xAt = this.#x > 0 ? 3 : 0;
    this.#yAt = this.#y > 0 ? 4 : 1;
    this.#zAt = this.#z > 0 ? 5 : 2;
  }
}

/** A box that holds nothing yet. */
export function emptyBox(box: { [index: number]: number }, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    box[at + axis] = Number.POSITIVE_INFINITY;
    box[at + 3 + axis] = Number.NEGATIVE_INFINITY;
  }
}
