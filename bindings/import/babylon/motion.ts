import type { EmitterDefinition, ModuleDefinition } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { lagged } from '../toolkit/stepping.js';
import { mapped, meanOf, notNegative } from '../toolkit/values.js';
import { halfStepOf, stepOf, timeScaleOf } from './schedule.js';
import { readFactors, readRange, readVector, type Setting } from './values.js';

type Motion = Pick<EmitterDefinition, 'acceleration'> & { readonly modules: ModuleDefinition[] };

/** @param offset - What is added to every particle's place when it is drawn. */
export function motion(system: Source, setting: Setting, offset: readonly number[]): Motion {
  const gravity = readVector(system.get('gravity'), setting);
  const turns = system.get('isLocal').boolean(false) && gravity.some(Boolean);
  const modules: ModuleDefinition[] = turns ? [{ type: 'force', force: gravity, axes: 'effect' }] : [];
  for (const attractor of system.get('attractors').optionalItems()) {
    attractor.approximate(
      'it weakens with the square of the distance beyond 1, where Babylon.js divides by that plus 1.',
    );
    const position = readVector(attractor.get('position'), setting).map((part, i) => round(part + offset[i]));
    // This has the same strength at distances of 0.5 and 2.
    modules.push({
      type: 'attractor',
      position,
      strength: round(0.8 * attractor.get('strength').number(0)),
      falloff: 'inverseSquare',
    });
  }
  modules.push(...noise(system), ...limit(system), ...lateFall(system, gravity, turns));

  // Both of these change only the move, and leave the velocity as it is.
  const [pace, drag] = ['velocityGradients', 'dragGradients'].map((key) => system.get(key));
  const factors = [
    notNegative(readFactors(pace) ?? 1, pace),
    notNegative(
      mapped(readFactors(drag) ?? 0, (share) => 1 - share),
      drag,
    ),
  ];
  // Babylon.js reads them at the end of a step, and Motes in its middle.
  const lag = -halfStepOf(system);
  for (const factor of factors)
    if (factor !== 1) modules.push({ type: 'velocityOverLife', multiplier: lagged(factor, lag) });
  return { acceleration: turns ? undefined : gravity, modules };
}

/** Babylon.js adds gravity after the move: half a step later than `acceleration` does, and a whole one later than `force`. */
function lateFall(system: Source, gravity: readonly number[], isForce: boolean): ModuleDefinition[] {
  const [x, y, z] = gravity.map((part) => round(-part * stepOf(system) * (isForce ? 1 : 0.5)));
  // Beside a much faster launch, it is not worth a module.
  if (Math.hypot(x, y, z) <= 0.01 * Math.abs(meanOf(readRange(system, 'EmitPower', 1)))) return [];
  return [{ type: 'velocityOverLife', x, y, z, axes: isForce ? undefined : 'world' }];
}

function limit(system: Source): ModuleDefinition[] {
  const source = system.get('limitVelocityGradients');
  const speed = readFactors(source);
  const kept = system.get('limitVelocityDamping').number(0.4, 0);
  if (speed === undefined || kept === 1) return [];
  source.approximate(
    'Babylon.js cuts the whole speed in each frame that it is too high, and Motes eases it towards a limit.',
  );
  const share = clamp(kept, 0, 1);
  return [
    {
      type: 'speedLimit',
      // The last cut leaves a particle somewhere between the limit and that share of it.
      limit: mapped(speed, (each) => (Math.max(each, 0) * (1 + share)) / 2),
      damping: round(1 - share ** (1 / (timeScaleOf(system) || 1))),
    },
  ];
}

function noise(system: Source): ModuleDefinition[] {
  const texture = system.get('noiseTexture');
  const strengths = system.get('noiseStrength').numbers([10, 10, 10]);
  if (!texture.isGiven || !strengths.some(Boolean)) return [];
  texture.approximate('it becomes curl noise of about the same strength.');
  texture.settle();
  const scroll = round(texture.get('animationSpeedFactor').number(1) / 4);
  return [{ type: 'noise', strength: round(Math.hypot(...strengths) / 4), scroll }];
}
