// The `measure` that a plugin file may export.
import { describe } from '../../core/checks/errors.js';
import { isObject } from '../../core/checks/json.js';
import { type Effect, MotesError, type ParticleWorld, type Vector3 } from '../../index.js';
import { messageOf } from '../files/errors.js';

/** A death, as a {@link Measure} sees it: in world space, at its moment. */
export interface MeasuredDeath {
  /** Its name. */
  readonly emitter: string;
  /** The particle's birth number. */
  readonly id: number;
  /** The number that was given to `emit`. */
  readonly tag: number;
  /** Seconds since the emitter started. */
  readonly time: number;
  /** The particle's centre. */
  readonly position: Vector3;
  /** For a collision, on the way in. */
  readonly velocity: Vector3;
}

/** A collision, as a {@link Measure} sees it. */
export interface MeasuredCollision extends MeasuredDeath {
  /** The surface's unit normal. */
  readonly normal: Vector3;
  /** −1 for a ground. */
  readonly collider: number;
  /** Of the scene's collider, if it has one. */
  readonly name: string | undefined;
}

/** One run of a sweep, at its end. */
export interface RunRecord {
  /** The world that it ran in. */
  readonly world: ParticleWorld;
  /** The effect, as the run left it. */
  readonly effect: Effect;
  /** The values of the varied settings, by path. */
  readonly varied: Readonly<Record<string, unknown>>;
  /** Of the emitters that are measured. A landing is a particle's first collision, triggers apart. */
  readonly events: {
    readonly collisions: readonly MeasuredCollision[];
    readonly landings: readonly MeasuredCollision[];
    readonly deaths: readonly MeasuredDeath[];
  };
}

type Named = Readonly<Record<string, number | null | undefined>>;

/** A plugin file's `measure`. Each name becomes a column of a sweep, so every run must give the same names. */
export type Measure = (run: RunRecord) => Named | Promise<Named>;

/** What has no finite value is null. */
export async function takeOwnMeasures(
  measures: readonly Measure[],
  run: RunRecord,
): Promise<[string, number | null][]> {
  const entries: [string, number | null][] = [];
  for (const measure of measures) {
    try {
      const named = await measure(run);
      if (!isObject(named)) throw new Error(`it returned ${describe(named)}, not an object of numbers.`);
      for (const [name, value] of Object.entries(named)) {
        if (typeof (value ?? 0) !== 'number') throw new Error(`its "${name}" is ${describe(value)}, not a number.`);
        entries.push([name, Number.isFinite(value) ? (value as number) + 0 : null]);
      }
    } catch (cause) {
      throw new MotesError('callback-failed', `a plugin's measure failed: ${messageOf(cause)}`, { cause });
    }
  }
  return entries;
}
