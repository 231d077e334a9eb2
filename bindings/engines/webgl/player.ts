import { type AddOptions, type Effect, type EffectDefinition, type MotesError, ParticleWorld } from '../../index.js';
import type { CustomMaterial } from '../../render/custom-material.js';
import { FrameDemand } from '../../render/frame-demand.js';
import { IDENTITY } from './camera.js';
import { type Layer, Painter } from './painter.js';
import { fitPixels, sizeOf } from './surface.js';
import type { TextureSource } from './textures.js';

/** Where an effect's own coordinates lie on the canvas: their origin, and the CSS pixels to one of their units. */
export interface Frame {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** A three-dimensional effect is seen from a little above, so that what lies flat shows. */
const TILT = 0.25;
/** How deep the picture is, in CSS pixels, before and behind an effect's origin. */
const DEPTH = 10_000;

/** A canvas with its world and its frame loop, which runs only while something plays. */
export class Player {
  /** Each `play` adds to these. */
  readonly options = {
    textures: {} as Record<string, TextureSource>,
    materials: {} as Record<string, CustomMaterial>,
    onWarning: (warning: MotesError) => this.onWarning(warning),
  };
  onWarning: (warning: MotesError) => void = console.warn;
  readonly world = new ParticleWorld({ onWarning: this.options.onWarning });
  /** The effects that end when the visitor asks for reduced motion. */
  readonly optional = new WeakSet<Effect>();
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #isOverlay: boolean;
  readonly #painter: Painter;
  readonly #demand = new FrameDemand(this.world, () => this.#request());
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  /** Effects in the canvas's own coordinates share a layer, and so their draws. */
  readonly #page: Layer;
  readonly #framed = new Map<Effect, Frame & { readonly layer: Layer }>();
  readonly #projection = Array.from(IDENTITY);
  #isRequested = false;
  #lastTime = 0;

  constructor(gl: WebGL2RenderingContext, isOverlay: boolean) {
    const request = () => this.#request();
    this.canvas = gl.canvas as HTMLCanvasElement;
    this.#gl = gl;
    this.#isOverlay = isOverlay;
    this.#painter = new Painter(gl, this.options, request);
    this.#page = this.#painter.addLayer(this.world, true, (effect) => !this.#framed.has(effect));
    this.world.on('dispose', (effect) => {
      const framed = this.#framed.get(effect);
      if (framed) this.#painter.removeLayer(framed.layer);
      this.#framed.delete(effect);
    });
    // A browser restores a context only when its loss is refused.
    this.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    this.canvas.addEventListener('webglcontextrestored', request);
    new ResizeObserver(request).observe(this.canvas);
  }

  add(definition: EffectDefinition, options: AddOptions, frame?: Frame): Effect {
    const effect = this.world.add(definition, options);
    if (!frame) return effect;
    const layer = this.#painter.addLayer(this.world, effect.dimensions === 2, (other) => other === effect);
    this.#framed.set(effect, { ...frame, layer });
    return effect;
  }

  #request(): void {
    if (!this.#isRequested) requestAnimationFrame(this.#frame);
    this.#isRequested = true;
  }

  readonly #frame = (time: number): void => {
    const { world, canvas } = this;
    this.#isRequested = false;
    if (!world.disposed) {
      if (this.#reducedMotion.matches) for (const effect of world.effects) if (this.optional.has(effect)) quell(effect);
      const elapsed = Math.max(time - this.#lastTime, 0) / 1000;
      this.#lastTime = time;
      this.#demand.update(elapsed);
    }
    if (this.#isOverlay && world.particleCount === 0 && world.effects.every(({ finished }) => finished)) {
      // The context and its programs are kept for the next effect, but not a screenful of pixels.
      canvas.remove();
      canvas.width = canvas.height = 1;
      return;
    }
    if (this.#isOverlay && !canvas.isConnected) document.documentElement.append(canvas);
    if (!this.#gl.isContextLost()) this.#draw();
  };

  #draw(): void {
    const gl = this.#gl;
    fitPixels(this.canvas);
    const [width, height] = sizeOf(this.canvas);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (this.world.disposed) return;
    for (const [{ dimensions }, frame] of this.#framed) this.#drawLayer(frame.layer, frame, dimensions, width, height);
    this.#drawLayer(this.#page, PAGE, 2, width, height);
  }

  #drawLayer(layer: Layer, { x, y, scale }: Frame, dimensions: 2 | 3, width: number, height: number): void {
    const projection = this.#projection;
    projection[0] = (2 * scale) / width;
    projection[5] = ((dimensions === 2 ? -2 : 2) * scale) / height;
    projection[10] = -scale / DEPTH;
    projection[12] = (2 * x) / width - 1;
    projection[13] = 1 - (2 * y) / height;
    if (dimensions === 3) TILTED[14] = -DEPTH / scale;
    projection[14] = dimensions === 3 ? -1 : 0;
    this.#painter.prepare(layer, projection, dimensions === 2 ? IDENTITY : TILTED);
    this.#painter.draw(layer);
  }
}

const PAGE: Frame = { x: 0, y: 0, scale: 1 };
const [COS, SIN] = [Math.cos(TILT), Math.sin(TILT)];
const TILTED = [1, 0, 0, 0, 0, COS, SIN, 0, 0, -SIN, COS, 0, 0, 0, 0, 1];

/** It finishes at its next step, with nothing shown. */
function quell(effect: Effect): void {
  if (effect.finished) return;
  effect.stop();
  effect.clear();
}
