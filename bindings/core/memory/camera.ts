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
export function publishCamera({ arenas }: Heap, camera: Camera, hasEye: boolean): void {
  const { position, forward, planes } = camera;
  for (let i = 0; i < arenas.length; i++) {
    const { f32, u8 } = arenas[i];
    u8[CAMERA + CameraAt.hasEye] = Number(hasEye);
    for (let axis = 0; axis < 3; axis++) {
      f32[((CAMERA + CameraAt.position) >> 2) + axis] = position[axis];
      f32[((CAMERA + CameraAt.forward) >> 2) + axis] = forward[axis];
      f32[((CAMERA + CameraAt.eye) >> 2) + axis] = position[axis] - forward[axis] * camera.setback;
    }
    for (let plane = 0; plane < 6; plane++) {
      const lane = ((CAMERA_PLANES + (plane >> 2) * FourPlanesAt.BYTES) >> 2) + (plane & 3);
      for (let part = 0; part < 4; part++) f32[lane + 4 * part] = planes[4 * plane + part];
    }
  }
}

/** Whether a box, its least corner and then its greatest from `at`, is wholly behind one of the planes. */
export function isOutside(planes: Float32Array, boxes: Float32Array, at: number): boolean {
  for (let plane = 0; plane < 24; plane += 4) {
    const x = planes[plane];
    const y = planes[plane + 1];
    const z = planes[plane + 2];
    const furthestIn =
      x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1] + z * boxes[z > 0 ? at + 5 : at + 2];
    if (furthestIn + planes[plane + 3] < 0) return true;
  }
  return false;
}

/** A box that holds nothing yet. */
export function emptyBox(box: { fill(value: number, start: number, end: number): unknown }, at: number): void {
  box.fill(Number.POSITIVE_INFINITY, at, at + 3);
  box.fill(Number.NEGATIVE_INFINITY, at + 3, at + 6);
}
