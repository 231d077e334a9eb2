// Plays a thinned-out copy of an effect, to learn where to point a camera and which moment shows it best.
import { Box3, Vector3 } from 'three';
import { type EffectDefinition, type EmitterDefinition, ParticleWorld } from '../../index.js';
import { keysOf, numbersIn } from '../fields/forms.js';
import { plugins } from '../model/document.js';
import { MOST_MODULES } from '../model/emitters.js';
import { planTimeline } from './timing.js';

const MOST_PARTICLES = 6000;
const MOMENTS = 12;
/** The share of strays that the box leaves out at each side. */
const STRAYS = 0.02;

export interface Survey {
  /** At its fullest. The caller disposes of it. */
  readonly world: ParticleWorld;
  /** Empty when nothing is ever born. */
  readonly box: Box3;
  readonly time: number;
}

export function survey(definition: EffectDefinition): Survey {
  const world = new ParticleWorld({ modules: plugins.peek(), onWarning() {} });
  const effect = world.add({ ...definition, emitters: definition.emitters.map(thinned) }, { seed: 0 });
  const length = Math.min(planTimeline(effect.emitters.map((emitter) => emitter.settings)).length, 10);
  let best = { area: 0, time: 0 };
  for (let moment = 1; moment <= MOMENTS; moment++) {
    // The moments crowd the start, where a flash has its short life.
    const until = length * (moment / MOMENTS) ** 2;
    while (effect.time < until - 1e-6) world.update(Math.min(until - effect.time, 0.25));
    const area = world.particleCount * Math.sqrt(until);
    if (area >= best.area) best = { area, time: until };
  }
  effect.seek(best.time);

  const box = new Box3();
  for (const emitter of effect.emitters) {
    const { count, positionSize } = emitter.instances();
    if (count === 0) continue;
    const sorted = [0, 1, 2, 3].map((part) =>
      Float32Array.from({ length: count }, (_, i) => positionSize[4 * i + part]).sort(),
    );
    const corner = (share: number) =>
      new Vector3(...sorted.slice(0, 3).map((values) => values[Math.round(share * (count - 1))]));
    const own = new Box3(corner(STRAYS), corner(1 - STRAYS)).expandByScalar(sorted[3][count >> 1] / 2);
    if (Number.isFinite(own.min.distanceTo(own.max))) box.union(own);
  }
  return { world, box, time: world.particleCount > 0 ? best.time : 0 };
}

/** Fewer, larger particles that cover as much. */
function thinned(emitter: EmitterDefinition): EmitterDefinition {
  const { rate = 0, bursts = [], lifetime = 1, modules = [], capacity = Infinity } = emitter;
  const streamed = Math.max(...numbersIn(rate)) * Math.max(1, ...numbersIn(lifetime));
  const share =
    MOST_PARTICLES /
    Math.min(
      bursts.reduce((sum, { count }) => sum + count, streamed),
      capacity,
    );
  if (share >= 1 || modules.length >= MOST_MODULES) return emitter;
  return {
    ...emitter,
    capacity: emitter.capacity && Math.ceil(capacity * share),
    rate: typeof rate === 'number' ? rate * share : keysOf(rate).map(([t, each]) => [t, each * share] as const),
    bursts: bursts.map((burst) => ({ ...burst, count: Math.ceil(burst.count * share) })),
    modules: [...modules, { type: 'sizeOverLife', curve: 1 / Math.sqrt(share) }],
  };
}
