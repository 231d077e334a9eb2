import { checkLength, checkWhole, readMatrix, readPoint } from '../core/checks/arguments.js';
import { type CollisionContext, type Matrix, MotesError, type ParticleWorld, type Point } from '../index.js';
import { Pose } from './pose.js';
import type { Shape, Tracer } from './tracer.js';

const target = new Float64Array(3);
const transform = new Float64Array(16);

/** One solid. Make it with a method of `Colliders`. */
export class Collider {
  /** What collision events give as their `collider`. */
  readonly id: number;
  readonly #world: ParticleWorld;
  readonly #shape: Shape;
  readonly #pose = new Pose();
  #siblings: Collider[] | undefined;
  #layers = 1;

  /** @internal */
  constructor(world: ParticleWorld, siblings: Collider[], shape: Shape, id: number) {
    this.#world = world;
    this.#siblings = siblings;
    this.#shape = shape;
    this.id = id;
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Collider';
  }

  /** A bit for each layer that it is on. Particles hit it if their `layerMask` has one of them; with 0, none do. */
  get layers(): number {
    return this.#layers >>> 0;
  }

  set layers(layers: number) {
    this.#checkMove(0);
    checkWhole(layers, 'layers', -0x80000000, 0xffffffff);
    this.#layers = layers | 0;
  }

  /**
   * Travels there in a straight line over the world's next `seconds`, hitting the particles on its way.
   * In a frame loop, pass what you are about to pass to `world.update`. With 0, it jumps.
   */
  moveTo(position: Point, seconds = 0): void {
    this.#checkMove(seconds);
    readPoint(target, 0, position, 'position');
    this.#pose.nextSeconds = seconds;
    this.#pose.glide(target, this.#world);
  }

  /**
   * Travels to a matrix's position as `moveTo` does, and takes its turn and scale at once.
   * While it is scaled to 0 along any axis, nothing hits it.
   */
  setTransform(matrix: Matrix, seconds = 0): void {
    this.#checkMove(seconds);
    readMatrix(transform, matrix, 'transform');
    for (let axis = 0; axis < 3; axis++) target[axis] = transform[12 + axis];
    this.#pose.orient(transform);
    this.#pose.nextSeconds = seconds;
    this.#pose.glide(target, this.#world);
  }

  /** Takes it out of the world. Disposing twice is harmless. */
  dispose(): void {
    this.#siblings?.splice(this.#siblings.lastIndexOf(this), 1);
    this.#siblings = undefined;
  }

  /** @internal */
  collide(context: CollisionContext, tracer: Tracer): void {
    if (this.#layers & context.layerMask && !this.#pose.collapsed) tracer.run(this.#shape, this.#pose, this.id);
  }

  #checkMove(seconds: number): void {
    if (!this.#siblings) throw new MotesError('disposed', 'this collider has been disposed.');
    checkLength(seconds, 'seconds');
  }
}
