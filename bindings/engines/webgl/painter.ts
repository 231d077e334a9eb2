import type { StreamArrays } from '../../core/memory/streams.js';
import type { Emitter, Matrix, ParticleWorld } from '../../index.js';
import { suppliedMaterial, type ViewOptions } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Drawable } from '../../render/draw.js';
import { DrawList, type DrawListOptions } from '../../render/draw-list.js';
import type { Look } from '../../render/look.js';
import { onScreen } from '../../render/shape.js';
import { supportChecker } from '../../render/support.js';
import { Camera } from './camera.js';
import { Material } from './material.js';
import { Mesh } from './mesh.js';
import { GlTextures, type TextureSource } from './textures.js';

/** Some of a world's effects, and the camera that they are seen through. */
export interface Layer {
  readonly draws: DrawList;
  readonly camera: Camera;
}

/** Draws layers into a context, with materials and textures that they share. It leaves the GL state changed. */
export class Painter {
  /** The most texture units that it has bound. */
  unitsInUse = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #options: ViewOptions<TextureSource>;
  readonly #textures: GlTextures;
  readonly #materials = new Cache<Material>((material) => material.dispose());
  readonly #layers = new Set<Layer>();
  readonly #inspect: Record<'screen' | 'space', (emitter: Emitter) => void>;
  /** What the present layer has to draw. It never shrinks, so that a steady frame allocates nothing. */
  readonly #queue: (Mesh | undefined)[] = [];
  #queued = 0;

  /** @param onLoad - Called when an image has arrived, or has failed to. */
  constructor(gl: WebGL2RenderingContext, options: ViewOptions<TextureSource>, onLoad?: () => void) {
    this.#gl = gl;
    this.#options = options;
    this.#textures = new GlTextures(gl, options, onLoad);
    this.#inspect = {
      screen: supportChecker('motes/webgl in 2D', options.onWarning),
      space: supportChecker('motes/webgl', options.onWarning),
    };
    gl.canvas.addEventListener('webglcontextlost', this.#unload);
  }

  addLayer(world: ParticleWorld, isScreen: boolean, filter: DrawListOptions['filter']): Layer {
    const camera = new Camera(isScreen);
    const draws = new DrawList(world, (look, arrays) => this.#createDrawable(look, arrays, camera), {
      batching: this.#options.batching,
      filter,
      followsAspect: isScreen,
      hasMesh: () => false,
      inspect: this.#inspect[isScreen ? 'screen' : 'space'],
    });
    const layer = { draws, camera };
    this.#layers.add(layer);
    return layer;
  }

  removeLayer(layer: Layer): void {
    layer.draws.dispose();
    this.#layers.delete(layer);
  }

  /** Fills the buffers. `draw` must follow. */
  prepare({ draws, camera }: Layer, projection: Matrix, view: Matrix): void {
    this.#queued = 0;
    camera.set(projection, view);
    draws.refresh(camera.viewpoint);
  }

  draw({ camera }: Layer): void {
    const gl = this.#gl;
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.CULL_FACE);
    if (camera.viewpoint.hasDepth) gl.enable(gl.DEPTH_TEST);
    else gl.disable(gl.DEPTH_TEST);
    for (let i = 0; i < this.#queued; i++) {
      this.#queue[i]?.draw(camera);
      this.#queue[i] = undefined;
    }
  }

  dispose(): void {
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#unload);
    for (const layer of this.#layers) this.removeLayer(layer);
    this.#unload();
    this.#textures.named.dispose();
  }

  /** The next draw makes anew whatever it needs. */
  readonly #unload = (): void => {
    for (const { draws } of this.#layers) draws.release();
    this.#materials.clear();
    this.#textures.unload();
  };

  #createDrawable(asked: Look, arrays: StreamArrays, camera: Camera): Drawable {
    const isScreen = !camera.viewpoint.hasDepth;
    const look = isScreen ? onScreen(asked) : asked;
    const key = `${isScreen} ${look.key}`;
    const material = this.#materials.acquire(
      key,
      () => new Material(this.#gl, look, isScreen, this.#textures, suppliedMaterial(this.#options, look, 'glsl')),
    );
    this.unitsInUse = Math.max(this.unitsInUse, material.slots.length);
    const mesh = new Mesh(this.#gl, look, arrays, material);
    return {
      get oversize() {
        return material.program.oversize();
      },
      update: (draw) => {
        if (draw.count === 0) return;
        mesh.upload(draw, camera);
        let at = this.#queued++;
        for (; !isScreen && at > 0 && (this.#queue[at - 1] as Mesh).depth < mesh.depth; at--)
          this.#queue[at] = this.#queue[at - 1];
        this.#queue[at] = mesh;
      },
      dispose: () => {
        mesh.dispose();
        this.#materials.release(key);
      },
    };
  }
}
