import { Colliders } from 'motes/colliders';
import { holding, record } from '../modules/support.js';

/** Particles of this `radius` in the given `[position, velocity]` states, with colliders to fill in and a log of hits. */
export function arena(states, { radius = 0, settings, options, ...collision } = {}) {
  const modules = [{ type: 'collision', providers: true, ...collision }];
  const scene = holding(states, { size: 2 * radius, modules, ...settings }, options);
  return { ...scene, colliders: new Colliders(scene.world), hits: record(scene.emitter, 'collision') };
}
