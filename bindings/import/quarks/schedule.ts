import { extentOf } from '../../core/checks/curves.js';
import type { BurstDefinition, Curve, EmitterDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { either, isCurved, isRange, meanOf, notNegative, valueAt } from '../toolkit/values.js';
import { readValue } from './generators.js';
import type { System } from './system.js';

/** Where three.quarks counts in frames, they are taken to be this long. */
export const FRAME = 1 / 60;

type Burst = Required<Pick<BurstDefinition, 'time' | 'count' | 'probability'>> & { readonly source: Source };

export interface Emission {
  readonly duration: number;
  readonly rate: Value;
  readonly rateOverDistance: Value;
  readonly bursts: readonly Burst[];
}

export function readEmission(ps: Source): Emission {
  const rateOf = (key: string) => notNegative(readValue(ps.get(key), 0), ps.get(key));
  let time = 0;
  const bursts = ps
    .get('emissionBursts')
    .optionalItems()
    .map((source) => {
      // They are saved, but every burst fires once.
      for (const key of ['cycle', 'cycleCount', 'interval']) source.get(key);
      // Each waits for those before it.
      time = Math.max(time, source.get('time').number());
      const [least, most] = extentOf(valueAt(readValue(source.get('count')), time)).map((count) => Math.max(count, 0));
      const count = either([least === most ? Math.ceil(least) : Math.floor(least) + 1, Math.ceil(most)]);
      return { time, count, probability: Math.min(source.get('probability').number(1, 0), 1), source };
    });
  return {
    duration: Math.max(ps.get('duration').number(1, 0), 1e-3),
    rate: rateOf('emissionOverTime'),
    rateOverDistance: rateOf('emissionOverDistance'),
    bursts: bursts.filter(({ count }) => count !== 0),
  };
}

export function schedule({ ps, delay }: System, emission: Emission): EmitterDefinition {
  const { duration } = emission;
  const loop = ps.get('looping').boolean(true);
  const prewarm = ps.get('prewarm').boolean(false) && loop ? duration : 0;
  if (ps.get('onlyUsedByOther').boolean(false)) return {};

  const meanRate = meanOf(emission.rate);
  if (isRange(emission.rate))
    ps.get('emissionOverTime').approximate(
      'three.quarks draws one rate for each copy of the effect, and Motes uses the mean.',
    );
  if (typeof emission.rateOverDistance !== 'number') ps.get('emissionOverDistance').approximate('Motes uses its mean.');
  const rate = isRange(emission.rate) ? meanRate : (emission.rate as number | Curve);
  const bursts = emission.bursts.flatMap(({ source, time, count, probability }): BurstDefinition[] => {
    if (time > duration + FRAME) {
      source.drop('it comes after the end of the duration, where Motes fires no burst.');
      return [];
    }
    if (loop && isRange(count))
      source.get('count').approximate('three.quarks draws the count once, and Motes draws it in each loop.');
    return [
      { time: Math.min(time, round(duration - 1e-4)), count, probability: probability < 1 ? probability : undefined },
    ];
  });
  const timing = { duration, loop, delay, prewarm, rate, rateOverDistance: meanOf(emission.rateOverDistance), bursts };
  if (delay > 0 && prewarm > 0) ps.get('prewarm').drop('Motes cannot prewarm an emitter that starts late.');
  if (delay > 0) timing.prewarm = 0;

  // three.quarks bears its first particle at once, and Motes after a whole interval.
  const lead = meanRate > 0 ? round(1 / meanRate) : 0;
  if (lead < 0.002) return timing;
  if (!loop) return { ...timing, bursts: [{ time: firstBirth(rate, duration), count: 1 }, ...bursts] };
  const followsLoop = ['startLife', 'startSpeed', 'startSize', 'startRotation', 'shape'].some((key) =>
    /PiecewiseBezier|"mode":[12]/.test(JSON.stringify(ps.get(key).value) ?? ''),
  );
  if (!isCurved(rate) && !followsLoop && delay === 0 && bursts.every(({ time = 0 }) => time + lead < duration)) {
    const later = bursts.map((burst) => ({ ...burst, time: round((burst.time ?? 0) + lead) }));
    return { ...timing, prewarm: round(prewarm + lead), bursts: later };
  }
  if (lead > 0.05 * meanOf(readValue(ps.get('startLife'))))
    ps.get('emissionOverTime').approximate(`each of its births comes about ${lead.toFixed(2)} s later.`);
  return timing;
}

function firstBirth(rate: number | Curve, duration: number): number {
  let time = 0;
  while (time < duration && valueAt(rate, (time + duration / 256) / duration) === 0) time += duration / 256;
  return round(Math.min(time, duration - 1e-4));
}
