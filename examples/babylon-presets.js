import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { buildScenery } from './gallery/babylon-scenery.js';
import { createStage } from './gallery/babylon-stage.js';
import { playPresets } from './gallery/showroom.js';

const stage = createStage({ antialias: false, rightHanded: true });
const world = new ParticleWorld();
new ParticleView(world, stage.scene);
stage.play(playPresets(world, stage, buildScenery(stage)));
