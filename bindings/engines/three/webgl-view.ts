import { REVISION } from 'three';
import type { ParticleWorld } from '../../index.js';
import { checkRelease } from '../../render/engine-release.js';
import { type ParticleViewOptions, View } from './view.js';
import { createWebGLMaterial } from './webgl-material.js';

/**
 * Draws whatever a world holds, with `WebGLRenderer`. For `WebGPURenderer`, import it from `motes/three/webgpu`.
 *
 * - **Visibility.** `visible`, `layers` and `renderOrder` apply to all its particles. A hidden view does no drawing
 *   work.
 * - **Colour.** Particle colours and loaded images are sRGB. Tone mapping and the output colour space apply. As with
 *   built-in materials, `WebGLRenderer` blends on the canvas in sRGB, and `WebGPURenderer` in linear light.
 * - **Textures.** Your own keep their `colorSpace`, `offset` and `repeat`, and can be replaced in the `textures` object
 *   at any time.
 * - **Fog.** Alpha particles take on its colour, and the other blends fade out.
 * - **Cameras.** Culling and sorting are done for each camera as it renders. A render that is nested in another, as a
 *   mirror's is, has buffers of its own. Nothing is culled for an `ArrayCamera`, as in WebXR.
 * - **Picking and bounds.** `Raycaster`, `Box3.setFromObject` and `GLTFExporter` pass over particles.
 * - **A lost context.** It draws again once the context is restored, or with the new renderer that a lost WebGPU device
 *   needs.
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
