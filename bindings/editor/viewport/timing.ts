// When each emitter is at work, for the timeline.
import type { EmitterSettings } from '../../index.js';
import { numbersIn } from '../fields/forms.js';

export interface Track {
  readonly name: string;
  readonly enabled: boolean;
  /** When it gives birth, and when its last particle dies. Either may be infinite. */
  readonly start: number;
  readonly end: number;
  readonly lastDeath: number;
  readonly bursts: readonly number[];
}

const MOST_MARKS = 20;
const LONGEST = 120;

export function planTimeline(emitters: readonly EmitterSettings[]): { tracks: Track[]; length: number } {
  const known = new Map<EmitterSettings, Track>();
  const trackOf = (emitter: EmitterSettings): Track => {
    const parents = emitters.filter(({ modules }) =>
      modules.some((module) => module.enabled && module.type === 'subEmitter' && module.emitter === emitter.name),
    );
    const track = known.get(emitter) ?? planTrack(emitter, parents.map(trackOf));
    known.set(emitter, track);
    return track;
  };
  const tracks = emitters.map(trackOf);
  const needs = tracks.map(({ lastDeath }, i) => {
    const { delay, loop, lifetime, timeScale } = emitters[i];
    // A child of a looping emitter never ends either, but its own duration means nothing.
    const duration = loop || lifetime === 'forever' ? emitters[i].duration : 0;
    return Number.isFinite(lastDeath)
      ? lastDeath
      : (delay + Math.max(duration, ...numbersIn(lifetime))) / (timeScale || 1);
  });
  const length = Math.max(0, ...needs) || 5;
  return { tracks, length: Math.min(Math.ceil(length * 4 - 1e-9) / 4, LONGEST) };
}

function planTrack(emitter: EmitterSettings, parents: readonly Track[]): Track {
  const { name, enabled, delay, duration, loop, lifetime } = emitter;
  const scale = 1 / (emitter.timeScale || 1);
  const series = emitter.bursts
    .filter(({ time }) => time < duration)
    .map(({ time, cycles, interval }) => {
      const count = Math.min(cycles === 'forever' ? Infinity : cycles, Math.ceil((duration - time) / interval));
      return { count, at: (cycle: number) => (delay + time + cycle * interval) * scale };
    });
  // Bursts too close to tell apart are shown as a stream.
  const bursts = series.flatMap(({ count, at }) =>
    count > MOST_MARKS ? [] : Array.from({ length: count }, (_, cycle) => at(cycle)),
  );
  const streams = Math.max(emitter.rateOverDistance, ...numbersIn(emitter.rate)) > 0;
  const moments = [
    ...series.flatMap(({ count, at }) => [at(0), at(count - 1)]),
    ...(streams ? [delay * scale, (delay + duration) * scale] : []),
    ...parents.flatMap(({ start, lastDeath }) => [start, lastDeath]),
  ];
  if (moments.length === 0) return { name, enabled, start: 0, end: 0, lastDeath: 0, bursts };
  const end = loop ? Infinity : moments.reduce((a, b) => Math.max(a, b));
  const life = lifetime === 'forever' ? Infinity : Math.max(...numbersIn(lifetime)) * scale;
  return {
    name,
    enabled,
    start: moments.reduce((a, b) => Math.min(a, b)),
    end,
    lastDeath: end + life,
    bursts: bursts.slice(0, 10 * MOST_MARKS),
  };
}
