import { badArgument, checkOptions } from '../../core/checks/arguments.js';
import { type Matrix, MotesError, type ParticleWorld } from '../../index.js';
import { checkView, type ViewOptions } from '../../render/arguments.js';
import { IDENTITY } from './camera.js';
import { type Layer, Painter } from './painter.js';
import { SavedState } from './saved-state.js';
import type { TextureSource } from './textures.js';

/** Options for `ParticleView`. */
export interface ParticleViewOptions extends ViewOptions<TextureSource> {
  /** With 2, it draws as on a page: y runs down, there is no depth, and sprites take their images' shapes. 3 by default. */
  readonly dimensions?: 2 | 3;
}

/**
 * Draws whatever a world holds into your own WebGL 2 context.
 *
 * Matrices may be either-handed, and particles are tested with your depth function. A texture is an image, canvas,
 * `ImageBitmap` or `ImageData`, or a `WebGLTexture` with premultiplied alpha and its top row first, which is taken to
 * be square. Colours come out as sRGB with premultiplied alpha.
 *
 * @example
 * const view = new ParticleView(world, gl);
 * view.draw(camera.projectionMatrix, camera.viewMatrix); // in each frame, after all that is solid
 */
export class ParticleView {
  /** The world that it draws. */
  readonly world: ParticleWorld;
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: Painter;
  readonly #state: SavedState;
  #layer: Layer | undefined;

  constructor(world: ParticleWorld, gl: WebGL2RenderingContext, options?: ParticleViewOptions) {
    checkOptions(options, ['dimensions', 'textures', 'materials', 'batching', 'filter', 'onWarning']);
    const { dimensions = 3, ...shared } = options ?? {};
    checkView(world, shared);
    if (dimensions !== 2 && dimensions !== 3) throw badArgument('2 or 3', dimensions, 'options.dimensions');
    if (typeof gl?.createVertexArray !== 'function') throw badArgument('a WebGL 2 context', gl, 'gl');
    this.world = world;
    this.#gl = gl;
    this.#state = new SavedState(gl);
    this.#painter = new Painter(gl, shared);
    this.#layer = this.#painter.addLayer(world, dimensions === 2, shared.filter);
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'ParticleView';
  }

  /**
   * Draws into the bound framebuffer and viewport, and leaves the GL state as it found it. While the context is lost,
   * it does nothing.
   *
   * @param projection - From view space to clip space, column-major.
   * @param view - From the particle world's coordinates to view space. By default, they are the same.
   */
  draw(projection: Matrix, view: Matrix = IDENTITY): void {
    const layer = this.#layer;
    if (!layer) throw new MotesError('disposed', 'this view has been disposed.');
    checkMatrix(projection, 'projection');
    checkMatrix(view, 'view');
    if (this.#gl.isContextLost()) return;
    this.#state.save();
    try {
      this.#painter.prepare(layer, projection, view);
      this.#state.saveUnits(this.#painter.unitsInUse);
      this.#painter.draw(layer);
    } finally {
      this.#state.restore();
    }
  }

  /** Frees its buffers, its programs and the textures that it uploaded. The world plays on. */
  dispose(): void {
    this.#layer = undefined;
    this.#painter.dispose();
  }
}

function checkMatrix(matrix: Matrix, name: string): void {
  let isValid = matrix?.length === 16;
  for (let i = 0; isValid && i < 16; i++) isValid = Number.isFinite(matrix[i]);
  if (!isValid) throw badArgument('16 finite numbers, column-major', matrix, name);
}
