import type { Bounds, Renderer, Texture } from 'pixi.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import type { ParticleWorld, Unsubscribe } from '../../index.js';
import { suppliedMaterial, type ViewOptions } from '../../render/arguments.js';
import { type Drawable, Viewpoint } from '../../render/draw.js';
import { DrawList } from '../../render/draw-list.js';
import type { Look } from '../../render/look.js';
import { onScreen } from '../../render/shape.js';
import { supportChecker } from '../../render/support.js';
import { Textures } from '../../render/textures.js';
import { DrawMesh } from './draw-mesh.js';
import { needsOwnArrays, RenderContainer } from './release.js';
import { placeEye, placePlanes } from './sight.js';
import { textureLoader } from './textures.js';

/** A view's one child: it holds a mesh for each draw, and answers for their bounds. */
export class Drawing extends RenderContainer {
  readonly #textures: Textures<Texture>;
  readonly #options: ViewOptions<Texture>;
  readonly #draws: DrawList;
  readonly #subscriptions: readonly Unsubscribe[];
  readonly #viewpoint = new Viewpoint();
  /** Whether the meshes may lack particles: the world has moved on since they were filled, or some were culled. */
  #stale = true;
  #drawsSoFar = 0;
  #needsOwnArrays = false;

  constructor(world: ParticleWorld, options: ViewOptions<Texture>) {
    super({ label: 'Motes', sortableChildren: true, eventMode: 'none' });
    this.allowChildren = true;
    this.addBounds = (bounds) => this.#measure(bounds);
    this.#options = options;
    this.#textures = new Textures(textureLoader, options);
    this.#draws = new DrawList(world, (look, arrays) => this.#createDrawable(look, arrays), {
      batching: options?.batching,
      filter: options?.filter,
      hasMesh: () => false,
      followsAspect: true,
      inspect: supportChecker('PixiJS', options.onWarning),
    });
    const touch = () => {
      this.#stale = true;
      this.onViewUpdate();
    };
    this.#subscriptions = [world.on('beforeUpdate', touch), world.on('add', touch), world.on('dispose', touch)];
    this.#viewpoint.setback = 1e6;
    this.#viewpoint.hasDepth = false;
  }

  /** Fills the meshes for a render that is starting. */
  prepare(renderer: Renderer): void {
    if (this.#needsOwnArrays !== needsOwnArrays(renderer)) {
      this.#needsOwnArrays = !this.#needsOwnArrays;
      this.#draws.release();
    }
    placeEye(this.#viewpoint, renderer, this);
    const isLimited = placePlanes(this.#viewpoint, renderer, this);
    this.#refresh();
    this.#stale = isLimited;
  }

  override destroy(): void {
    if (this.destroyed) return;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#draws.dispose();
    this.#textures.dispose();
    super.destroy();
  }

  #refresh(): void {
    this.#drawsSoFar = 0;
    this.#draws.refresh(this.#viewpoint);
    this.#stale = false;
    this.onViewUpdate();
  }

  /** Only when something asks, such as a filter or the culler. */
  #measure(bounds: Bounds): void {
    this.#viewpoint.clearPlanes();
    if (this.#stale) this.#refresh();
    for (let i = 0; i < this.children.length; i++) (this.children[i] as DrawMesh).addTo(bounds);
  }

  #createDrawable(asked: Look, arrays: StreamArrays): Drawable {
    const look = onScreen(asked);
    const textures = this.#textures.acquire(look.textures);
    const material = suppliedMaterial(this.#options, look);
    const mesh = this.addChild(new DrawMesh(look, arrays, textures, material, this.#needsOwnArrays));
    return {
      get oversize() {
        return mesh.oversize;
      },
      update: (draw) => {
        mesh.zIndex = this.#drawsSoFar++;
        mesh.show(draw);
      },
      dispose: () => {
        mesh.destroy();
        this.#textures.release(textures);
      },
    };
  }
}
