import { REVISION } from 'three';
import type { ParticleWorld } from '../../index.js';
import { checkRelease } from '../../render/engine-release.js';
import { type ParticleViewOptions, View } from './view.js';
import { createWebGPUMaterial } from './webgpu-material.js';

/** Draws whatever a world holds, with `WebGPURenderer` on either of its back ends. It is used as `motes/three`'s is. */
export class ParticleView extends View {
  constructor(world: ParticleWorld, options?: ParticleViewOptions) {
    checkRelease('motes/three/webgpu', 'three.js', `r${REVISION}`, 'r181');
    super(world, options, { renderer: 'WebGPURenderer', createMaterial: createWebGPUMaterial });
  }
}
