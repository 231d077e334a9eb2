import { Container, type DestroyOptions, Matrix, type Renderer, type Texture } from 'pixi.js';
import { badArgument } from '../../core/checks/arguments.js';
import { type Effect, MotesError, type ParticleWorld } from '../../index.js';
import { checkView, type ViewOptions } from '../../render/arguments.js';
import { Attachments, type AttachOptions } from '../../render/attachments.js';
import { Drawing } from './drawing.js';
import { checkPixi, RendererType } from './release.js';

/** Options for `ParticleView`. */
export type ParticleViewOptions = ViewOptions<Texture>;

/**
 * A container that draws whatever a world holds, with WebGL or WebGPU. A unit is a pixel, and y runs down.
 *
 * It has one child of its own, which must stay. It is drawn in its place among its siblings.
 *
 * - **Sprites.** Every sprite lies in the screen, so `"billboard"` and `"flat"` are the same, and in local space both
 *   turn with the effect. With `sort: "depth"`, greater z is in front.
 * - **Alpha, tint and blend.** Its own and its parents' apply. Emitters with the `"alpha"` blend take its `blendMode`.
 * - **Masks and filters.** They work as on any container, as do render textures and `cacheAsTexture`. Inside a filter
 *   or a cache, blends see only what is in there with them.
 * - **Textures.** A name is looked for in `textures`, then in `Assets`, and is last loaded as a URL, so load an atlas
 *   before adding the effect. Entries of `textures` can be replaced at any time. Frames may be trimmed and rotated, and
 *   a `textureSheet` divides the untrimmed frame. A sprite is centred on its particle, whatever the frame's anchor.
 *   Alpha may be straight or premultiplied, as the source's `alphaMode` says.
 * - **Bounds.** They hold every sprite at any rotation. Particles take no pointer events.
 * - **Visibility.** A hidden view does no drawing work.
 * - **Disposal.** Its shaders stay in PixiJS's cache, and your textures stay yours.
 * - **A lost context.** It draws again once PixiJS has restored its WebGL context or WebGPU device.
 *
 * @example
 * const view = new ParticleView(world);
 * app.stage.addChild(view);
 * view.attach(world.add(exhaust), ship, { offset: [-24, 0] });
 */
export class ParticleView extends Container {
  /** The world that it draws. Its coordinates are the view's own, so moving the view moves every particle. */
  readonly world: ParticleWorld;
  readonly #drawing: Drawing;
  readonly #attachments: Attachments<Container>;
  readonly #toView = new Matrix();
  readonly #toStage = new Matrix();
  readonly #pose = new Float64Array(16);
  /** The top of the view's tree when a pose was last read. */
  #root: Container | undefined;

  constructor(world: ParticleWorld, options?: ParticleViewOptions) {
    checkPixi();
    checkView(world, options);
    super({ label: 'ParticleView' });
    this.world = world;
    this.#attachments = new Attachments(world, { find: findNode, isVisible, poseOf: (node) => this.#poseOf(node) });
    this.#drawing = this.addChild(new Drawing(world, options ?? {}));
    this.#drawing.onRender = (renderer) => this.#prepare(renderer);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'ParticleView';
  }

  /**
   * Keeps an effect at a container's pose, from now until `detach`, or until either is disposed of. Each
   * `world.update` reads the pose afresh, so move the container first.
   *
   * @param options - An offset and a rotation, or an entry of an attachment file, whose `node` is a label.
   * @returns The effect.
   */
  attach(effect: Effect, container: Container, options?: AttachOptions): Effect {
    if (!(container instanceof Container)) throw badArgument('a PixiJS Container', container, 'container');
    this.#attachments.attach(effect, container, options);
    return effect;
  }

  /** Stops an effect following its container, and leaves it where it is. */
  detach(effect: Effect): void {
    this.#attachments.detach(effect);
  }

  /** Leaves the stage, and frees its buffers and the textures that it loaded. The world plays on. */
  override destroy(options?: DestroyOptions): void {
    this.#attachments.dispose();
    this.#drawing.destroy();
    super.destroy(options);
  }

  /** `destroy()`, by the name that it has in the other engines. */
  dispose(): void {
    this.destroy();
  }

  #prepare(renderer: Renderer): void {
    if (!(renderer.type & RendererType.BOTH))
      throw new MotesError('unsupported-engine', 'a ParticleView needs the WebGL or WebGPU renderer of PixiJS.');
    let root: Container = this;
    for (let node: Container | null = this; node; node = node.parent) {
      // PixiJS calls onRender for hidden containers too.
      if (!node.visible || node.culled) return;
      root = node;
    }
    // To draw a branch alone, PixiJS cuts it from its parent, and poses read then would be wrong.
    if (root === this.#root) this.#attachments.follow();
    this.#drawing.prepare(renderer);
  }

  #poseOf(node: Container): Float64Array | undefined {
    if (node.destroyed) return undefined;
    for (this.#root = this; this.#root.parent; ) this.#root = this.#root.parent;
    const toView = this.getGlobalTransform(this.#toView, false);
    // A view that is scaled to nothing has no coordinates of its own.
    if (toView.a * toView.d === toView.b * toView.c) toView.identity();
    const { a, b, c, d, tx, ty } = toView.invert().append(node.getGlobalTransform(this.#toStage, false));
    const pose = this.#pose;
    pose[0] = a;
    pose[1] = b;
    pose[4] = c;
    pose[5] = d;
    pose[10] = Math.sqrt(Math.abs(a * d - b * c));
    pose[12] = tx;
    pose[13] = ty;
    pose[15] = 1;
    return pose;
  }
}

function isVisible(node: Container): boolean {
  return node.visible && node.renderable && (!node.parent || isVisible(node.parent));
}

function findNode(root: Container, label: string): Container | undefined {
  return root.label === label ? root : (root.getChildByLabel(label, true) ?? undefined);
}
