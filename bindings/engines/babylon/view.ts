import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Node } from '@babylonjs/core/node.js';
import { Scene } from '@babylonjs/core/scene.js';
import { badArgument } from '../../core/checks/arguments.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import type { Effect, Emitter, ParticleWorld, Unsubscribe } from '../../index.js';
import { checkView, type ViewOptions } from '../../render/arguments.js';
import { Attachments, type AttachOptions } from '../../render/attachments.js';
import { type Draw, type Drawable, Viewpoint } from '../../render/draw.js';
import { DrawList } from '../../render/draw-list.js';
import { checkRelease } from '../../render/engine-release.js';
import type { Look } from '../../render/look.js';
import { MeshFeeds } from '../../render/mesh-feeds.js';
import { type MeshOptions, meshFinder } from '../../render/meshes.js';
import { supportChecker } from '../../render/support.js';
import { DrawMesh } from './draw-mesh.js';
import { Materials } from './materials.js';
import { isModel, ModelMesh } from './model-mesh.js';
import { findTarget, isVisible, poseOf, type Target, targetOf } from './poses.js';
import { placeViewpoint } from './sight.js';
import { surfaceOf } from './surface.js';
import { SceneSurroundings } from './surroundings.js';

/** Options for `ParticleView`. */
export type ParticleViewOptions = MeshOptions<Mesh> & ViewOptions<BaseTexture>;

/**
 * A node that draws whatever a world holds, with WebGL or WebGPU, in a left- or right-handed scene.
 *
 * It has a child mesh for each draw. Without a scene, it joins the one that was made last. It imports Babylon.js file
 * by file, and has its own WGSL, so WebGPU downloads no shader translator.
 *
 * - **Handedness.** Positions are used as they are in both kinds of scene, and textures are never mirrored.
 * - **Visibility.** After `setEnabled(false)` it does no drawing work.
 * - **Colour.** As with Babylon's own particles, colours are in gamma space, and image processing applies, in materials
 *   or as a post-process.
 * - **Textures.** Your own keep their `gammaSpace`, sampling, `uOffset`, `uScale` and the like, and can be replaced in
 *   the `textures` object at any time.
 * - **Depth.** Sprites test depth and do not write it, and cast no shadows. Set `useLogarithmicDepth` if your materials
 *   have it. With order-independent transparency, particles are drawn after all other transparent meshes.
 * - **Fog.** Alpha particles take on its colour, and the other blends fade out, unless `applyFog` is off.
 * - **Cameras.** Sorting is done for each camera as it renders. Mirrors, other render targets and frame graphs use the
 *   main camera's order. Nothing is culled in a scene with a mirror, a camera rig or a frame graph.
 * - **Picking and bounds.** Particles are not picked or serialised, and `getWorldExtends` passes over them. A selection
 *   octree does not hide them.
 * - **Frozen scenes.** When a draw is added or removed, a scene with frozen active meshes chooses them again, from the
 *   camera's view at that moment. Set `alwaysSelectAsActiveMesh` on meshes that must stay.
 * - **Disposal.** Disposing of it, its parent or its scene frees all that it made. The world, and textures that you
 *   supplied, stay yours.
 * - **A lost context.** It draws again once the engine has restored its WebGL context or WebGPU device.
 *
 * @example
 * const view = new ParticleView(world, scene);
 * view.attach(world.add(muzzleFlash), weapon, { offset: [0, 0.1, 0.8] });
 */
