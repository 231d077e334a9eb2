import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three';
import { badArgument, checkOptions } from '../../core/checks/arguments.js';
import type { CollisionContext, CollisionProvider, Emitter } from '../../index.js';
import { Move } from './move.js';
import { Solid } from './solid.js';

/** Options for {@link MeshCollider}. */
export interface MeshColliderOptions {
  /** The `ParticleView`, if it is not at the scene's origin: particles are in its coordinates. */
  readonly view?: Object3D;
}

const toView = /* @__PURE__ */ new Matrix4();
const paths = /* @__PURE__ */ new Box3();
const pose = /* @__PURE__ */ new Matrix4();

/**
 * Lets particles hit every mesh in and under an object, on both sides of each triangle. Meshes may move, come and
 * go. One is hit if its `layers` share a bit with the `collision` module's `layerMask`, and an event's `collider`
 * is its `id`.
 *
 * @example
 * world.addCollisionProvider(new MeshCollider(level));
 */
export class MeshCollider implements CollisionProvider {
  readonly name = 'MeshCollider';
  readonly #root: Object3D;
  readonly #view: Object3D | undefined;
  readonly #solidsByMesh = new WeakMap<Mesh, Solid[]>();
  readonly #solids: Solid[] = [];
  readonly #near: Solid[] = [];
  readonly #move = new Move();
  #solidCount = 0;
  #time = Number.NaN;
  #firstEmitter: Emitter | undefined;
  /** Counts steps, and skips one when some went by unseen. */
  #step = 0;

  constructor(root: Object3D, options?: MeshColliderOptions) {
    if (!root?.isObject3D) throw badArgument('an Object3D', root, 'root');
    checkOptions(options, ['view']);
    if (options?.view !== undefined && !options.view?.isObject3D)
      throw badArgument('a ParticleView', options.view, 'options.view');
    this.#root = root;
    this.#view = options?.view;
    // Trees are built now, rather than in the frame of the first shot.
    this.#survey();
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'MeshCollider';
  }

  /** Called by the world. */
  collide(context: CollisionContext): void {
    const { time } = context.emitter.effect.world;
    // While an effect seeks, the world's time stands still.
    if (time !== this.#time || context.emitter === this.#firstEmitter) {
      this.#step += time - this.#time <= 2 * context.deltaTime && time > this.#time ? 1 : 2;
      this.#time = time;
      this.#firstEmitter = context.emitter;
      this.#survey();
    }

    measurePaths(context);
    const near = this.#near;
    let nearCount = 0;
    for (let i = 0; i < this.#solidCount; i++) {
      const solid = this.#solids[i];
      if (solid.mesh.layers.mask & context.layerMask && solid.bounds.intersectsBox(paths)) near[nearCount++] = solid;
    }
    if (nearCount === 0) return;
    for (let i = 0; i < context.count; i++) if (context.isAlive(i)) this.#move.run(context, i, near, nearCount);
  }

  #survey(): void {
    this.#root.updateWorldMatrix(true, true);
    this.#view?.updateWorldMatrix(true, false);
    if (this.#view) toView.copy(this.#view.matrixWorld).invert();
    else toView.identity();
    this.#solidCount = 0;
    this.#root.traverse(this.#visit);
    this.#solids.length = this.#solidCount;
  }

  readonly #visit = (object: Object3D): void => {
    const mesh = object as InstancedMesh;
    // Geometry that only a shader places, such as the particles' own, has no triangles to hit.
    if (!mesh.isMesh || 'isInstancedBufferGeometry' in mesh.geometry || 'isBatchedMesh' in mesh) return;
    if (!(mesh.geometry.attributes.position?.count >= 3)) return;
    const solids = this.#solidsByMesh.get(mesh) ?? [];
    this.#solidsByMesh.set(mesh, solids);
    for (let i = 0; i < (mesh.isInstancedMesh ? mesh.count : 1); i++) {
      if (mesh.isInstancedMesh) mesh.getMatrixAt(i, pose);
      else pose.identity();
      solids[i] ??= new Solid(mesh);
      if (solids[i].place(pose.premultiply(mesh.matrixWorld).premultiply(toView), this.#step))
        this.#solids[this.#solidCount++] = solids[i];
    }
  };
}

/** Sets `paths` around all that the particles can reach, also by sliding. A NaN is passed over. */
function measurePaths(context: CollisionContext): void {
  const { count, previousX, previousY, previousZ, positionX, positionY, positionZ, radius } = context;
  const { min, max } = paths.makeEmpty();
  for (let i = 0; i < count; i++) {
    const x = previousX[i];
    const y = previousY[i];
    const z = previousZ[i];
    const reach = radius[i] + Math.abs(positionX[i] - x) + Math.abs(positionY[i] - y) + Math.abs(positionZ[i] - z);
    if (Number.isNaN(reach)) continue;
    min.set(Math.min(min.x, x - reach), Math.min(min.y, y - reach), Math.min(min.z, z - reach));
    max.set(Math.max(max.x, x + reach), Math.max(max.y, y + reach), Math.max(max.z, z + reach));
  }
}
