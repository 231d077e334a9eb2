import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { buildScenery } from './gallery/babylon-scenery.js';
import { createStage } from './gallery/babylon-stage.js';
import { playBattle } from './gallery/battlefield.js';

const stage = createStage({ antialias: false, rightHanded: true });
const { drawCallsCounter } = new SceneInstrumentation(stage.scene);
const world = new ParticleWorld();
new ParticleView(world, stage.scene);

playBattle(world, stage, buildScenery(stage), () => {
  stage.scene.render();
  return drawCallsCounter.current;
});
