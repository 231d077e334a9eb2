import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { createStage } from './gallery/babylon-stage.js';
import { playPresets } from './gallery/showroom.js';

const stage = createStage();
stage.addGrid(10, -0.01, '#1a202c');

const world = new ParticleWorld();
new ParticleView(world, stage.scene);
// The scene is left-handed, so the camera stands on the other side.
playPresets(world, ([x, y, z], target) => stage.lookFrom([x, y, -z], target));
stage.play((elapsed) => world.update(elapsed));
