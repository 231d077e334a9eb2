import { type AddOptions, type EffectDefinition, ParticleWorld } from '../../index.js';

const SECONDS = 3;
const STEPS = 20;
const known = /* @__PURE__ */ new WeakMap<EffectDefinition, number>();

/** How far from its origin an effect draws in its first seconds. A trial finds that, once for each definition. */
export function reachOf(definition: EffectDefinition, options: AddOptions): number {
  let reach = known.get(definition) ?? 0;
  if (reach > 0) return reach;
  const world = new ParticleWorld({ onWarning() {} });
  const effect = world.add(definition, { ...options, autoDispose: false });
  for (let step = 0; step < STEPS; step++) {
    world.step(SECONDS / STEPS);
    const { min, max } = effect.bounds();
    reach = Math.max(reach, ...[-min[0], -min[1], max[0], max[1]].filter(Number.isFinite));
  }
  world.dispose();
  known.set(definition, reach || 1);
  return reach || 1;
}
