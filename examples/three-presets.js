import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { playPresets } from './gallery/showroom.js';
import { createBloomingRenderer } from './gallery/three-bloom.js';
import { buildScenery } from './gallery/three-scenery.js';
import { createStage } from './gallery/three-stage.js';

const renderer = createBloomingRenderer();
const stage = createStage(renderer);
const world = new ParticleWorld();
stage.scene.add(new ParticleView(world));
stage.play(playPresets(world, stage, buildScenery(renderer, stage.scene, 10)));
