// Shows one preset at a time, in any 3D engine.
import { explosion, fire, fireworks, fountain, rain, smoke, snow, sparks } from 'motes/presets';
import { showChoices, showStats } from './frame.js';

/** Each preset, where the camera stands, and the height that it looks at. */
const SHOTS = {
  fountain: [fountain, [0, 6, 19], 2.4],
  fire: [fire, [0, 1.8, 5.5], 1.3],
  smoke: [smoke, [0, 3.5, 12], 3.2],
  sparks: [sparks, [2, 2.5, 7.5], 1],
  explosion: [explosion, [0, 3, 15], 2.5],
  fireworks: [fireworks, [0, 8, 75], 23],
  rain: [rain, [0, 2.5, 11], 2.2],
  snow: [snow, [0, 2.5, 11], 2.4],
};

/** `lookFrom(position, target)` places the camera. */
export function playPresets(world, lookFrom) {
  let effect;
  showChoices(Object.keys(SHOTS), (name) => {
    const [definition, position, height] = SHOTS[name];
    lookFrom(position, [name === 'sparks' ? 2 : 0, height, 0]);
    effect?.dispose();
    effect = world.add(definition);
    if (name === 'explosion') effect.setPosition(0, 2, 0);
    effect.on('finished', () => effect.restart({ seed: effect.seed + 1 }));
  });
  showStats(world);
}
