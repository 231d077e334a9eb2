// How a system's particles move once they are born.

import { sidesOf } from '../../core/checks/curves.js';
import type { ModuleDefinition, Value } from '../../index.js';
import { RADIANS_PER_DEGREE, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { either, isCurved, isRange, meanOf, notNegative, times } from '../toolkit/values.js';
import { axesOf, inEffect, moduleOf, type Part, readSteady, type System } from './system.js';
import { bounded, readEnum, readValue } from './values.js';

/** That of a new project, which a prefab does not record. */
const GRAVITY = 9.81;

export function forces(system: System): Part {
  const { source, space, isChild } = system;
  const modules = (name: string, convert: (module: Source, system: System) => ModuleDefinition[]) => {
    const module = moduleOf(source, name);
    return module ? convert(module, system) : [];
  };
  moduleOf(source, 'ExternalForcesModule')?.drop(
    'wind zones and force fields are not imported. Use world.wind, attractor or vortex.',
  );
  const gravity = readGravity(system);
  const limit = moduleOf(source, 'ClampVelocityModule');
  const { modules: dragging = [], drag } = limit ? readDrag(limit, system) : {};
  return {
    space,
    inheritVelocity: isChild || space === 'local' ? 0 : inheritedShare(system),
    acceleration: typeof gravity === 'number' ? [0, round(-gravity), 0] : undefined,
    drag,
    modules: [
      ...(typeof gravity === 'number' ? [] : [{ type: 'force', force: [0, -1, 0], curve: bounded(gravity) } as const]),
      ...modules('ForceModule', push),
      ...modules('NoiseModule', noise),
      ...modules('ClampVelocityModule', speedLimit),
      ...dragging,
      ...modules('VelocityModule', drift),
    ],
  };
}

function readGravity({ main, unit }: System): Value {
  const modifier = readValue(main.get('gravityModifier'), 0);
  if (isCurved(modifier))
    main.get('gravityModifier').approximate("it is taken as its mean over the system's duration.");
  return times(either(sidesOf(modifier).map(meanOf)), GRAVITY * unit);
}

/** Of the velocity of the emitter or, for a child, of its parent. */
export function inheritedShare({ source, main }: System): number {
  const module = moduleOf(source, 'InheritVelocityModule');
  if (!module) return main.get('inheritVelocity').number(0, -1000, 1000);
  if (source.get('emitterVelocityMode').number(0) === 2)
    source.get('emitterVelocityMode').drop('the velocity is measured. Give your own to effect.setVelocity.');
  const share = readSteady(module.get('m_Curve'), 0);
  if (share !== 0 && readEnum(module.get('m_Mode'), ['initial', 'current']) === 'current')
    module.get('m_Mode').approximate('particles inherit the velocity only at birth.');
  return Math.min(Math.max(share, -1000), 1000);
}

/** A module's X, Y and Z that are not 0, each with its way in the effect. */
function alongAxes(module: Source, system: System) {
  const inWorld = module.get('inWorldSpace').boolean(false);
  const parts = axesOf(system, inWorld).map((way, i) => ({
    way,
    source: module.get('xyz'[i]),
    value: readValue(module.get('xyz'[i]), 0),
  }));
  return { axes: inWorld ? 'world' : 'effect', parts: parts.filter(({ value }) => value !== 0) } as const;
}

function push(module: Source, system: System): ModuleDefinition[] {
  const { axes, parts } = alongAxes(module, system);
  const isShaken = module.get('randomizePerFrame').boolean(false) && parts.some(({ value }) => isRange(value));
  if (isShaken) module.get('randomizePerFrame').approximate('the push is the mean of its range, and does not shake.');
  return parts.map(({ way, value }) => ({
    type: 'force',
    force: way,
    curve: bounded(isShaken ? meanOf(value) : value),
    axes,
  }));
}

function drift(module: Source, system: System): ModuleDefinition[] {
  const { axes, parts } = alongAxes(module, system);
  const linear = parts.map(({ way, source, value }) => {
    const [x, y, z] = way.map((share) => (Math.abs(share) < 1e-5 ? undefined : times(value, share)));
    if (isRange(value) && [x, y, z].filter((part) => part !== undefined).length > 1)
      source.approximate("the system is tilted, so its range is drawn apart for each of the effect's axes.");
    return { type: 'velocityOverLife', x, y, z, axes } as const;
  });

  const offset = inEffect(
    system,
    [...'XYZ'].map((axis) => readSteady(module.get(`orbitalOffset${axis}`), 0)),
  );
  const position = system.position.map((part, i) => round(part + offset[i]));
  const orbits = axesOf(system, false).flatMap((way, i): ModuleDefinition[] => {
    const curve = bounded(readValue(module.get(`orbital${'XYZ'[i]}`), 0));
    // In a mirror, a turn goes the other way.
    return curve === 0 || !way.some(Boolean)
      ? []
      : [{ type: 'orbit', position, axis: way, speed: round(-1 / RADIANS_PER_DEGREE), curve }];
  });
  const radial = times(readValue(module.get('radial'), 0), system.unit);
  if (system.isChild && (radial !== 0 || orbits.length > 0))
    module.approximate("a child's orbital and radial velocities are about the effect's origin, not its parent.");
  const multiplier = notNegative(bounded(readValue(module.get('speedModifier'), 1)), module.get('speedModifier'));
  const outward: ModuleDefinition[] = radial === 0 ? [] : [{ type: 'velocityOverLife', radial, position }];
  return [
    ...linear,
    ...orbits,
    ...outward,
    ...(multiplier === 1 ? [] : [{ type: 'velocityOverLife', multiplier } as const]),
  ];
}

function speedLimit(module: Source, { unit }: System): ModuleDefinition[] {
  const dampen = module.get('dampen').number(0, 0, 1);
  if (dampen === 0) return [];
  const isByAxis = module.get('separateAxis').boolean(false);
  if (isByAxis) module.get('separateAxis').approximate('the greatest of the three limits holds for the whole speed.');
  const [limit] = (isByAxis ? [...'xyz'] : ['magnitude'])
    .map((name) => notNegative(readValue(module.get(name), 1), module.get(name)))
    .sort((a, b) => meanOf(b) - meanOf(a));
  // Unity's share is lost in a thirtieth of a second, and ours in a sixtieth.
  return [{ type: 'speedLimit', limit: times(limit, unit), damping: round(1 - Math.sqrt(1 - dampen)) }];
}

function readDrag(module: Source, { main, unit }: System): Part {
  const drag = notNegative(readValue(module.get('drag'), 0), module.get('drag'));
  if (drag === 0) return {};
  module.get('drag').approximate('Unity does not document its formula, so this is our nearest kind of drag.');
  const radius = meanOf(readValue(main.get('startSize'), 1)) / 2;
  const area = module.get('multiplyDragByParticleSize').boolean(true) ? Math.PI * radius ** 2 : 1;
  if (!module.get('multiplyDragByParticleVelocity').boolean(true))
    return { drag: round((meanOf(drag) * area) / Math.LN2) };
  return { modules: [{ type: 'airResistance', coefficient: bounded(times(drag, area / (unit || 1))) }] };
}

function noise(module: Source, { unit, life }: System): ModuleDefinition[] {
  for (const name of ['rotationAmount', 'sizeAmount'])
    if (readValue(module.get(name), 0) !== 0) module.get(name).drop('noise only moves particles.');
  const names = module.get('separateAxes').boolean(false) ? ['strength', 'strengthY', 'strengthZ'] : ['strength'];
  const [strength] = names
    .map((name) => readValue(module.get(name), 1))
    .sort((a, b) => Math.abs(meanOf(b)) - Math.abs(meanOf(a)));
  const amount = meanOf(readValue(module.get('positionAmount'), 1));
  if (strength === 0 || amount === 0) return [];
  module.approximate("Unity's noise is a velocity, and ours is a push that strays about as far, alike on every axis.");
  if (module.get('remapEnabled').boolean(false)) module.get('remap').drop('the noise is not remapped.');
  const frequency = module.get('frequency').number(0.5, 0);
  const speed = amount * unit * (module.get('damping').boolean(true) ? 1 : frequency);
  const scroll = round(meanOf(readValue(module.get('scrollSpeed'), 0)) * unit);
  return [
    {
      type: 'noise',
      // A steady push of 2v / t covers as much in t as a speed of v.
      strength: times(strength, (2 * speed) / Math.max(life, 0.1)),
      frequency: round(frequency / (unit || 1)),
      octaves: Math.round(module.get('octaves').number(1, 1, 8)),
      scroll: scroll || undefined,
    },
  ];
}
