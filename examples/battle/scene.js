// The battle, in Motes: about 1,500 small effects in a level of 300 boxes.
import { Colliders } from 'motes/colliders';
import { KINDS } from './kinds.js';
import { BOXES, startScript } from './script.js';

/**
 * @param {import('motes').ParticleWorld} world
 * @param {Record<import('./script.js').Kind, import('motes').EffectDefinition>} kinds
 * @returns {(time: number) => void} The game's part of a frame. Call it before `world.update`.
 */
export function startBattle(world, kinds = KINDS) {
  const level = new Colliders(world);
  for (const box of BOXES) level.box(box);
  return startScript((kind, x, y, z) => world.add(kinds[kind], { position: [x, y, z], autoDispose: true }));
}
