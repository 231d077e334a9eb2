// Keeps a level's bodies in step with the meshes of an engine's scene.
import { isCoordinate } from '../core/checks/arguments.js';
import { Shape } from '../core/memory/generated/level-layout.js';
import type { Level } from './level.js';
import { Triangles } from './triangles.js';

/** One of an engine's geometries. Its adapter keeps it, and counts the changes. */
export interface Geometry {
  /** Rises when vertices move, and `layout` when the triangles are others. */
  readonly version: number;
  readonly layout: number;
  /** Copies, which the survey may write to. */
  read(): { positions: Float32Array; indices: Uint32Array };
}

interface Loaded {
  readonly geometry: Geometry;
  readonly layout: number;
  readonly triangles: Triangles;
  /** The diagonal of its box. */
  size: number;
  version: number;
  users: number;
}

interface Copy {
  readonly slot: number;
  readonly loaded: Loaded;
  readonly matrix: Float64Array;
  version: number;
  /** The round in which it was last seen. */
  seen: number;
  /** Its siblings, of which it is number `index`. */
  readonly list: (Copy | undefined)[];
  readonly index: number;
}

export class Survey {
  /** The seconds over which meshes move to where they are found. Below 0, only those that have jumped are moved. */
  seconds = -0.5;
  readonly #level: Level;
  readonly #loaded = new Map<Geometry, Loaded>();
  readonly #byMesh = new WeakMap<object, (Copy | undefined)[]>();
  readonly #copies: Copy[] = [];
  #round = 0;

  constructor(level: Level) {
    this.#level = level;
  }

  /** Tells of one instance of a mesh. */
  find(mesh: object, index: number, id: number, layers: number, geometry: Geometry, matrix: ArrayLike<number>): void {
    const level = this.#level;
    for (let i = 0; i < 16; i++) if (!(Math.abs(matrix[i]) <= 1e15)) return;
    const loaded = this.#load(geometry);
    let copy = this.#byMesh.get(mesh)?.[index];
    if (copy?.loaded !== loaded) copy = this.#add(mesh, index, id, loaded);
    copy.seen = this.#round;
    level.setLayers(copy.slot, layers);
    if (copy.version !== loaded.version) level.refit(copy.slot);
    copy.version = loaded.version;

    const last = copy.matrix;
    let hasMoved = false;
    for (let i = 0; i < 15; i++) hasMoved ||= last[i] !== matrix[i];
    if (!hasMoved) return;
    // A jump of more than its own size is a teleport, and pushes nothing along.
    let jump = 0;
    let scale = 0;
    for (let axis = 0; axis < 3; axis++) {
      const x = matrix[4 * axis];
      const y = matrix[4 * axis + 1];
      const z = matrix[4 * axis + 2];
      jump += (matrix[12 + axis] - last[12 + axis]) * (matrix[12 + axis] - last[12 + axis]);
      scale = Math.max(scale, x * x + y * y + z * z);
    }
    const glides = jump < scale * loaded.size * loaded.size;
    if (glides && this.seconds < 0) return;
    for (let i = 0; i < 16; i++) level.target[i] = last[i] = matrix[i];
    level.target[16] = glides ? this.seconds : 0;
    level.place(copy.slot, true);
  }

  /** Removes what has not been found since the last call. */
  conclude(): void {
    const copies = this.#copies;
    let kept = 0;
    for (let i = 0; i < copies.length; i++) {
      if (copies[i].seen === this.#round) copies[kept++] = copies[i];
      else this.#remove(copies[i]);
    }
    if (kept < copies.length) copies.length = kept;
    this.#round++;
  }

  /** Each mesh will jump to where it is next found. */
  forgetPlaces(): void {
    for (const { matrix } of this.#copies) matrix.fill(Number.NaN);
  }

  /** The level has moved its bodies with the origin. */
  shift(shift: readonly number[]): void {
    for (const { matrix } of this.#copies) for (let axis = 0; axis < 3; axis++) matrix[12 + axis] -= shift[axis];
  }

  #load(geometry: Geometry): Loaded {
    let loaded = this.#loaded.get(geometry);
    if (loaded?.layout === geometry.layout && loaded.version === geometry.version) return loaded;
    const { positions, indices } = geometry.read();
    const size = mend(positions, indices);
    if (loaded?.layout === geometry.layout && loaded.triangles.count === indices.length / 3) {
      loaded.triangles.load(positions, indices);
      return Object.assign(loaded, { size, version: geometry.version });
    }
    const triangles = new Triangles(this.#level.space, positions, indices);
    loaded = { geometry, layout: geometry.layout, version: geometry.version, triangles, size, users: 0 };
    this.#loaded.set(geometry, loaded);
    return loaded;
  }

  #add(mesh: object, index: number, id: number, loaded: Loaded): Copy {
    const list = this.#byMesh.get(mesh) ?? [];
    const slot = this.#level.add({ shape: Shape.mesh, data: loaded.triangles.address }, id, 0, false);
    const matrix = new Float64Array(16).fill(Number.NaN);
    const copy = { slot, loaded, matrix, version: loaded.version, seen: -1, list, index };
    loaded.users++;
    list[index] = copy;
    this.#byMesh.set(mesh, list);
    this.#copies.push(copy);
    return copy;
  }

  #remove(copy: Copy): void {
    const { loaded, list, index } = copy;
    this.#level.remove(copy.slot);
    if (list[index] === copy) list[index] = undefined;
    if (--loaded.users > 0) return;
    loaded.triangles.free();
    if (this.#loaded.get(loaded.geometry) === loaded) this.#loaded.delete(loaded.geometry);
  }
}

/** An engine draws a mesh without its broken triangles, so here they lose their area. Returns the mesh's size. */
function mend(positions: Float32Array, indices: Uint32Array): number {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < indices.length; at += 3) {
    let isWhole = true;
    for (let i = 0; i < 9; i++) isWhole &&= isCoordinate(positions[3 * indices[at + ((i / 3) | 0)] + (i % 3)]);
    if (!isWhole) indices.fill(0, at, at + 3);
  }
  for (let i = 0; i < positions.length; i++) {
    if (!isCoordinate(positions[i])) positions[i] = 0;
    low[i % 3] = Math.min(low[i % 3], positions[i]);
    high[i % 3] = Math.max(high[i % 3], positions[i]);
  }
  return Math.sqrt(high.reduce((sum, most, axis) => sum + (most - low[axis]) * (most - low[axis]), 0));
}
