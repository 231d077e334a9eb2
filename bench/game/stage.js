// A world, its three.js view and a camera: all of a game's frame but the GPU.
import { MotesError, ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { PerspectiveCamera, Scene } from 'three';
import { DT } from '../scenes.js';

/** The side of the square of ground that effects stand on. The camera sees all of it. */
export const FIELD = 100;
/** The centre of a second square, far behind the camera. */
const OUT_OF_VIEW_Z = 1000;

/**
 * @typedef {import('motes').Effect} Effect
 * @typedef {import('three').Mesh<import('three').InstancedBufferGeometry>} Mesh
 * @typedef {NonNullable<Parameters<ParticleWorld['add']>[1]> & Record<string, unknown>} AddOptions
 */

export class Stage {
  scene = new Scene();
  camera = new PerspectiveCamera(60, 16 / 9, 0.1, 500);
  time = 0;
  /** @type {((time: number) => void)[]} */
  #tasks = [];
  /** @type {Mesh[]} */
  #meshes = [];
  #meshCount = 0;

  /** @param {ParticleWorld} world */
  constructor(world) {
    this.world = world;
    this.view = new ParticleView(world);
    this.scene.add(this.view);
    this.camera.position.set(0, 0.8 * FIELD, 1.1 * FIELD);
    this.camera.lookAt(0, 0, 0);
  }

  /**
   * Adds copies of an effect in a grid. Options of `add` that this build lacks are left out.
   *
   * @param {import('motes').EffectDefinition} definition
   * @param {number} count
   * @param {{ inView?: boolean, moving?: boolean } & AddOptions} [options]
   */
  place(definition, count, { inView = true, moving = false, ...options } = {}) {
    const known = Object.fromEntries(Object.entries(options).filter(([name, value]) => hasOption(name, value)));
    const side = Math.ceil(Math.sqrt(count));
    const along = (/** @type {number} */ cell) => FIELD * ((cell + 0.5) / side - 0.5);
    const xs = Float64Array.from({ length: count }, (_, i) => along(i % side));
    const zs = xs.map((_, i) => along(Math.floor(i / side)) + (inView ? 0 : OUT_OF_VIEW_Z));
    const effects = Array.from(xs, (x, seed) => {
      const transform = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, zs[seed], 1);
      return this.world.add(definition, { seed, transform, ...known });
    });
    if (moving) this.everyFrame(walk(effects, xs, zs));
    return effects;
  }

  /** @param {{ position: number[], target: number[] }} viewpoint */
  aim({ position, target: [x, y, z] }) {
    this.camera.position.fromArray(position);
    this.camera.lookAt(x, y, z);
  }

  /** An empty stage, with a world of its own. */
  another() {
    return new Stage(new ParticleWorld());
  }

  /** @param {(time: number) => void} task - The game's own work, which comes before the step. */
  everyFrame(task) {
    this.#tasks.push(task);
  }

  frame(seconds = DT) {
    this.time += seconds;
    for (let i = 0; i < this.#tasks.length; i++) this.#tasks[i](this.time);
    this.world.update(seconds);
    // What a renderer does before it draws.
    this.scene.updateMatrixWorld();
    this.camera.updateMatrixWorld();
    this.#meshCount = 0;
    this.scene.traverseVisible(this.#collect);
  }

  /** @param {number} seconds - Played in long frames, to get there soon. */
  play(seconds) {
    for (let played = 0; played < seconds; played += 4 * DT) this.frame(4 * DT);
  }

  /** The meshes that the last frame would have drawn. */
  get meshes() {
    return this.#meshes.slice(0, this.#meshCount);
  }

  /** The instances in them. */
  get drawn() {
    return this.meshes.reduce(
      (sum, { geometry }) => sum + (geometry.isInstancedBufferGeometry ? geometry.instanceCount : 0),
      0,
    );
  }

  /** @param {any} object */
  #collect = (object) => {
    if (object.isLOD) object.update(this.camera);
    if (object.isMesh) this.#meshes[this.#meshCount++] = object;
  };
}

/**
 * Whether this build's `add` knows an option.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function hasOption(name, value) {
  try {
    new ParticleWorld().add({ emitters: [{}] }, { [name]: value });
    return true;
  } catch (error) {
    return !(error instanceof MotesError && error.code === 'unknown-key' && error.path === `options.${name}`);
  }
}

/**
 * Each effect circles its place at a walking pace.
 *
 * @param {Effect[]} effects
 * @param {Float64Array} xs
 * @param {Float64Array} zs
 */
function walk(effects, xs, zs) {
  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  return (/** @type {number} */ time) => {
    const dx = Math.sin(time);
    const dz = 1 - Math.cos(time);
    for (let i = 0; i < effects.length; i++) {
      matrix[12] = xs[i] + dx;
      matrix[14] = zs[i] + dz;
      effects[i].setTransform(matrix);
    }
  };
}
