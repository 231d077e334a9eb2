import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { galaxy } from 'motes/presets';
import { createStage } from './gallery/babylon-stage.js';
import { showStats } from './gallery/frame.js';

const stage = createStage({ antialias: false, background: '#000000ff' });
stage.lookFrom([0, 3900, -5400], [0, -450, 0]);

const world = new ParticleWorld();
world.add(galaxy);
new ParticleView(world, stage.scene);
stage.play((elapsed) => world.update(elapsed));
showStats(world);
