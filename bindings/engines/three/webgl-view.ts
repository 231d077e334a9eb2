import { REVISION } from 'three';
import type { ParticleWorld } from '../../index.js';
import { checkRelease } from '../../render/engine-release.js';
import { type ParticleViewOptions, View } from './view.js';
import { createWebGLMaterial } from './webgl-material.js';

/**
 * Draws whatever a world holds, with `WebGLRenderer`. For `WebGPURenderer`, import it from `motes/three/webgpu`.
 *
 * @example
 * const view = new ParticleView(world);
 * scene.add(view);
 * view.attach(world.add(muzzleFlash), weapon, { offset: [0, 0.1, -0.8] });
 */
export class ParticleView extends View {
  constructor(world: ParticleWorld, options?: ParticleViewOptions) {
    checkRelease('motes/three', 'three.js', `r${REVISION}`, 'r160');
    super(world, options, { renderer: 'WebGLRenderer', createMaterial: createWebGLMaterial });
  }
}
