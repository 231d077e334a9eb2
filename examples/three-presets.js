import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { WebGLRenderer } from 'three';
import { showPresets } from './gallery/three-showroom.js';
import { createStage } from './gallery/three-stage.js';

const stage = createStage(new WebGLRenderer({ antialias: true }));
const world = new ParticleWorld();
stage.scene.add(new ParticleView(world));
showPresets(stage, world);
stage.play((elapsed) => world.update(elapsed));
