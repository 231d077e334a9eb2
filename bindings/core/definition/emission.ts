// An emitter's schedule, in the form that its clock follows.
import { extentOf, keysOf, sampleCurve } from '../checks/curves.js';
import type { Curve } from '../checks/types.js';
import { TABLE_CELLS } from '../memory/generated/layout.js';
import { constantOf } from '../modules/parameters.js';
import type { CheckedEmitter } from './types.js';

/** Moments closer than this are equal. */
export const INSTANT = 1e-9;

type Burst = CheckedEmitter['bursts'][number];

/** Where two-point Gauss quadrature samples: exact for cubics, and never on a key. */
const GAUSS = 0.5 / Math.sqrt(3);

export function cyclesInLoop({ time, interval, cycles }: Burst, duration: number): number {
  const fitting = Math.max(0, Math.ceil((duration - INSTANT - time) / interval));
  return cycles === 'forever' ? fitting : Math.min(cycles, fitting);
}

/** In one firing. */
export function mostBirths({ count }: Burst): number {
  return typeof count === 'number' ? count : extentOf(count)[1];
}

/** A loop cut into stretches of steady rate, as (end time, rate) pairs. Each has the curve's exact total. */
export function rateStretches({ rate, duration }: Pick<CheckedEmitter, 'rate' | 'duration'>): Float64Array {
  const constant = constantOf(rate);
  if (constant !== undefined || typeof rate === 'number') return Float64Array.of(duration, constant as number);
  if (stretched.get(rate)?.at(-2) !== duration) stretched.set(rate, stretchCurve(rate, duration));
  return stretched.get(rate) as Float64Array;
}

/** Checked curves never change, and an edit of a parent or a child asks for these again. */
const stretched = /* @__PURE__ */ new WeakMap<Curve, Float64Array>();

function stretchCurve(rate: Curve, duration: number): Float64Array {
  const grid = Array.from({ length: TABLE_CELLS + 1 }, (_, cell) => cell / TABLE_CELLS);
  const cuts = [...new Set([...grid, ...keysOf(rate).map(([t]) => t)])].sort((a, b) => a - b);
  return Float64Array.from(
    cuts.slice(1).flatMap((end, i) => {
      const at = (share: number) => sampleCurve(rate, cuts[i] + (end - cuts[i]) * share);
      return [end * duration, (at(0.5 - GAUSS) + at(0.5 + GAUSS)) / 2];
    }),
  );
}

/** The loop time from which no birth is scheduled. */
export function lastBirth(emitter: CheckedEmitter, stretches: Float64Array): number {
  let last = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < stretches.length; i += 2) if (stretches[i + 1] > 0) last = stretches[i] - INSTANT;
  if (emitter.rateOverDistance > 0) last = emitter.duration - INSTANT;
  for (const burst of emitter.bursts) {
    const cycles = cyclesInLoop(burst, emitter.duration);
    if (cycles === 0 || mostBirths(burst) === 0 || burst.probability === 0) continue;
    last = Math.max(last, Math.min(burst.time + (cycles - 1) * burst.interval + 2 * INSTANT, emitter.duration));
  }
  return emitter.loop && Number.isFinite(last) ? Number.POSITIVE_INFINITY : last;
}

export function longestLife({ lifetime }: CheckedEmitter): number {
  return lifetime === 'forever' ? Number.POSITIVE_INFINITY : extentOf(lifetime)[1];
}

/** The most births that rate and bursts can make within any `seconds`. */
export function scheduledBirths(emitter: CheckedEmitter, seconds: number, stretches = rateStretches(emitter)): number {
  const { duration, loop, rateScale = 1 } = emitter;
  const wholeLoops = loop ? Math.floor(seconds / duration) : 0;
  const rest = Number.isFinite(wholeLoops) && loop ? seconds - wholeLoops * duration : seconds;

  let births = 0;
  const peak = extentOf(emitter.rate)[1];
  if (peak > 0) {
    let perLoop = 0;
    for (let i = 0; i < stretches.length; i += 2)
      perLoop += (stretches[i] - (i > 0 ? stretches[i - 2] : 0)) * stretches[i + 1];
    births += Math.ceil(rateScale * ((perLoop > 0 ? wholeLoops * perLoop : 0) + Math.min(peak * rest, perLoop))) + 1;
  }
  for (const burst of emitter.bursts) {
    const cycles = cyclesInLoop(burst, duration);
    // Across a loop's end, two cycles can be closer than the interval.
    const partial = Math.min(cycles, Math.floor(rest / burst.interval) + (loop ? 2 : 1));
    if (cycles > 0 && mostBirths(burst) > 0)
      births += Math.ceil(rateScale * mostBirths(burst)) * (wholeLoops * cycles + partial);
  }
  return births;
}
