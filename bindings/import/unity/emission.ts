// When a system gives birth: the Main module's clock, and the Emission module.
import { extentOf } from '../../core/checks/curves.js';
import { MAX_BURSTS } from '../../core/checks/limits.js';
import type { BurstDefinition, Curve, Value } from '../../index.js';
import type { Source } from '../toolkit/source.js';
import { either, fitted, isRange, mapped, meanOf, notNegative, valueAt } from '../toolkit/values.js';
import { moduleOf, type Part, readSteady, type System } from './system.js';
import { itemsOf, readValue } from './values.js';

export interface Burst {
  readonly source: Source;
  readonly time: number;
  readonly count: Value;
  /** Those that fall within the duration. */
  readonly cycles: number;
  readonly interval: number;
  readonly probability: number;
}

export interface Emission {
  readonly rate: number | Curve;
  readonly rateOverDistance: number;
  readonly bursts: readonly Burst[];
}

/** A limit above this, on births that cannot be foreseen, was never meant to be reached. */
const MOST_RESERVED = 10_000;

/** Unity's own limit on a system is far above what one emitter can hold. */
const MOST_ALIVE = 4_000_000;

/** In seconds. A loop that is longer than this stands for one with no end. */
const LONGEST_PREWARM = 600;

export function readEmission({ source, duration }: System): Emission {
  const module = moduleOf(source, 'EmissionModule');
  if (!module) return { rate: 0, rateOverDistance: 0, bursts: [] };
  // Before 5.5 there was one rate, of either kind.
  const sole = module.has('rate') ? module.get('m_Type').number(0) : undefined;
  const [byTime, byDistance] = ['rateOverTime', 'rateOverDistance'].map((name, type) =>
    module.get(type === sole ? 'rate' : name),
  );
  const rate = notNegative(readValue(byTime, 0), byTime);
  if (isRange(rate)) byTime.approximate('the rate is the middle of its range.');
  return {
    rate: isRange(rate) ? fitted((t) => meanOf(valueAt(rate, t))) : (rate as number | Curve),
    rateOverDistance: Math.max(readSteady(byDistance, 0), 0),
    bursts: readBursts(module, duration).filter(({ cycles, count }) => cycles > 0 && extentOf(count)[1] > 0),
  };
}

function readBursts(module: Source, duration: number): Burst[] {
  const listed = itemsOf(module.get('m_Bursts'));
  const length = module.get('m_BurstCount').number(listed.length, 0, MAX_BURSTS);
  const burst = (source: Source, start: Source, count: Value, repeats = 1, interval = 1, probability = 1): Burst => {
    const time = start.number(0, 0);
    const cycles = Math.min(repeats || Number.POSITIVE_INFINITY, Math.ceil((duration - time) / interval - 1e-6));
    return { source, time, count: mapped(count, (n) => Math.max(Math.round(n), 0)), cycles, interval, probability };
  };
  const range = (low: Source, high: Source) => either([low.number(0), high.number(low.number(0))]);

  // Before 5.6 there were four, in numbered fields.
  if (!module.has('m_Bursts') && module.has('cnt0')) {
    return Array.from({ length: Math.min(length, 4) }, (_, i) =>
      burst(module.get(`time${i}`), module.get(`time${i}`), range(module.get(`cnt${i}`), module.get(`cntmax${i}`))),
    );
  }
  return listed
    .slice(0, length)
    .map((item) =>
      burst(
        item,
        item.get('time'),
        item.has('countCurve')
          ? readValue(item.get('countCurve'), 30)
          : range(item.get('minCount'), item.get('maxCount')),
        Math.round(item.get('cycleCount').number(1, 0, 2 ** 31)),
        Math.max(item.get('repeatInterval').number(0.01), 1e-4),
        item.get('probability').number(1, 0, 1),
      ),
    );
}

/** Whether everything is born as the loop starts. */
export function isAllAtStart({ rate, rateOverDistance, bursts }: Emission): boolean {
  return rate === 0 && rateOverDistance === 0 && bursts.every(({ time, cycles }) => time === 0 && cycles === 1);
}

export function schedule(system: System): Part {
  const { source, main, duration, lifetime, isChild } = system;
  const emission = readEmission(system);
  const loop = source.get('looping').boolean(true);
  if (source.get('ringBufferMode').number(0) !== 0)
    source.get('ringBufferMode').drop('particles die when their lifetime ends, rather than when they are replaced.');
  if (source.get('useUnscaledTime').boolean(false))
    source.get('useUnscaledTime').drop("every emitter follows the world's time.");
  if (source.get('stopAction').number(0) !== 0)
    source
      .get('stopAction')
      .drop('nothing happens when it ends. Add the effect with autoDispose, or watch effect.finished.');

  const limit = Math.round(main.get('maxNumParticles').number(1000, 0, 2 ** 32));
  const isForeseen = !isChild && emission.rateOverDistance === 0;
  const most = isForeseen ? mostAlive(system, emission, loop) : MOST_RESERVED + 1;
  const given = source.get('randomSeed').number(0, -(2 ** 32), 2 ** 32);
  const common: Part = {
    lifetime,
    timeScale: source.get(source.has('speed') ? 'speed' : 'simulationSpeed').number(1, 0),
    // A limit that is never reached would only reserve memory.
    capacity: Math.min(limit, MOST_ALIVE) < most ? Math.max(Math.min(limit, MOST_ALIVE), 1) : undefined,
    seed: source.get('autoRandomSeed').boolean(given === 0) ? undefined : given,
    ...(limit === 0 && { enabled: false }),
  };
  if (isChild) return common;

  const isWarm = loop && source.get('prewarm').boolean(false);
  return {
    ...common,
    duration,
    loop,
    delay: isWarm ? 0 : Math.max(readSteady(source.get('startDelay'), 0), 0),
    prewarm: isWarm ? Math.min(duration, LONGEST_PREWARM) : 0,
    rate: emission.rate,
    rateOverDistance: emission.rateOverDistance,
    bursts: emission.bursts.map(
      ({ time, count, cycles, interval, probability }): BurstDefinition => ({
        time: time || undefined,
        count,
        ...(cycles > 1 && { cycles, interval }),
        probability: probability < 1 ? probability : undefined,
      }),
    ),
  };
}

function mostAlive({ lifetime, duration }: System, { rate, bursts }: Emission, loop: boolean): number {
  const longest = lifetime === 'forever' ? 1e12 : extentOf(lifetime)[1];
  const span = loop ? longest : Math.min(longest, duration);
  const perLoop = bursts.reduce((sum, { count, cycles }) => sum + extentOf(count)[1] * cycles, 0);
  return extentOf(rate)[1] * span + perLoop * (loop ? Math.ceil(longest / duration) + 1 : 1);
}
