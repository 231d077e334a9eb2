// A user's project. Each engine draws one red particle in the middle of a canvas.
import { ParticleWorld } from 'motes';
import { drawInBabylon } from './babylon.js';
import { drawInPixi } from './pixi.js';
import { drawInThree } from './three.js';

globalThis.pictures = Promise.all(
  [drawInThree, drawInBabylon, drawInPixi].map((draw) => {
    const world = new ParticleWorld();
    world.add({ emitters: [{ bursts: [{ count: 1 }], color: '#ff0000', size: 48 }] });
    world.update(1 / 60);
    return draw(world, Object.assign(document.createElement('canvas'), { width: 64, height: 64 }));
  }),
);
