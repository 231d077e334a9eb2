import type { ParticleWorld } from '../../index.js';
import { type ParticleViewOptions, View } from './view.js';
import { createWebGPUMaterial } from './webgpu-material.js';

/** Draws whatever a world holds, with `WebGPURenderer` on either of its back ends. It is used as `motes/three`'s is. */
export class ParticleView extends View {
  constructor(world: ParticleWorld, options?: ParticleViewOptions) {
    super(world, options, { renderer: 'WebGPURenderer', createMaterial: createWebGPUMaterial });
  }
}
