import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three/webgpu';
import { WebGPURenderer } from 'three/webgpu';
import { showPresets } from './gallery/three-showroom.js';
import { createStage } from './gallery/three-stage.js';

const stage = createStage(new WebGPURenderer({ antialias: true }));
const world = new ParticleWorld();
stage.scene.add(new ParticleView(world));
showPresets(stage, world);
stage.play((elapsed) => world.update(elapsed));
