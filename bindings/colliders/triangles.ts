// A checked mesh in a level's memory, which any number of bodies may share.
import { badArgument, isCoordinate } from '../core/checks/arguments.js';
import { BoundsAt, ITEM_BYTES, MeshAt, TRIANGLE_BYTES } from '../core/memory/generated/level-layout.js';
import { treeBytes } from './level.js';
import type { Space } from './space.js';

const HEADER_BYTES = 64;

export function checkNumbers(list: ArrayLike<number>, name: string): void {
  if (typeof list !== 'object' || typeof list?.[0] !== 'number' || !Number.isInteger(list.length))
    throw badArgument('a flat list of numbers', list, name);
}

export function checkCoordinates(list: ArrayLike<number>, name: string): void {
  checkNumbers(list, name);
  for (let i = 0; i < list.length; i++)
    if (!isCoordinate(list[i])) throw badArgument('a finite number within ±1e15', list[i], `${name}[${i}]`);
}

/** Without `indices`, each three vertices are a triangle. */
export function checkMesh(positions: ArrayLike<number>, indices: ArrayLike<number> | undefined): void {
  checkCoordinates(positions, 'positions');
  if (positions.length % (indices ? 3 : 9) !== 0) {
    const what = indices
      ? 'three numbers for each vertex'
      : 'nine numbers for each triangle, since there are no indices';
    throw badArgument(what, positions.length, 'positions.length');
  }
  if (indices === undefined) return;
  checkNumbers(indices, 'indices');
  if (indices.length % 3 !== 0) throw badArgument('three for each triangle', indices.length, 'indices.length');
  const vertices = positions.length / 3;
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (!(Number.isInteger(index) && index >= 0 && index < vertices))
      throw badArgument(`the index of one of the ${vertices} vertices`, index, `indices[${i}]`);
  }
}

export class Triangles {
  readonly address: number;
  readonly count: number;
  readonly #space: Space;

  constructor(space: Space, positions: ArrayLike<number>, indices: ArrayLike<number> | undefined) {
    const count = indices ? indices.length / 3 : positions.length / 9;
    const address = space.allocate(HEADER_BYTES + treeBytes(count) + count * TRIANGLE_BYTES, 'positions');
    this.#space = space;
    this.address = address;
    this.count = count;
    space.i32[(address + MeshAt.nodes) >> 2] = address + HEADER_BYTES;
    space.i32[(address + MeshAt.triangles) >> 2] = address + HEADER_BYTES + treeBytes(count);
    space.i32[(address + MeshAt.count) >> 2] = count;
    space.i32[(address + MeshAt.nodeCount) >> 2] = 0;
    try {
      this.load(positions, indices);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Takes new corners for as many triangles as it has. */
  load(positions: ArrayLike<number>, indices: ArrayLike<number> | undefined): void {
    const space = this.#space;
    const { count } = this;
    const boxes = space.allocate(count * (BoundsAt.BYTES + ITEM_BYTES + 12) + 4 * positions.length, 'positions');
    const items = boxes + count * BoundsAt.BYTES;
    const corners = items + count * ITEM_BYTES;
    const vertices = corners + 12 * count;
    const { i32, f32, kernels } = space;
    f32.set(positions, vertices >> 2);
    if (indices) i32.set(indices, corners >> 2);
    else for (let i = 0; i < 3 * count; i++) i32[(corners >> 2) + i] = i;
    kernels.buildMesh(this.address, vertices, corners, boxes, items);
    space.free(boxes);
  }

  free(): void {
    this.#space.free(this.address);
  }
}
