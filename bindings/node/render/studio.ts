import { Canvas } from '../../engines/raster/canvas.js';
import { coarsenessFor, drawCoarsely } from '../../engines/raster/overdraw.js';
import type { Picture } from '../../engines/raster/picture.js';
import { drawEmitter } from '../../engines/raster/rasteriser.js';
import { type CastRay, drawOutlines, drawSolids } from '../../engines/raster/scenery.js';
import type { Sprites } from '../../engines/raster/texture.js';
import type { Camera } from '../../framing/camera.js';
import { MotesError } from '../../index.js';
import { breakable } from '../process/interruption.js';
import type { Simulation } from '../scene/simulation.js';
import type { Shoot } from './options.js';

/** Draws the frames of one simulation, from a camera that stands still. */
export class Studio {
  readonly #canvas: Canvas;
  /** The background with the level on it, which is the same in every frame. */
  #backdrop: Float32Array | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly shoot: Shoot,
    private readonly camera: Camera,
    private readonly sprites: readonly Sprites[],
  ) {
    this.#canvas = new Canvas(shoot.view.width, shoot.view.height);
  }

  /** @param onProgress - Hears the share of the picture that is done. */
  takePicture(onProgress: (share: number) => void): Picture {
    return breakable(() => {
      const { emitters } = this.simulation.effect;
      const levelShare = this.simulation.level && !this.#backdrop ? 0.5 : 0;
      this.#drawBackdrop((share) => onProgress(levelShare * share));
      this.#canvas.bodyDepths = undefined;
      const orderOf = (index: number) => emitters[index].settings.render.order;
      for (const [drawn, index] of [...emitters.keys()].sort((a, b) => orderOf(a) - orderOf(b)).entries())
        this.#drawEmitter(index, (share) =>
          onProgress(levelShare + ((1 - levelShare) * (drawn + share)) / emitters.length),
        );
      return this.#canvas.toPicture();
    });
  }

  #drawBackdrop(onProgress: (share: number) => void): void {
    const { level, effect } = this.simulation;
    const canvas = this.#canvas;
    if (this.#backdrop) {
      canvas.pixels.set(this.#backdrop);
      return;
    }
    canvas.clear(this.shoot.background);
    if (!level) return;
    const cast: CastRay = (origin, direction) => level.colliders.raycast(origin, direction);
    if (effect.dimensions === 2 && this.camera.flatness && this.camera.axes.forward[2] === 1)
      drawOutlines(canvas, this.camera, cast);
    else drawSolids(canvas, this.camera, cast, onProgress);
    this.#backdrop = canvas.pixels.slice();
  }

  #drawEmitter(index: number, onProgress: (share: number) => void): void {
    const { effect, scene } = this.simulation;
    const emitter = effect.emitters[index];
    const { blend, mode } = emitter.settings.render;
    const draw = (canvas: Canvas, camera: Camera) =>
      drawEmitter(canvas, camera, emitter, this.sprites[index], onProgress);
    const coarseness =
      mode === 'ribbon' || mode === 'none' ? 1 : coarsenessFor(emitter.instances(), this.#canvas, this.camera);
    if (coarseness === 1) {
      draw(this.#canvas, this.camera);
      return;
    }
    const reason = `its sprites cover the picture so many times over that they are drawn ${coarseness} times coarser. Smaller sprites, or fewer, are drawn in full.`;
    scene.onWarning(new MotesError('approximated', reason, { path: `emitters[${index}]` }));
    drawCoarsely(this.#canvas, this.camera, blend, coarseness, draw);
  }
}
