// Takes one run of a sweep, and sums it up.
import type { Emitter, Vector3 } from '../../index.js';
import { tidyNumber } from '../../text/numbers.js';
import type { Scene } from '../scene/batch-options.js';
import { takeOwnMeasures } from '../scene/own-measure.js';
import { Simulation } from '../scene/simulation.js';
import type { Column } from '../tables/columns.js';
import { EventRecord } from './event-record.js';
import { PERCENTILES, percentilesOf, STATISTICS, statisticsOf } from './statistics.js';

const AXES = ['X', 'Y', 'Z'] as const;
const COUNTS = ['count', 'dropped', 'collisions', 'deaths', 'landed'] as const;
const EXTENTS = ['centroid', 'min', 'max'] as const;
const LANDING_FACTS = [...AXES, 'Distance', 'Time'] as const;

/**
 * How a run ended. The centroid and bounds are of the living, and a landing is a particle's first collision.
 * `landingRadius50` is the radius about the mean landing that holds half of them. A statistic of no particles is null.
 */
export type Measures = { readonly [Name in (typeof COUNTS)[number] | 'seconds']: number } & {
  readonly [Name in
    | `${(typeof EXTENTS)[number]}${(typeof AXES)[number]}`
    | `landing${(typeof LANDING_FACTS)[number]}${(typeof STATISTICS)[number] | keyof typeof PERCENTILES}`
    | 'landingRadius50']: number | null;
} & { readonly hash: string };

/** What a run comes to. It is plain JSON, since the journal keeps it. */
export interface Result {
  /** For the columns of `measureColumns`. */
  readonly cells: readonly (number | string | null)[];
  /** What plugins measured. */
  readonly own: readonly (readonly [name: string, value: number | null])[];
  /** An even selection, for a report's map. */
  readonly landings: readonly Vector3[];
}

/** How to take each run. */
export interface Method {
  /** The most, with `untilFinished`. */
  readonly steps: number;
  readonly untilFinished: boolean;
  /** Measure only this emitter. */
  readonly emitter: string | undefined;
  /** How many landings each run gives for the map. */
  readonly mapped: number;
}

/** Those up to `hash` were released in this order, so the rest follow it. */
export function measureColumns(colliderNames: readonly string[]): Column[] {
  const numbers = (names: readonly string[]) => names.map((name) => ({ name, type: 'float64' }) as const);
  const ofLandings = (endings: readonly string[]) =>
    LANDING_FACTS.flatMap((fact) => endings.map((end) => `landing${fact}${end}`));
  return [
    ...numbers([
      ...COUNTS,
      ...EXTENTS.flatMap((extent) => AXES.map((axis) => extent + axis)),
      ...ofLandings(STATISTICS),
    ]),
    { name: 'hash', type: 'text' },
    ...numbers([...ofLandings(Object.keys(PERCENTILES)), 'landingRadius50', 'seconds']),
    ...numbers(colliderNames.map((name) => `hits.${name}`)),
  ];
}

export async function measureRun(scene: Scene, method: Method, varied: Record<string, unknown>): Promise<Result> {
  const simulation = new Simulation(scene);
  const { world, effect } = simulation;
  try {
    const emitters = method.emitter === undefined ? effect.emitters : [effect.emitter(method.emitter)];
    const events = new EventRecord(simulation, emitters, scene.measures.length > 0);
    let steps = 0;
    for (; steps < method.steps && !(method.untilFinished && effect.finished); steps++) world.step(scene.dt);
    if (method.untilFinished) simulation.warnIfUnfinished();

    const total = (of: (emitter: Emitter) => number) => emitters.reduce((sum, emitter) => sum + of(emitter), 0);
    const places = AXES.map((axis) =>
      statisticsOf(emitters.map(({ count, particles }) => [particles[`position${axis}`], count])),
    );
    const facts = LANDING_FACTS.map((fact) => events.landings[fact]);
    const statistics = facts.map((values) => statisticsOf([[values, values.length]]));
    const [xs, ys, zs] = facts;
    const [x, y, z] = statistics.map(({ Mean }) => Mean ?? Number.NaN);
    const misses = xs.map((_, i) => Math.sqrt((xs[i] - x) ** 2 + (ys[i] - y) ** 2 + (zs[i] - z) ** 2));
    const cells = [
      total(({ count }) => count),
      total(({ dropped }) => dropped),
      events.collisions,
      events.deaths,
      xs.length,
      ...(['Mean', 'Min', 'Max'] as const).flatMap((statistic) => places.map((place) => place[statistic])),
      ...statistics.flatMap((each) => STATISTICS.map((statistic) => each[statistic])),
      world.hash(),
      ...facts.flatMap((values) => percentilesOf(values, Object.values(PERCENTILES))),
      ...percentilesOf(misses, [50]),
      tidyNumber(steps * scene.dt),
      ...events.hits,
    ];
    const landings = Array.from({ length: Math.min(method.mapped, xs.length) }, (_, sample): Vector3 => {
      const i = Math.floor(((sample + 0.5) * xs.length) / Math.min(method.mapped, xs.length));
      return [xs[i] + 0, ys[i] + 0, zs[i] + 0];
    });
    return {
      cells,
      landings,
      own: await takeOwnMeasures(scene.measures, { world, effect, varied, events: events.all }),
    };
  } finally {
    world.dispose();
  }
}
