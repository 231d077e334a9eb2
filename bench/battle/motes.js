import { ParticleWorld } from 'motes';
import { startBattle } from '../../examples/battle/scene.js';
import { CAMERA } from '../../examples/battle/script.js';
import { Stage } from '../game/stage.js';

/** @returns {import('./play.js').Battle} */
export function create() {
  const stage = new Stage(new ParticleWorld());
  stage.aim(CAMERA);
  stage.everyFrame(startBattle(stage.world));
  return {
    frame: () => stage.frame(),
    count: () => ({ effects: stage.world.effects.length, particles: stage.world.particleCount }),
  };
}
