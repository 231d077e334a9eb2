import { ParticleView } from 'motes/three/webgpu';
import { WebGPURenderer } from 'three/webgpu';
import { drawerOf, inThree } from './stage.js';

export const draw = drawerOf({
  async 'three.js on WebGPU'(world, canvas) {
    const renderer = new WebGPURenderer({ canvas, alpha: false });
    await renderer.init();
    if (!renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
    return inThree(world, renderer, ParticleView);
  },
});