export class ParticleView extends TransformNode {
  /** The world that it draws. Its coordinates are the view's own, so moving the view moves every particle. */
  readonly world: ParticleWorld;
  /** As on a mesh. */
  renderingGroupId = 0;
  /** As on a mesh. */
  layerMask = 0x0fffffff;
  /** As on a mesh. */
  alphaIndex = Number.MAX_VALUE;
  /** As on a mesh. */
  applyFog = true;
  /** As on a material. Set it if the scene's other materials have it. */
  useLogarithmicDepth = false;
  readonly #options: ParticleViewOptions;
  readonly #materials: Materials;
  readonly #draws: DrawList;
  readonly #feeds: MeshFeeds;
  readonly #attachments: Attachments<Target>;
  readonly #observers: readonly { remove(): void }[];
  readonly #viewpoint = new Viewpoint();
  readonly #surroundings = new SceneSurroundings(this);
  /** Has `scene.whenReadyAsync` wait for the shaders of every effect in the world, even one that has yet to emit. */
  readonly #shaders = {
    isReady: () => {
      this.#draws.prime();
      return this.getChildMeshes(true).every((mesh) => mesh.isReady(true));
    },
  };
  #lastFrame = -1;
  #lostMesh = false;

  /** Joins the scene that was made last. */
  constructor(world: ParticleWorld, options?: ParticleViewOptions);
  constructor(world: ParticleWorld, scene?: Scene | null, options?: ParticleViewOptions);
  constructor(world: ParticleWorld, second?: Scene | ParticleViewOptions | null, third?: ParticleViewOptions) {
    const isScene = second instanceof Scene;
    const options = isScene ? third : (second ?? third);
    const scene = isScene ? second : EngineStore.LastCreatedScene;
    if (!scene || scene.isDisposed || (!isScene && second && third))
      throw badArgument('a Babylon.js Scene', second ?? scene, 'scene');
    const { Version } = scene.getEngine().constructor as unknown as { Version: string };
    checkRelease('motes/babylon', 'Babylon.js', Version, '8.0');
    checkView(world, options);
    const hasMesh = meshFinder(options, isModel, 'a Mesh with geometry');
    super('ParticleView', scene);
    this.world = world;
    this.doNotSerialize = true;
    this.#options = options ?? {};
    this.#materials = new Materials(scene, this.#options, this.#surroundings);
    this.#draws = new DrawList(world, (look, arrays) => this.#createDrawable(look, arrays), {
      batching: options?.batching,
      filter: options?.filter,
      hasMesh,
      inspect: supportChecker('Babylon.js', options?.onWarning),
    });
    this.#feeds = new MeshFeeds(world);
    this.#attachments = new Attachments(world, {
      find: findTarget,
      isVisible,
      poseOf: (target) => poseOf(target, this),
    });
    // Early releases of Babylon.js 8 have no such checks.
    scene.addIsReadyCheck?.(this.#shaders);
    this.#observers = [
      scene.onBeforeCameraRenderObservable.add((camera) => this.#refresh(camera)),
      // The scene's own render targets are drawn before any camera has its turn, and a frame graph gives no turns.
      scene.onBeforeRenderTargetsRenderObservable.add(() => {
        if (this.#lastFrame === scene.getFrameId()) return;
        if (scene.frameGraph) this.#refresh(scene.frameGraph.findMainCamera() ?? scene.cameras[0]);
        else if (scene.customRenderTargets.length > 0) this.#refresh(scene.activeCamera);
      }),
    ];
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'ParticleView';
  }

  /**
   * Keeps an effect at a node's pose, from now until `detach`, or until either is disposed of. Each `world.update`
   * reads the pose afresh, so move and animate the node first.
   *
   * The option `node` finds a descendant of that name, or else a bone of the model's skeleton.
   *
   * @param node - A mesh, a transform node, a camera or a bone.
   * @param options - An offset and a rotation, or an entry of an attachment file, which names a node or a bone in `node`.
   * @returns The effect.
   */
  attach(effect: Effect, node: Node | Bone, options?: AttachOptions): Effect {
    if (!(node instanceof Node)) throw badArgument('a Babylon.js Node', node, 'node');
    this.#attachments.attach(effect, targetOf(node), options);
    return effect;
  }

  /**
   * Makes a mesh, skinned or not, the shape of an emitter. Each `world.update` reads its vertices afresh.
   *
   * @returns A function that stops that, and leaves the shape as it last was.
   */
  emitFrom(emitter: Emitter, mesh: AbstractMesh): Unsubscribe {
    return this.#feeds.feed(emitter, surfaceOf(mesh, this));
  }

  /** Stops an effect following its node, and leaves it where it is. */
  detach(effect: Effect): void {
    this.#attachments.detach(effect);
  }

  /** Leaves the scene, and frees its buffers, its materials and the textures that it loaded. The world plays on. */
  override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
    for (const observer of this.#observers) observer.remove();
    this.getScene().removeIsReadyCheck?.(this.#shaders);
    this.#attachments.dispose();
    this.#feeds.dispose();
    this.#draws.dispose();
    this.#materials.dispose();
    super.dispose(doNotRecurse, disposeMaterialAndTextures);
  }

  /** Another view of the same world, with no attachments. */
  override clone(name: string, newParent: Node | null = this.parent, doNotCloneChildren = false): ParticleView {
    const view = new ParticleView(this.world, this.getScene(), this.#options);
    const { renderingGroupId, layerMask, alphaIndex, applyFog, useLogarithmicDepth, isVisible } = this;
    Object.assign(view, { renderingGroupId, layerMask, alphaIndex, applyFog, useLogarithmicDepth, isVisible });
    view.name = view.id = name;
    view.parent = newParent ?? this.parent;
    view.position.copyFrom(this.position);
    view.rotation.copyFrom(this.rotation);
    view.scaling.copyFrom(this.scaling);
    view.rotationQuaternion = this.rotationQuaternion?.clone() ?? null;
    for (const child of doNotCloneChildren ? [] : this.getChildren())
      if (!(child instanceof DrawMesh || child instanceof ModelMesh)) child.clone(`${name}.${child.name}`, view);
    return view;
  }

  override getClassName(): string {
    return 'ParticleView';
  }

  #refresh(camera: Camera | null): void {
    if (!camera || !this.isEnabled()) return;
    const scene = this.getScene();
    // WebGPU would make this camera's uploads before the last one's draws.
    if (this.#lastFrame === scene.getFrameId() && scene.getEngine().isWebGPU) scene.getEngine().flushFramebuffer();
    this.#lastFrame = scene.getFrameId();
    const hadDepth = this.#surroundings.depthMap !== undefined;
    this.#surroundings.findDepth(camera);
    // Soft looks have other shaders with a depth map than without.
    if (hadDepth !== (this.#surroundings.depthMap !== undefined)) this.#draws.release();
    this.#attachments.follow();
    placeViewpoint(this.#viewpoint, camera, this);
    this.#draws.refresh(this.#viewpoint);
    if (!this.#lostMesh) return;
    this.#lostMesh = false;
    this.#draws.release();
    this.#draws.refresh(this.#viewpoint);
  }

  #createDrawable(look: Look, arrays: StreamArrays): Drawable {
    if (look.kind === 'model')
      return this.#createModel(this.#options.meshes?.[look.shape.mesh as string] as Mesh, arrays);
    const [material, giveBack] = this.#materials.lend(look);
    const mesh = new DrawMesh(look, arrays, material, this);
    return {
      get oversize() {
        return material.oversize;
      },
      update: (draw) => {
        material.logarithmicDepth = this.useLogarithmicDepth;
        this.#show(mesh, draw);
      },
      dispose: () => {
        if (!mesh.isDisposed()) mesh.dispose();
        giveBack();
      },
    };
  }

  #createModel(model: Mesh, arrays: StreamArrays): Drawable {
    if (model.isDisposed()) return { update() {}, dispose() {} };
    const mesh = new ModelMesh(model, arrays, this);
    return {
      oversize: mesh.oversize,
      get castsShadow() {
        return mesh.castsShadow;
      },
      update: (draw) => this.#show(mesh, draw),
      dispose() {
        if (!mesh.isDisposed()) mesh.dispose();
      },
    };
  }

  #show(mesh: DrawMesh | ModelMesh, draw: Draw): void {
    // As when a game clears its level by disposing of all the scene's meshes.
    this.#lostMesh ||= mesh.isDisposed();
    if (this.#lostMesh) return;
    mesh.renderingGroupId = this.renderingGroupId;
    mesh.layerMask = this.layerMask;
    mesh.alphaIndex = this.alphaIndex;
    mesh.applyFog = this.applyFog;
    // Early releases of Babylon.js 8 give that only to meshes.
    mesh.isVisible = this.isVisible ?? true;
    mesh.show(draw, this.getWorldMatrix());
  }
}
