import { extentOf } from '../../core/checks/curves.js';
import type { BurstDefinition, Curve, EmitterDefinition, Value } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { FRAME, lagged, MARGIN } from '../toolkit/stepping.js';
import { asLifetime, either, isCurved, isRange, meanOf, notNegative, valueAt } from '../toolkit/values.js';
import { framesUntil, streamOf } from './clock.js';
import { readValue } from './generators.js';
import type { System } from './system.js';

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

/** A burst's particles all die in one frame, which has to be the same frame. */
export function readLifetime(ps: Source, { rate }: Emission): Value {
  const lifetime = asLifetime(readValue(ps.get('startLife')));
  if (typeof lifetime !== 'number' || lifetime < FRAME || rate !== 0) return lifetime;
  const end = framesUntil(lifetime) * FRAME;
  return round(clamp(lifetime, end - FRAME + 2 * MARGIN, end - 2 * MARGIN));
}

export function schedule({ ps, delay }: System, emission: Emission): EmitterDefinition {
  const { duration } = emission;
  const loop = ps.get('looping').boolean(true);
  const prewarm = ps.get('prewarm').boolean(false) && loop ? round(Math.ceil(duration * 60) * FRAME) : 0;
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
    // It waits for a frame to start.
    const start = time > 0 ? framesUntil(time) * FRAME + MARGIN : 0;
    return [
      {
        time: round(Math.min(start, Math.max(duration - MARGIN, 0))),
        count,
        probability: probability < 1 ? probability : undefined,
      },
    ];
  });
  const timing = { duration, loop, delay, prewarm, rate, rateOverDistance: meanOf(emission.rateOverDistance), bursts };
  if (delay > 0 && prewarm > 0) ps.get('prewarm').drop('Motes cannot prewarm an emitter that starts late.');
  if (delay > 0) timing.prewarm = 0;
  if (meanRate <= 0) return timing;

  // three.quarks bears its first particle within a frame, and Motes after a whole interval.
  const frames = framesUntil(duration * (1 + Number.EPSILON));
  const stream = streamOf(meanRate, loop ? Math.max(frames, 120) : frames);
  const wait = (isCurved(rate) ? FRAME : stream.wait) + MARGIN;
  const interval = 1 / meanRate;
  if (!loop) {
    const later = postponed(timing, wait) ?? timing;
    if (interval < 0.002) return later;
    const isEven = !isCurved(rate) && bursts.every(({ time = 0 }) => time < duration - FRAME);
    const [least, most] = [stream.count - 0.99, stream.count - 0.01].map((births) => births * interval);
    const first = { time: firstBirth(rate, duration), count: 1 };
    const end = isEven ? clamp(duration, least, Math.max(most, duration - FRAME)) : duration;
    return { ...later, duration: round(end), bursts: [first, ...later.bursts] };
  }
  const followsLoop = ['startLife', 'startSpeed', 'startSize', 'startRotation', 'shape'].some((key) =>
    /PiecewiseBezier|"mode":[12]/.test(JSON.stringify(ps.get(key).value) ?? ''),
  );
  const lead = interval - wait;
  // Starting values are read at the moment of birth, so only the rate waits.
  if (followsLoop && prewarm > 0 && lead < FRAME)
    return { ...timing, rate: lagged(rate, wait / duration) as number | Curve };
  const moved = lead < FRAME || !(isCurved(rate) || followsLoop) ? postponed(timing, -lead) : undefined;
  if (!moved && lead > 0.05 * meanOf(readValue(ps.get('startLife'))))
    ps.get('emissionOverTime').approximate(`each of its births comes about ${lead.toFixed(2)} s later.`);
  return moved ?? timing;
}

type Timing = Required<Pick<EmitterDefinition, 'duration' | 'delay' | 'prewarm' | 'bursts'>>;

/** Starts the loop later, or sooner, with each burst at its old moment. Undefined if one would then fall outside it. */
function postponed<Given extends Timing>(timing: Given, seconds: number): Given | undefined {
  const bursts = timing.bursts.map((burst) => ({ ...burst, time: round((burst.time ?? 0) - seconds) }));
  if (bursts.some(({ time }) => time < 0 || time >= timing.duration)) return undefined;
  const start = round(timing.delay - timing.prewarm + seconds);
  return { ...timing, delay: Math.max(start, 0), prewarm: Math.max(-start, 0), bursts };
}

function firstBirth(rate: number | Curve, duration: number): number {
  let time = 0;
  while (time < duration && valueAt(rate, (time + duration / 256) / duration) === 0) time += duration / 256;
  return round(Math.min(time, duration - MARGIN));
}
