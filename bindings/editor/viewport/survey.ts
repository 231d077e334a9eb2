// Plays a thinned-out copy of an effect, to learn where to point a camera and which moment shows it best.
import { Box3, Vector3 } from 'three';
import { boundsOf, reachOf } from '../../framing/reach.js';
import { sampleEffect } from '../../framing/sample.js';
import { type EffectDefinition, type EmitterDefinition, ParticleWorld } from '../../index.js';
import { bestMomentSync } from '../../timing/best-moment.js';
import { keysOf, numbersIn } from '../fields/forms.js';
import { mapBindings, paramsOf, valueOfBinding } from '../model/bindings.js';
import { plugins } from '../model/document.js';
import { MOST_MODULES } from '../model/emitters.js';
import { type Flight, poseAt } from './flight.js';

const MOST_PARTICLES = 6000;
const MOST_SAMPLES = 2000;

export interface Survey {
  /** At its best. The caller disposes of it. */
  readonly world: ParticleWorld;
  /** Empty when nothing is ever born. */
  readonly box: Box3;
  readonly time: number;
}

export function survey(definition: EffectDefinition, flight?: Flight): Survey {
  const world = new ParticleWorld({ modules: plugins.peek(), onWarning() {} });
  const emitters = definition.emitters.map((emitter) => thinned(emitter, definition));
  const effect = world.add({ ...definition, emitters }, { seed: 0 });
  function playTo(until: number, longestStep: number) {
    while (effect.time < until - 1e-6) {
      const step = Math.min(until - effect.time, longestStep);
      if (flight) effect.setTransform(poseAt(flight, effect.time + step).elements);
      world.update(step);
    }
  }
  const best = bestMomentSync(effect, 1 / 60, (until) => playTo(until, flight ? 1 / 30 : 0.25));
  // What only movement brings out has no best moment of its own.
  const time = flight && !effect.finished ? Math.max(best, flight.lap / 2) : best;
  if (flight) effect.teleport(poseAt(flight, 0).elements);
  effect.seek(flight ? 0 : time);
  playTo(time, 1 / 60);

  const samples = sampleEffect(effect, MOST_SAMPLES);
  if (samples.flat().length === 0) return { world, box: new Box3(), time: 0 };
  const { min, max } = boundsOf(reachOf(samples));
  return { world, box: new Box3(new Vector3(...min), new Vector3(...max)), time };
}

/** Fewer, larger particles that cover as much. */
function thinned(emitter: EmitterDefinition, effect: EffectDefinition): EmitterDefinition {
  const { bursts = [], modules = [], capacity = Infinity } = emitter;
  const { rate, lifetime } = mapBindings({ rate: emitter.rate ?? 0, lifetime: emitter.lifetime ?? 1 }, (binding) =>
    valueOfBinding(binding, paramsOf(effect)),
  );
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
