// The motion step is a geometric recurrence, so any number of steps has a closed form.

import {
  badArgument,
  checkNonNegative,
  checkOptions,
  isCoordinate,
  type Point,
  toVector,
} from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { exp, expm1Ratio, expm1Remainder } from './portable.js';

type Triple = [x: number, y: number, z: number];

/** What acts on a particle, as an emitter's settings give it. Each part defaults to zero. */
export interface Flight {
  /** Where the particle starts. */
  readonly position?: Point;
  /** A steady push, such as gravity. */
  readonly acceleration?: Point;
  /** How many times a second the velocity halves. */
  readonly drag?: number;
  /** The world's wind, for an emitter with `followWind`. */
  readonly wind?: Point;
}

/**
 * Where a particle is after whole, equal steps, in constant time and at any drag. It allows for no modules.
 *
 * @example
 * predictMotion({ velocity: [10, 20, 0], acceleration: [0, -9.81, 0], drag: 1.5 }, 120, 1 / 60);
 */
export function predictMotion(
  flight: Flight & { readonly velocity?: Point },
  steps: number,
  dt: number,
): { position: Triple; velocity: Triple } {
  const { coast, drift, kept, gained } = solve(flight, 'velocity', steps, dt);
  const velocity = toVector(flight.velocity ?? [0, 0], 'velocity');
  return {
    position: finite(velocity.map((speed, axis) => drift[axis] + speed * coast)),
    velocity: finite(velocity.map((speed, axis) => gained[axis] + speed * kept)),
  };
}

/** The starting velocity that reaches `target` after exactly this many steps. */
export function launchVelocity(flight: Flight & { readonly target: Point }, steps: number, dt: number): Triple {
  const { coast, drift } = solve(flight, 'target', steps, dt);
  if (!(steps * dt > 0)) throw badArgument('some time to get there in', steps * dt, steps === 0 ? 'steps' : 'dt');
  return finite(toVector(flight.target, 'target').map((place, axis) => (place - drift[axis]) / coast));
}

/** position = drift + v₀·coast, and velocity = gained + v₀·kept. */
function solve(flight: Flight, extraKey: string, steps: number, dt: number) {
  checkOptions(flight ?? null, ['position', 'acceleration', 'drag', 'wind', extraKey], 'flight');
  if (!(Number.isSafeInteger(steps) && steps >= 0)) throw badArgument('a whole number of at least 0', steps, 'steps');
  checkNonNegative(dt, 'dt');
  const { drag = 0 } = flight;
  if (!isCoordinate(drag)) throw badArgument('a finite number', drag, 'drag');
  const [position, acceleration, wind] = (['position', 'acceleration', 'wind'] as const).map((key) =>
    toVector(flight[key] ?? [0, 0], key),
  );

  // With k = eˣ: sum = Σ kⁱ and sumOfSums = Σ (1 − kⁱ)/(1 − k), for i below `steps`, written so
  // that nothing cancels as the drag goes to 0.
  const x = -drag * dt * Math.LN2;
  const k = exp(x);
  const kept = exp(steps * x);
  const ratio = expm1Ratio(x);
  const sum = (steps * expm1Ratio(steps * x)) / ratio;
  const sumOfSums =
    Math.abs(x) > 0.5
      ? (steps - sum) / (1 - k)
      : (steps * (steps * expm1Remainder(steps * x) - expm1Remainder(x))) / (ratio * ratio);
  const gain = wind.map((speed, axis) => acceleration[axis] * dt * k - speed * x * ratio);
  return {
    coast: sum * dt,
    kept,
    drift: gain.map((each, axis) => position[axis] + (each * sumOfSums + (acceleration[axis] * dt * steps) / 2) * dt),
    gained: gain.map((each) => each * sum),
  };
}

function finite(vector: number[]): Triple {
  if (vector.every(Number.isFinite)) return vector as Triple;
  throw new MotesError('limit', 'the result is too large for a number. Use less negative drag, or less time.', {
    path: 'drag',
  });
}
