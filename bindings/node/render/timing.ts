// When an effect is worth looking at.

import { extentOf } from '../../core/checks/curves.js';
import { type Sample, sampleEffect } from '../../framing/sample.js';
import { dot, moved, scaled, type Triple } from '../../framing/vectors.js';
import type { Effect, EmitterSettings } from '../../index.js';
import type { Simulation } from '../scene/simulation.js';

/** A stretch of an effect's time, in seconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** No moment is chosen later than this, however slow the effect. */
const LATEST = 30;
const MOMENTS_TRIED = 40;

/** A one-shot's whole life, or one turn of a loop that has reached its steady state. */
export function naturalSpan(effect: Effect): Span & { readonly loops: boolean; readonly steady: boolean } {
  const all = effect.emitters
    .map(({ settings }) => settings)
    .filter(({ enabled, timeScale }) => enabled && timeScale > 0);
  const longest = (of: (emitter: EmitterSettings) => number, among = all) =>
    Math.min(Math.max(0, ...among.map(of)), LATEST);
  const looping = all.filter(({ loop }) => loop);
  const settled = longest((emitter) => {
    const emitting = emitter.loop ? 0 : emissionEnd(emitter);
    return (emitter.delay + emitting - emitter.prewarm) / emitter.timeScale + lineage(emitter, all);
  });
  if (looping.length === 0) return { start: 0, end: settled, loops: false, steady: false };
  const steady = looping.every(({ bursts, rate }) => bursts.length === 0 && typeof rate === 'number');
  return {
    start: settled,
    end: settled + longest(({ duration, timeScale }) => duration / timeScale, looping),
    loops: true,
    steady,
  };
}

/** A loop in its steady state, or a one-shot at its fullest. It uses up the simulation. */
export async function bestMoment(simulation: Simulation): Promise<number> {
  const { effect } = simulation;
  const { dt } = simulation.scene;
  const span = naturalSpan(effect);
  const first = Math.max(Math.ceil(span.start / dt), 1);
  const last = Math.ceil(span.end / dt) + 1;
  if (span.steady || last === first) return first * dt;
  let best = { time: first * dt, score: 0 };
  for (let step = first; step <= last; step += Math.ceil((last - first) / MOMENTS_TRIED)) {
    await simulation.advanceTo(step * dt);
    const score = sampleEffect(effect, 1000).reduce((sum, samples) => sum + fullness(samples), 0);
    if (score > best.score) best = { time: step * dt, score };
  }
  return best.time;
}

/** How much there is to see, times how far it has spread: a burst has all its particles at once, but in a heap. */
function fullness(samples: readonly Sample[]): number {
  const total = samples.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) return 0;
  const centre = scaled(
    samples.reduce<Triple>((sum, { position, weight }) => moved(sum, position, weight), [0, 0, 0]),
    1 / total,
  );
  let ink = 0;
  let spread = 0;
  for (const { position, radius, weight } of samples) {
    const offset = moved(position, centre, -1);
    ink += weight * radius;
    spread += (weight * (dot(offset, offset) + radius * radius)) / total;
  }
  return ink * Math.sqrt(spread);
}

function emissionEnd({ rate, bursts, duration }: EmitterSettings): number {
  if (rate !== 0) return duration;
  const ends = bursts.map(({ time, cycles, interval }) =>
    cycles === 'forever' ? duration : time + (cycles - 1) * interval,
  );
  return Math.min(Math.max(0, ...ends), duration);
}

/** The longest from a birth to the death of its last descendant. */
function lineage(emitter: EmitterSettings, all: readonly EmitterSettings[], known = new Map<string, number>()): number {
  const { name, lifetime, loop, duration, timeScale, modules, speed, acceleration } = emitter;
  if (!known.has(name)) {
    const children = all.filter((child) =>
      modules.some((module) => module.type === 'subEmitter' && module.emitter === child.name),
    );
    const moves = speed !== 0 || acceleration.some((part) => part !== 0);
    const life = lifetime !== 'forever' ? extentOf(lifetime)[1] : loop || moves ? duration : 0;
    known.set(name, life / timeScale + Math.max(0, ...children.map((child) => lineage(child, all, known))));
  }
  return known.get(name) as number;
}
