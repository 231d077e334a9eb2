// In Pixi one angle, the start rotation, both aims a particle and turns its sprite.
import { type EmitterDefinition, type ModuleDefinition, sampleCurve } from '../../index.js';
import { curveOf, type Key, MOST_KEYS, sampled } from '../toolkit/keys.js';
import { between, CREEP, RADIANS_PER_DEGREE, type Range, round, scaled } from '../toolkit/numbers.js';
import { offsetCurve } from './path.js';
import type { Movement, Recipe } from './recipe.js';
import { type Ease, flatten } from './timeline.js';

type Part = EmitterDefinition & { readonly modules: readonly ModuleDefinition[] };

interface Travel {
  readonly speed: Range;
  readonly acceleration?: readonly number[];
  /** The degrees by which a path sets off to the side of the launch direction. */
  readonly lean?: number;
  readonly modules: readonly ModuleDefinition[];
}

export function motion(recipe: Recipe, lifetime: Range, ease: Ease | undefined): Part {
  const travel = travelOf(recipe.movement, lifetime, ease);
  const start = recipe.rotation?.start ?? [0, 0];
  const isSteered = Boolean(recipe.shape?.heading ?? recipe.shape?.spokes);
  const creeps = isSteered && travel.speed[0] === 0 && travel.speed[1] === 0;
  const speed: Range = creeps ? [CREEP, CREEP] : travel.speed;
  const launch: Part = speed[0] === 0 && speed[1] === 0 ? { modules: [] } : aim(recipe, start);
  const sprite = turn(recipe, start, speed, isSteered, travel.lean ?? 0);
  return {
    ...launch,
    speed: between(speed),
    acceleration: travel.acceleration,
    ...sprite,
    modules: [...launch.modules, ...travel.modules, ...sprite.modules],
  };
}

function aim({ shape }: Recipe, [min, max]: Range): Part {
  const middle = (min + max) / 2 + (shape?.heading === 'inward' ? 180 : 0);
  const spread = round((max - min) / 2);
  // A fan is at most a whole turn, and a wider range covers some angles twice.
  if (spread > 180)
    return {
      direction: shape?.heading ? 'outward' : [1, 0],
      modules: [{ type: 'launchAngle', angle: between([round(middle - spread), round(middle + spread)]) }],
    };
  if (shape?.heading)
    return { direction: 'outward', spread, modules: middle ? [{ type: 'launchAngle', angle: round(middle) }] : [] };
  const radians = middle * RADIANS_PER_DEGREE;
  return { direction: [round(Math.cos(radians)), round(Math.sin(radians))], spread, modules: [] };
}

function turn(
  { movement, rotation, fixedRotation }: Recipe,
  start: Range,
  speed: Range,
  isSteered: boolean,
  lean: number,
): Part {
  const { source, speed: spin = [0, 0] as Range, acceleration = 0 } = rotation?.spin ?? {};
  if (movement?.kind === 'accelerating' && movement.facesVelocity) {
    if (spin[0] || spin[1] || acceleration)
      source?.drop('sprites face the way they move instead of spinning, as in Pixi.');
    return { modules: [{ type: 'faceVelocity' }] };
  }
  const angularVelocity = between(spin);
  const modules: ModuleDefinition[] = acceleration ? [{ type: 'spinOverLife', curve: 0, acceleration }] : [];
  if (fixedRotation !== undefined) return { rotation: fixedRotation, angularVelocity, modules };

  const goesForward = speed[1] > 0;
  const goesBack = speed[0] < 0;
  if (goesForward !== goesBack) {
    const face: ModuleDefinition = {
      type: 'faceVelocity',
      atBirth: true,
      angle: (goesBack ? 180 : 0) - lean || undefined,
    };
    return { angularVelocity, modules: [face, ...modules] };
  }
  if (goesBack && (isSteered || start[0] < start[1]))
    movement?.source.approximate("with speeds of both signs, a sprite's angle is not tied to its direction.");
  // With no velocity to face, the emitter's own turn has to reach the sprite another way.
  return { rotation: between(isSteered ? [0, 360] : start), inheritRotation: true, angularVelocity, modules };
}

function travelOf(movement: Movement | undefined, lifetime: Range, ease: Ease | undefined): Travel {
  if (!movement || movement.kind === 'steady') return { speed: movement?.speed ?? [0, 0], modules: [] };
  if (movement.kind === 'accelerating') {
    const { speed, acceleration, topSpeed: limit } = movement;
    return { speed, acceleration, modules: limit ? [{ type: 'speedLimit', limit, countsAcceleration: true }] : [] };
  }

  const { source, factor, path } = movement;
  if (movement.speed.keys.some(([, [speed]]) => speed < 0)) source.approximate('a speed below 0 is taken as 0.');
  const flat = flatten(movement.speed, ease);
  const keys = path ? flat : untilStopped(flat);
  if (keys !== flat) source.approximate('once its speed is 0 a particle never moves again, as in Pixi. Use 1 instead.');
  const curve = between([curveOf(keys, factor[0]), curveOf(keys, factor[1])]);
  if (!path) {
    const speed = scaled(factor, keys[0][1][0]);
    return { speed, modules: typeof curveOf(keys) === 'number' ? [] : [{ type: 'speedOverLife', curve }] };
  }
  const fastest = curveOf(keys, factor[1]);
  const speeds = sampled((t) => [sampleCurve(fastest, t)]);
  const meanSpeed = speeds.reduce((sum, [, [speed]]) => sum + speed, 0) / speeds.length;
  const length = Math.ceil(1.01 * meanSpeed * lifetime[1]) + 1;
  const offset = offsetCurve(path, length);
  const slope = ((sampleCurve(offset, 1 / MOST_KEYS) - sampleCurve(offset, 0)) * MOST_KEYS) / length;
  const lean = round(Math.atan(slope) / RADIANS_PER_DEGREE);
  return { speed: [1, 1], lean, modules: [{ type: 'path', speed: curve, offset, length }] };
}

/** Pixi keeps the direction in the velocity, and so loses it when the speed starts or stays at 0. */
function untilStopped(keys: readonly Key[]): readonly Key[] {
  const stop = keys.findIndex(([, [speed]], i) => speed === 0 && (i === 0 || keys[i + 1]?.[1][0] === 0));
  return stop >= 0 && keys.slice(stop).some(([, [speed]]) => speed > 0) ? keys.slice(0, stop + 1) : keys;
}
