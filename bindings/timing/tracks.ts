// When each emitter of an effect is at work, in seconds of the effect's time.

import { extentOf } from '../core/checks/curves.js';
import { trailOf } from '../core/definition/strips.js';
import type { EmitterSettings } from '../index.js';

/** Bursts at even intervals, within one turn of an emitter. */
export interface Series {
  readonly first: number;
  readonly interval: number;
  readonly count: number;
}

export interface Track {
  readonly emitter: EmitterSettings;
  /** When it gives birth, and when its last particle dies. The last two may be infinite. */
  readonly start: number;
  readonly end: number;
  readonly lastDeath: number;
  /** When, standing still, it has nothing new to show: it is over, or has reached its steady state. Always finite. */
  readonly settled: number;
  readonly series: readonly Series[];
}

/** A track for each emitter. A sub-emitter works for as long as its parents live. */
export function tracksOf(emitters: readonly EmitterSettings[]): Track[] {
  const known = new Map<EmitterSettings, Track>();
  const trackOf = (emitter: EmitterSettings): Track => {
    const track = known.get(emitter) ?? planTrack(emitter, parentsOf(emitter, emitters).map(trackOf));
    known.set(emitter, track);
    return track;
  };
  return emitters.map(trackOf);
}

function parentsOf({ name }: EmitterSettings, emitters: readonly EmitterSettings[]): EmitterSettings[] {
  return emitters.filter(({ modules }) =>
    modules.some((module) => module.enabled && module.type === 'subEmitter' && module.emitter === name),
  );
}

function planTrack(emitter: EmitterSettings, parents: readonly Track[]): Track {
  const { delay, duration, loop, lifetime, prewarm } = emitter;
  const scale = 1 / (emitter.timeScale || 1);
  const series = emitter.bursts
    .filter(({ time }) => time < duration)
    .map(({ time, cycles, interval }) => ({
      first: (delay + time) * scale,
      interval: interval * scale,
      count: Math.min(cycles === 'forever' ? Infinity : cycles, Math.ceil((duration - time) / interval)),
    }));
  const turn = [delay * scale, (delay + duration) * scale];
  const timed = [
    ...series.flatMap(({ first, interval, count }) => [first, first + (count - 1) * interval]),
    ...(extentOf(emitter.rate)[1] > 0 ? turn : []),
  ];
  const life = lifetime === 'forever' ? Infinity : extentOf(lifetime)[1] * scale;

  // A loop is steady once its first particles have died.
  const lastNewBirth = Math.max(
    ...timed.map((time) => (loop ? turn[0] : time) - prewarm * scale),
    ...parents.map((parent) => parent.settled),
  );
  const watched = life < Infinity ? life : immortalsChange(emitter) ? duration * scale : 0;
  const trail = trailOf(emitter);
  const fading = trail && !trail.dieWithParticle ? trail.lifetime * scale : 0;
  const settled = Math.max(lastNewBirth + watched + fading, 0);

  const moments = [
    ...timed,
    ...(emitter.rateOverDistance > 0 ? turn : []),
    ...parents.flatMap(({ start, lastDeath }) => [start, lastDeath]),
  ];
  if (moments.length === 0) return { emitter, start: 0, end: 0, lastDeath: 0, settled, series };
  const end = loop ? Infinity : Math.max(...moments);
  return { emitter, start: Math.min(...moments), end, lastDeath: end + life, settled, series };
}

/** Particles that never die are worth watching for one turn, if they pile up or fly apart. */
function immortalsChange({ loop, speed, acceleration }: EmitterSettings): boolean {
  return loop || speed !== 0 || acceleration.some((part) => part !== 0);
}
