// Takes one run of a sweep, and sums it up.
import type { CollisionEvents, Emitter } from '../../index.js';
import type { Scene } from '../scene/batch-options.js';
import { Simulation } from '../scene/simulation.js';
import type { Column } from '../tables/columns.js';

const AXES = ['X', 'Y', 'Z'] as const;
const COUNTS = ['count', 'dropped', 'collisions', 'deaths', 'landed'] as const;
const EXTENTS = ['centroid', 'min', 'max'] as const;
const LANDING_FACTS = [...AXES, 'Distance', 'Time'] as const;
const STATISTICS = ['Mean', 'Std', 'Min', 'Max'] as const;

/**
 * How a run ended. The centroid and bounds are of the living, and a landing is a particle's first
 * collision. A statistic of no particles is null.
 */
export type Measures = { readonly [Name in (typeof COUNTS)[number]]: number } & {
  readonly [Name in
    | `${(typeof EXTENTS)[number]}${(typeof AXES)[number]}`
    | `landing${(typeof LANDING_FACTS)[number]}${(typeof STATISTICS)[number]}`]: number | null;
} & { readonly hash: string };

/** The values of {@link MEASURE_COLUMNS}. */
export type MeasureCells = readonly (number | string | null)[];

export const MEASURE_COLUMNS: readonly Column[] = [
  ...[
    ...COUNTS,
    ...EXTENTS.flatMap((extent) => AXES.map((axis) => extent + axis)),
    ...LANDING_FACTS.flatMap((fact) => STATISTICS.map((statistic) => `landing${fact}${statistic}`)),
  ].map((name) => ({ name, type: 'float64' }) as const),
  { name: 'hash', type: 'text' },
];

/** @param emitterName - Measure only this emitter. */
export function measureRun(scene: Scene, steps: number, emitterName: string | undefined): MeasureCells {
  const { world, effect } = new Simulation(scene);
  try {
    const emitters = emitterName === undefined ? effect.emitters : [effect.emitter(emitterName)];
    const events = new EventTally(emitters);
    for (let step = 0; step < steps; step++) world.step(scene.dt);

    const total = (of: (emitter: Emitter) => number) => emitters.reduce((sum, emitter) => sum + of(emitter), 0);
    const places = AXES.map((axis) => {
      const tally = new Tally();
      for (const { count, particles } of emitters) {
        const values = particles[`position${axis}`];
        for (let i = 0; i < count; i++) tally.add(values[i]);
      }
      return tally.statistics();
    });
    return [
      total(({ count }) => count),
      total(({ dropped }) => dropped),
      events.collisions,
      events.deaths,
      events.landings[0].count,
      ...(['Mean', 'Min', 'Max'] as const).flatMap((statistic) => places.map((place) => place[statistic])),
      ...events.landings.flatMap((tally) => Object.values(tally.statistics())),
      world.hash(),
    ];
  } finally {
    world.dispose();
  }
}

class EventTally {
  collisions = 0;
  deaths = 0;
  readonly landings = LANDING_FACTS.map(() => new Tally());

  constructor(emitters: readonly Emitter[]) {
    for (const emitter of emitters) {
      // A step's collisions are heard before its deaths, so this only ever holds the living.
      const landed = new Set<number>();
      emitter.on('collision', (events) => this.#collide(events, landed));
      emitter.on('death', ({ count, id }) => {
        this.deaths += count;
        for (let i = 0; i < count && landed.size > 0; i++) landed.delete(id[i]);
      });
    }
  }

  #collide({ count, id, time, positionX, positionY, positionZ }: CollisionEvents, landed: Set<number>): void {
    const [x, y, z, distance, moment] = this.landings;
    this.collisions += count;
    for (let i = 0; i < count; i++) {
      if (landed.has(id[i])) continue;
      landed.add(id[i]);
      x.add(positionX[i]);
      y.add(positionY[i]);
      z.add(positionZ[i]);
      distance.add(Math.sqrt(positionX[i] * positionX[i] + positionZ[i] * positionZ[i]));
      moment.add(time[i]);
    }
  }
}

/** Running statistics by Welford's method, which keeps a small spread far from the origin. */
class Tally {
  count = 0;
  #mean = 0;
  #squares = 0;
  #min = Number.POSITIVE_INFINITY;
  #max = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    const offset = value - this.#mean;
    this.#mean += offset / ++this.count;
    this.#squares += offset * (value - this.#mean);
    this.#min = Math.min(this.#min, value);
    this.#max = Math.max(this.#max, value);
  }

  /** Adding 0 turns −0, which JSON cannot hold, into 0, so that a resumed sweep gives the same bytes. */
  statistics(): Record<(typeof STATISTICS)[number], number | null> {
    const known = (value: number) => (this.count > 0 && Number.isFinite(value) ? value + 0 : null);
    return {
      Mean: known(this.#mean),
      Std: known(Math.sqrt(this.#squares / this.count)),
      Min: known(this.#min),
      Max: known(this.#max),
    };
  }
}
