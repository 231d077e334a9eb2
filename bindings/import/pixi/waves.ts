// Pixi's waves of particles, as bursts.
import type { BurstDefinition, EmitterDefinition } from '../../index.js';
import { type Range, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import type { Spokes } from './shapes.js';

export interface Waves {
  /** When the first one is. */
  readonly time: number;
  readonly interval: number;
  /** Infinite for an endless emitter. */
  readonly count: number;
  readonly size: number;
  /** For each particle on its own. */
  readonly chance: number;
  readonly isChancePerParticle: boolean;
  readonly maxParticles: number;
  readonly spokes: Spokes | undefined;
}

/** Up to this size, each particle of a wave gets a burst, and so a chance, of its own. */
const MOST_CHANCES = 32;

/** An endless emitter's loop is the first whole number of waves to reach this long. */
const LOOP_SECONDS = 5;

export function readWaves(config: Source, spokes: Spokes | undefined): Waves {
  const positive = (name: string, fallback: number) => Math.max(config.get(name).number(0), 0) || fallback;
  const interval = positive('frequency', 1);
  if (interval < 1e-6) config.get('frequency').refuse('at least 0.000001 seconds between waves');
  const count = countWaves(positive('emitterLifetime', Number.POSITIVE_INFINITY), interval);
  if (count === 0)
    config.get('emitterLifetime').approximate('it is no longer than the frequency, so nothing is born, as in Pixi.');
  const size = Math.ceil(Math.max(positive('particlesPerWave', 1), 1));
  const chance = Math.min(positive('spawnChance', 1), 1);
  const isChancePerParticle = chance < 1 && size <= MOST_CHANCES && (!spokes || size === 1);
  if (chance < 1 && !isChancePerParticle)
    config.get('spawnChance').approximate('waves have their average size, rather than one that varies.');
  const maxParticles = Math.ceil(positive('maxParticles', 1000));
  return { time: 0, interval, count, size, chance, isChancePerParticle, maxParticles, spokes };
}

/** Pixi takes the interval off its life before each wave, so rounding decides whether the last one fits. */
function countWaves(life: number, interval: number): number {
  if (life / interval > 1e6) return Math.ceil(life / interval) - 1;
  let count = 0;
  for (let left = life - interval; left > 0; left -= interval) count++;
  return count;
}

/** One emitter's turn, when several deal the particles out between them. */
export function shareOf(waves: Waves, turn: number, sharers: number): Waves {
  const { interval, count, size, spokes } = waves;
  const share = (total: number) => Math.max(Math.ceil((total - turn) / sharers), 0);
  const maxParticles = Math.max(share(waves.maxParticles), 1);
  if (size < sharers && count > 1)
    return { ...waves, maxParticles, time: turn * interval, interval: sharers * interval, count: share(count) };
  const ownSpokes = spokes && { start: spokes.start + turn * spokes.spacing, spacing: sharers * spokes.spacing };
  return { ...waves, maxParticles, size: share(size), spokes: ownSpokes };
}

export function burstSize({ size, chance, isChancePerParticle }: Waves): number {
  return isChancePerParticle ? 1 : Math.ceil(round(size * chance));
}

export function schedule(waves: Waves, lifetime: Range): EmitterDefinition {
  const { time, interval, count, size, chance, maxParticles } = waves;
  if (count === 0 || size === 0) return {};
  const isEndless = !Number.isFinite(count);
  const probability = waves.isChancePerParticle ? chance : round((size * chance) / burstSize(waves));
  const burst: BurstDefinition = {
    time: time || undefined,
    count: burstSize(waves),
    ...(count > 1 && { cycles: isEndless ? 'forever' : count, interval }),
    probability: probability < 1 ? probability : undefined,
  };
  const mostAlive = size * Math.min(count, Math.ceil(lifetime[1] / interval) + 1);
  const duration = interval * (isEndless ? Math.ceil(LOOP_SECONDS / interval) : count);
  return {
    // A limit that is never reached would only reserve memory.
    capacity: maxParticles < mostAlive ? maxParticles : undefined,
    duration: Number(duration.toPrecision(15)),
    loop: isEndless || undefined,
    bursts: Array.from({ length: waves.isChancePerParticle ? size : 1 }, () => burst),
  };
}
