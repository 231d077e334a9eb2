import { ParticleWorld } from 'motes';
import { galaxy } from 'motes/presets';
import { ParticleView } from 'motes/three';
import { WebGLRenderer } from 'three';
import { showStats } from './gallery/frame.js';
import { createStage } from './gallery/three-stage.js';

const stage = createStage(new WebGLRenderer());
stage.lookFrom([0, 3900, 5400], [0, -450, 0]);

const world = new ParticleWorld();
world.add(galaxy);
stage.scene.add(new ParticleView(world));
stage.play((elapsed) => world.update(elapsed));
showStats(world);
