import { extentOf, sidesOf } from '../../core/checks/curves.js';
import type { Curve, ModuleDefinition } from '../../index.js';
import { dot, ORIGIN, turned } from '../toolkit/frame.js';
import { clamp, RADIANS_PER_DEGREE, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { FRAME, lagged } from '../toolkit/stepping.js';
import { either, isCurved, mapped, meanOf, notNegative, times, valueAt } from '../toolkit/values.js';
import { readEachFrame, readValue } from './generators.js';
import { upTo } from './release.js';
import { type Behavior, behaviorsOf, lastOf, type System } from './system.js';

/** Gravity grows without limit in three.quarks, and only down to this distance here. */
const CORE = 0.05;

export function forces(system: System): ModuleDefinition[] {
  const modules = system.behaviors.flatMap((behavior) => force(behavior, system));
  const pace = lastOf(system, 'SpeedOverLife')?.source;
  if (!pace) return modules;
  const multiplier = lagged(notNegative(readEachFrame(pace.get('speed'), system), pace.get('speed')), system.halfLag);
  // It used to set the speed, to that multiple of the starting one, whatever the shape or a force had made of it.
  if (upTo(system, '0.10.8')) {
    const { speed, placement } = system;
    if (isCurved(speed) || extentOf(speed)[0] < 0)
      pace.approximate('a starting speed that is a curve is taken at its mean, and one below 0 keeps its direction.');
    const starts = sidesOf(mapped(isCurved(speed) ? meanOf(speed) : speed, Math.abs)) as number[];
    const curve = either(starts.map((start) => times(multiplier, start * placement.speedScale) as number | Curve));
    return [...modules, { type: 'speedOverLife', curve }];
  }
  if (multiplier === 1) return modules;
  if (modules.some(({ type }) => type === 'orbit'))
    behaviorsOf(system, 'OrbitOverLife')[0].source.approximate('in Motes, SpeedOverLife multiplies the orbit too.');
  return [...modules, { type: 'velocityOverLife', multiplier }];
}

function force({ type, source }: Behavior, system: System): ModuleDefinition[] {
  const { placement, isLocal, halfLag } = system;
  const { forceFrame, speedScale, isEven } = placement;
  const vector = (key: string, fallback = [0, 0, 0]) => source.get(key).numbers(fallback);
  const point = (at: number[]) => turned(forceFrame.axes, at).map((part, i) => round(part + forceFrame.position[i]));
  if (isLocal && !isEven && ['GravityForce', 'OrbitOverLife', 'LimitSpeedOverLife'].includes(type))
    source.approximate("the emitter's scale differs between the axes, and this uses their mean.");
  switch (type) {
    case 'ApplyForce': {
      const magnitude = valueAt(readValue(source.get(source.has('magnitude') ? 'magnitude' : 'force')), 0);
      const push = turned(forceFrame.axes, vector('direction'));
      const [factor, curve] = typeof magnitude === 'number' ? [magnitude, undefined] : [1, magnitude];
      return [
        { type: 'force', force: push.map((part) => round(part * factor)), curve, axes: isLocal ? 'effect' : undefined },
      ];
    }
    case 'ForceOverLife': {
      const parts = [...'xyz'].map((axis) => readEachFrame(source.get(axis), system));
      // It used to follow a local emitter's axes and, before that, to be added whole in every frame.
      const turns = isLocal && upTo(system, '0.11');
      const factor = upTo(system, '0.10.8') ? 1 / FRAME : 1;
      const along = (push: readonly number[]) => ({
        force: turned(turns ? forceFrame.axes : ORIGIN.axes, push).map((part) => round(part * factor)),
        axes: turns ? ('effect' as const) : undefined,
      });
      const steady = parts.map((part) => (typeof part === 'number' ? part : 0));
      const changing = parts.flatMap((curve, i): ModuleDefinition[] =>
        typeof curve === 'number' ? [] : [{ type: 'force', ...along(ORIGIN.axes[i]), curve }],
      );
      return steady.some(Boolean) ? [{ type: 'force', ...along(steady) }, ...changing] : changing;
    }
    case 'GravityForce': {
      const strength = round((source.get('magnitude').number() * speedScale) / (CORE * CORE));
      return [
        {
          type: 'attractor',
          position: point(vector('center')),
          strength,
          falloff: 'inverseSquare',
          coreRadius: round(CORE * speedScale),
        },
      ];
    }
    case 'OrbitOverLife': {
      const axis = vector('axis', [0, 1, 0]);
      const speed = times(lagged(readEachFrame(source.get('orbitSpeed'), system), halfLag), Math.sqrt(dot(axis, axis)));
      if (speed === 0) return [];
      const pace =
        typeof speed === 'number'
          ? { speed: round(speed / RADIANS_PER_DEGREE) }
          : { speed: round(1 / RADIANS_PER_DEGREE), curve: speed };
      return [
        {
          type: 'orbit',
          position: point([0, 0, 0]),
          axis: turned(isLocal ? placement.rotation : ORIGIN.axes, axis).map(round),
          ...pace,
        },
      ];
    }
    case 'LimitSpeedOverLife': {
      const limit = times(notNegative(readEachFrame(source.get('speed'), system), source.get('speed')), speedScale);
      // It takes 20 times `dampen` of the excess in a second, and so a third of it in a frame.
      return [{ type: 'speedLimit', limit, damping: round(source.get('dampen').number(undefined, 0, 3) / 3) }];
    }
    case 'Noise':
      return wobble(source, speedScale);
    case 'TurbulenceField': {
      source.approximate('it becomes curl noise of about the same strength and scale.');
      const mean = (key: string) => vector(key).reduce((sum, part) => sum + Math.abs(part), 0) / 3;
      const size = Math.max(mean('scale') * speedScale, 1e-6);
      const octaves = clamp(Math.round(source.get('octaves').number(1)), 1, 8);
      const strength = round(0.5 * mean('velocityMultiplier') * speedScale);
      return [
        { type: 'noise', strength, frequency: round(1 / size), octaves, scroll: round(mean('timeScale') * size) },
      ];
    }
    case 'ApplyCollision':
      source.approximate("it hits the world's colliders and collision providers, in place of three.quarks' resolver.");
      return [{ type: 'collision', providers: true, radiusScale: 0, bounce: source.get('bounce').number(1, 0, 1) }];
    default:
      return [];
  }
}

/** three.quarks shifts each particle along a noise of its own. A push that changes as often moves it about as far. */
function wobble(source: Source, scale: number): ModuleDefinition[] {
  const [frequency, power, shift, turn] = ['frequency', 'power', 'positionAmount', 'rotationAmount'].map((key) =>
    Math.abs(meanOf(readValue(source.get(key), key === 'positionAmount' ? 1 : 0))),
  );
  if (frequency * power * turn > 0) source.get('rotationAmount').drop('noise does not turn particles in Motes.');
  const reach = power * shift * scale;
  if (frequency * reach === 0) return [];
  source.approximate('it becomes curl noise, which pushes particles about as far.');
  return [
    {
      type: 'noise',
      strength: round(3 * reach * frequency * frequency),
      frequency: round(1 / reach),
      scroll: round(reach * frequency),
    },
  ];
}
