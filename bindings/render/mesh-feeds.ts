// Keeps emitters' mesh shapes on the animated surfaces of an engine's meshes.
import { worldStates } from '../core/api/insides.js';
import { badArgument } from '../core/checks/arguments.js';
import { type Emitter, type Matrix, MotesError, type ParticleWorld, type Unsubscribe } from '../index.js';

/** What feeding needs to know of an engine's mesh. */
export interface Surface {
  /** x, y and z of each vertex, in the mesh's own frame. */
  readonly vertices: Float32Array;
  /** Three for each triangle, anticlockwise from outside. */
  readonly indices: readonly number[];
  /** Brings `vertices` up to date, and returns the matrix to the particle world, or undefined once it is destroyed. */
  pose(): Matrix | undefined;
}

const inverse = new Float64Array(9);
const toEffect = new Float64Array(12);

export class MeshFeeds {
  readonly #world: ParticleWorld;
  readonly #stops = new Map<Emitter, Unsubscribe>();
  #disposed = false;

  constructor(world: ParticleWorld) {
    this.#world = world;
  }

  /** Gives the emitter this surface as its mesh shape, and moves it before each update. Replaces any earlier feed. */
  feed(emitter: Emitter, surface: Surface): Unsubscribe {
    if (this.#disposed) throw new MotesError('disposed', 'this view has been disposed.');
    if (emitter?.effect?.world !== this.#world)
      throw badArgument("an emitter of this view's world", emitter, 'emitter');
    const pose = surface.pose();
    if (!pose)
      throw new MotesError('invalid-argument', 'expected a mesh that has not been destroyed.', { path: 'mesh' });
    const { vertices } = surface;
    intoEffect(vertices, pose, emitter.effect.transform);
    const indices = invert(toEffect, 3) < 0 ? [...surface.indices].reverse() : surface.indices;
    const shape = { positions: Array.from(vertices), indices };
    const { effect } = emitter;
    // As they were written, since `settings` has values in place of parameters.
    const state = worldStates.get(this.#world)?.list.find(({ handle }) => handle === effect);
    const { modules = [] } = state?.plan.definition.emitters[effect.emitters.indexOf(emitter)] ?? {};
    const at = modules.findIndex(({ type }) => type === 'mesh');
    if (at < 0) emitter.set({ modules: [{ type: 'mesh', ...shape }, ...modules] });
    else emitter.setModule(at, shape);
    emitter.setMeshPositions(vertices);

    this.#stops.get(emitter)?.();
    const unsubscribe = this.#world.on('beforeUpdate', () => {
      const latest = emitter.disposed ? undefined : surface.pose();
      if (!latest) stop();
      else if (intoEffect(vertices, latest, effect.transform)) emitter.setMeshPositions(vertices);
    });
    const stop = () => {
      unsubscribe();
      if (this.#stops.get(emitter) === stop) this.#stops.delete(emitter);
    };
    this.#stops.set(emitter, stop);
    return stop;
  }

  dispose(): void {
    this.#disposed = true;
    for (const stop of this.#stops.values()) stop();
  }
}

/** Returns false, and leaves zeros, for an effect that is squashed flat. */
function intoEffect(vertices: Float32Array, pose: Matrix, frame: Matrix): boolean {
  const isWhole = invert(frame, 4) !== 0;
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) {
      let sum = 0;
      for (let k = 0; k < 3; k++)
        sum += inverse[3 * row + k] * (pose[4 * column + k] - (column === 3 ? frame[12 + k] : 0));
      toEffect[3 * column + row] = sum;
    }
  }
  for (let i = 0; i < vertices.length; i += 3) {
    const x = vertices[i];
    const y = vertices[i + 1];
    const z = vertices[i + 2];
    for (let row = 0; row < 3; row++)
      vertices[i + row] = toEffect[row] * x + toEffect[3 + row] * y + toEffect[6 + row] * z + toEffect[9 + row];
  }
  return isWhole;
}

/** Writes the rows of the inverse of three columns, `stride` apart, to `inverse`. Returns the determinant's sign. */
function invert(columns: Matrix, stride: number): number {
  for (let row = 0; row < 3; row++) {
    const a = stride * ((row + 1) % 3);
    const b = stride * ((row + 2) % 3);
    for (let k = 0; k < 3; k++)
      inverse[3 * row + k] =
        columns[a + ((k + 1) % 3)] * columns[b + ((k + 2) % 3)] -
        columns[a + ((k + 2) % 3)] * columns[b + ((k + 1) % 3)];
  }
  const determinant = inverse[0] * columns[0] + inverse[1] * columns[1] + inverse[2] * columns[2];
  for (let i = 0; i < 9; i++) inverse[i] = determinant === 0 ? 0 : inverse[i] / determinant;
  return determinant < 0 ? -1 : determinant > 0 ? 1 : 0;
}
