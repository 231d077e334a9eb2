import { checkLength, checkWhole, readMatrix, readPoint } from '../core/checks/arguments.js';
import { type Matrix, MotesError, type Point } from '../index.js';
import type { Level } from './level.js';

export function checkLayers(layers: number, name: string): void {
  checkWhole(layers, name, -0x80000000, 0xffffffff);
}

/** One solid. Make it with a method of `Colliders`. */
export class Collider {
  /** What collision events and `raycast` give as their `collider`. */
  readonly id: number;
  readonly #slot: number;
  /** The address of its mesh or heights, or 0. */
  readonly #data: number;
  readonly #siblings: Set<Collider>;
  #level: Level | undefined;
  #layers: number;

  /** @internal */
  constructor(level: Level, siblings: Set<Collider>, slot: number, data: number, id: number, layers: number) {
    this.#level = level;
    this.#siblings = siblings;
    this.#slot = slot;
    this.#data = data;
    this.#layers = layers >>> 0;
    this.id = id;
    siblings.add(this);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Collider';
  }

  /** A bit for each layer that it is on. Particles hit it if their `layerMask` has one of them; with 0, none do. */
  get layers(): number {
    return this.#layers;
  }

  set layers(layers: number) {
    const level = this.#live();
    checkLayers(layers, 'layers');
    this.#layers = layers >>> 0;
    level.setLayers(this.#slot, layers);
  }

  /**
   * Travels there in a straight line over the world's next `seconds`, hitting the particles on its way.
   * In a frame loop, pass what you are about to pass to `world.update`. With 0, it jumps.
   */
  moveTo(position: Point, seconds = 0): void {
    const level = this.#live();
    checkLength(seconds, 'seconds');
    readPoint(level.target, 12, position, 'position');
    level.target[16] = seconds;
    level.place(this.#slot, false);
  }

  /**
   * Travels to a matrix's position as `moveTo` does, and turns the short way and grows as it goes.
   * While it is scaled to 0 along any axis, nothing hits it.
   */
  setTransform(matrix: Matrix, seconds = 0): void {
    const level = this.#live();
    checkLength(seconds, 'seconds');
    readMatrix(level.target, matrix, 'transform');
    level.target[16] = seconds;
    level.place(this.#slot, true);
  }

  /** Takes it out of the world. Disposing twice is harmless. */
  dispose(): void {
    this.#level?.remove(this.#slot);
    this.#level?.space.free(this.#data);
    this.#level = undefined;
    this.#siblings.delete(this);
  }

  #live(): Level {
    if (!this.#level) throw new MotesError('disposed', 'this collider has been disposed.');
    return this.#level;
  }
}
