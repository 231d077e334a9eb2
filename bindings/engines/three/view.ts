import {
  type Camera,
  Group,
  Matrix4,
  type Mesh,
  type Object3D,
  PropertyBinding,
  type Scene,
  type ShaderMaterial,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { badArgument } from '../../core/checks/arguments.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import { type Effect, type Emitter, MotesError, type ParticleWorld, type Unsubscribe } from '../../index.js';
import { checkView, type ViewOptions } from '../../render/arguments.js';
import { Attachments, type AttachOptions } from '../../render/attachments.js';
import { type Drawable, Viewpoint } from '../../render/draw.js';
import { DrawList } from '../../render/draw-list.js';
import type { Look } from '../../render/look.js';
import { MeshFeeds } from '../../render/mesh-feeds.js';
import { type MeshOptions, meshFinder } from '../../render/meshes.js';
import { followSurroundings } from '../../render/shaders/program.js';
import { supportChecker } from '../../render/support.js';
import type { Backend } from './material.js';
import { Materials } from './materials.js';
import { isModel, type Model, ModelMesh } from './model-mesh.js';
import { type Pass, Passes } from './passes.js';
import { placeViewpoint } from './sight.js';
import { surfaceOf } from './surface.js';
import { SceneSurroundings } from './surroundings.js';

/** Options for `ParticleView`. */
export type ParticleViewOptions = MeshOptions<Model> & ViewOptions<Texture>;

const matrix = /* @__PURE__ */ new Matrix4();

/** All of a `ParticleView` but its shaders. */
export abstract class View extends Group {
  /** The world that it draws. Its coordinates are the view's own, so moving the view moves every particle. */
  readonly world: ParticleWorld;
  /**
   * The depth of the scene's solid objects from the main camera, for `render.softness`. It cannot be the depth texture
   * of the target that the particles are drawn to.
   */
  depthTexture: Texture | null = null;
  readonly #surroundings = new SceneSurroundings();
  readonly #options: ParticleViewOptions;
  readonly #renderer: Backend['renderer'];
  readonly #materials: Materials;
  readonly #feeds: MeshFeeds;
  readonly #attachments: Attachments<Object3D>;
  readonly #viewpoint = new Viewpoint();
  readonly #unsubscribe: Unsubscribe;
  readonly #passes: Passes;

  protected constructor(world: ParticleWorld, options: ParticleViewOptions | undefined, backend: Backend) {
    checkView(world, options);
    const hasMesh = meshFinder(options, isModel, 'a Mesh, or { geometry, material }');
    super();
    this.name = 'ParticleView';
    this.world = world;
    this.#options = options ?? {};
    this.#renderer = backend.renderer;
    this.#materials = new Materials(backend, this.#options, this.#surroundings.depth);
    const { batching, filter, onWarning } = this.#options;
    const shared = { batching, filter, hasMesh, inspect: supportChecker('three.js', onWarning) };
    this.#passes = new Passes(
      (pass) =>
        new DrawList(world, (look, arrays) => this.#createDrawable(pass, look, arrays), {
          ...shared,
          copies: pass.level > 0,
        }),
      (pass, camera) => this.#refresh(pass, camera),
    );
    this.#feeds = new MeshFeeds(world);
    this.#attachments = new Attachments(world, { find: findNode, isVisible, poseOf: (node) => this.#poseOf(node) });
    this.#unsubscribe = world.on('beforeUpdate', () => this.#passes.endRenders());
    this.#passes.layers = this.layers;
    this.add(this.#passes);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'ParticleView';
  }

  /**
   * Keeps an effect at an object's pose, from now until `detach` or its disposal. Each `world.update` reads the
   * pose afresh, so move and animate the object first.
   *
   * @param options - An offset and a rotation, or an entry of an attachment file, which names a node in `object`.
   * @returns The effect.
   */
  override attach(effect: Effect, object: Object3D, options?: AttachOptions): Effect;
  /** As on any `Object3D`: adds a child, keeping its world transform. */
  override attach(object: Object3D): this;
  override attach(subject: Effect | Object3D, object?: Object3D, options?: AttachOptions): Effect | this {
    if ((subject as Object3D)?.isObject3D && object === undefined) return super.attach(subject as Object3D);
    if (!object?.isObject3D) throw badArgument('an Object3D', object, 'object');
    this.#attachments.attach(subject as Effect, object, options);
    return subject as Effect;
  }

  /**
   * Makes a mesh, skinned or not, the shape of an emitter. Each `world.update` reads its vertices afresh.
   *
   * @returns A function that stops that, and leaves the shape as it last was.
   */
  emitFrom(emitter: Emitter, mesh: Mesh): Unsubscribe {
    return this.#feeds.feed(
      emitter,
      surfaceOf(mesh, (node) => this.#poseOf(node)),
    );
  }

  /** Stops an effect following its object, and leaves it where it is. */
  detach(effect: Effect): void {
    this.#attachments.detach(effect);
  }

  /** Leaves the scene, and frees its buffers, its materials and the textures that it loaded. The world plays on. */
  override dispose(): void {
    this.removeFromParent();
    this.#unsubscribe();
    this.#attachments.dispose();
    this.#feeds.dispose();
    this.#passes.disposeOfDraws();
    this.#materials.dispose();
    // Older releases of three.js have none.
    super.dispose?.();
  }

  /** Another view of the same world, with no attachments. */
  override clone(recursive = true): this {
    const Class = this.constructor as new (world: ParticleWorld, options: ParticleViewOptions) => this;
    const view = new Class(this.world, this.#options).copy(this, false);
    view.depthTexture = this.depthTexture;
    if (recursive) for (const child of this.children) if (child !== this.#passes) view.add(child.clone());
    return view;
  }

  #poseOf(node: Object3D): number[] {
    node.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    return matrix.copy(this.matrixWorld).invert().multiply(node.matrixWorld).elements;
  }

  #refresh({ draws, level }: Pass, camera: Camera): void {
    if (level === 0) this.#takeUpDepth();
    this.#surroundings.lightsAreStale = true;
    this.#attachments.follow();
    placeViewpoint(this.#viewpoint, camera, this.matrixWorld);
    draws.refresh(this.#viewpoint);
    if (this.#renderer === 'WebGPURenderer') draws.prime();
  }

  /** Soft looks have other shaders with a depth texture than without. */
  #takeUpDepth(): void {
    const { depthTexture } = this;
    const { map } = this.#surroundings.depth;
    if (depthTexture === map.value) return;
    if (depthTexture && !depthTexture.isTexture)
      throw badArgument('a DepthTexture or null', depthTexture, 'depthTexture');
    if (!depthTexture !== !map.value) this.#passes.release();
    map.value = depthTexture as Texture;
  }

  #surround({ level }: Pass, { shading }: Look, renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const surroundings = this.#surroundings;
    surroundings.lookThrough(camera, this.matrixWorld);
    surroundings.hasDepth = Boolean(this.depthTexture) && level === 0;
    if (surroundings.hasDepth && shading.softness > 0) surroundings.readDepth(renderer, camera);
    if (shading.lit) surroundings.readLights(scene, camera);
  }

  #createDrawable(pass: Pass, look: Look, arrays: StreamArrays): Drawable {
    if (look.kind === 'model')
      return this.#createModel(pass, this.#options.meshes?.[look.shape.mesh as string] as Model, arrays);
    const [mesh, giveBack, program] = this.#materials.lend(look);
    mesh.load(look, arrays);
    mesh.layers = this.layers;
    const follows = program.settings.some(({ follow }) => follow);
    mesh.onBeforeRender = (renderer, scene, camera) => {
      this.#checkRenderer(renderer);
      this.#materials.checkLanguage(look, renderer);
      if (!follows) return;
      this.#surround(pass, look, renderer, scene, camera);
      followSurroundings(program, this.#surroundings);
      (mesh.material as ShaderMaterial).uniformsNeedUpdate = true;
    };
    this.#passes.join(pass, mesh);
    // WebGPURenderer compiles only what it is about to draw, so at first a mesh is drawn even if it is empty.
    let isUnseen = this.#renderer === 'WebGPURenderer';
    mesh.visible = isUnseen;
    return {
      get oversize() {
        return program.oversize();
      },
      update: (draw) => {
        mesh.renderOrder = this.renderOrder;
        mesh.show(draw, this.matrixWorld);
        mesh.visible ||= isUnseen;
        isUnseen = false;
      },
      dispose: () => {
        this.#passes.leave(pass, mesh);
        mesh.unload();
        giveBack();
      },
    };
  }

  #createModel(pass: Pass, model: Model, arrays: StreamArrays): Drawable {
    const mesh = new ModelMesh(model, arrays);
    mesh.layers = this.layers;
    this.#passes.join(pass, mesh);
    return {
      oversize: mesh.oversize,
      get castsShadow() {
        return model.castShadow ?? true;
      },
      update: (draw) => {
        mesh.renderOrder = this.renderOrder;
        mesh.show(draw, this.matrixWorld);
      },
      dispose: () => {
        this.#passes.leave(pass, mesh);
        mesh.dispose();
      },
    };
  }

  #checkRenderer(renderer: object): void {
    const isWebGL = 'isWebGLRenderer' in renderer;
    if (isWebGL === (this.#renderer === 'WebGLRenderer')) return;
    const entry = isWebGL ? 'motes/three' : 'motes/three/webgpu';
    throw new MotesError(
      'unsupported-engine',
      `this ParticleView is for ${this.#renderer}. Import it from "${entry}".`,
    );
  }
}

function isVisible(node: Object3D): boolean {
  return node.visible && (!node.parent || isVisible(node.parent));
}

/** GLTFLoader rewrites names such as "hand.R", and an attachment file may hold either spelling. */
function findNode(root: Object3D, name: string): Object3D | undefined {
  return root.getObjectByName(name) ?? root.getObjectByName(PropertyBinding.sanitizeNodeName(String(name)));
}
