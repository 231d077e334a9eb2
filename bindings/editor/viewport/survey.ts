// Plays a thinned-out copy of an effect, to learn where to point a camera and which moment shows it best.
import { Box3, Vector3 } from 'three';
import { boundsOf, reachOf } from '../../framing/reach.js';
import { sampleEffect } from '../../framing/sample.js';
import { type EffectDefinition, type EmitterDefinition, ParticleWorld } from '../../index.js';
import { bestMomentSync } from '../../timing/best-moment.js';
import { keysOf, numbersIn } from '../fields/forms.js';
import { plugins } from '../model/document.js';
import { MOST_MODULES } from '../model/emitters.js';

const MOST_PARTICLES = 6000;
const MOST_SAMPLES = 2000;

export interface Survey {
  /** At its best. The caller disposes of it. */
  readonly world: ParticleWorld;
  /** Empty when nothing is ever born. */
  readonly box: Box3;
  readonly time: number;
}

export function survey(definition: EffectDefinition): Survey {
  const world = new ParticleWorld({ modules: plugins.peek(), onWarning() {} });
  const effect = world.add({ ...definition, emitters: definition.emitters.map(thinned) }, { seed: 0 });
  const time = bestMomentSync(effect, 1 / 60, (until) => {
    while (effect.time < until - 1e-6) world.update(Math.min(until - effect.time, 0.25));
  });
  effect.seek(time);

  const samples = sampleEffect(effect, MOST_SAMPLES);
  if (samples.flat().length === 0) return { world, box: new Box3(), time: 0 };
  const { min, max } = boundsOf(reachOf(samples));
  return { world, box: new Box3(new Vector3(...min), new Vector3(...max)), time };
}

/** Fewer, larger particles that cover as much. */
function thinned(emitter: EmitterDefinition): EmitterDefinition {
  const { rate = 0, bursts = [], lifetime = 1, modules = [], capacity = Infinity } = emitter;
  const streamed = Math.max(...numbersIn(rate)) * Math.max(1, ...numbersIn(lifetime));
  const share =
    MOST_PARTICLES /
    Math.min(
      bursts.reduce((sum, { count }) => sum + Math.max(...numbersIn(count)), streamed),
      capacity,
    );
  if (typeof rate === 'object' && 'param' in rate) return emitter;
  if (share >= 1 || modules.length >= MOST_MODULES) return emitter;
  return {
    ...emitter,
    capacity: emitter.capacity && Math.ceil(capacity * share),
    rate: typeof rate === 'number' ? rate * share : keysOf(rate).map(([t, each]) => [t, each * share] as const),
    bursts: bursts.map((burst) => ({ ...burst, count: Math.ceil(Math.max(...numbersIn(burst.count)) * share) })),
    modules: [...modules, { type: 'sizeOverLife', curve: 1 / Math.sqrt(share) }],
  };
}
