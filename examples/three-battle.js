import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { FIELD } from './battle/script.js';
import { playBattle } from './gallery/battlefield.js';
import { createBloomingRenderer } from './gallery/three-bloom.js';
import { buildScenery } from './gallery/three-scenery.js';
import { createStage } from './gallery/three-stage.js';

const renderer = createBloomingRenderer();
renderer.info.autoReset = false; // So that it counts the calls of every pass.
const stage = createStage(renderer);
const world = new ParticleWorld();
stage.scene.add(new ParticleView(world));

playBattle(world, stage, buildScenery(renderer, stage.scene, 0.7 * FIELD), () => {
  renderer.info.reset();
  renderer.render(stage.scene, stage.camera);
  return renderer.info.render.calls;
});
