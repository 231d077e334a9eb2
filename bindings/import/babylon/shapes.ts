import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { dot } from '../toolkit/frame.js';
import { curveOf } from '../toolkit/keys.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { fitted, times, traced } from '../toolkit/values.js';
import { readRange, readVector, type Setting } from './values.js';

const KINDS = ['box', 'point', 'sphere', 'hemispheric', 'cylinder', 'cone', 'mesh', 'custom'] as const;

interface Launch extends Pick<EmitterDefinition, 'direction'> {
  readonly speed: Value;
  readonly modules: ModuleDefinition[];
}

export function shape(system: Source, setting: Setting): Launch & { centre: number[] } {
  // The oldest files have a box's settings on the system itself.
  const source = system.has('particleEmitterType') ? system.get('particleEmitterType') : system;
  const type = source === system ? 'box' : source.get('type').text('box').toLowerCase();
  const kind = KINDS.find((each) => type.startsWith(each));
  if (!kind) source.get('type').approximate('Babylon.js and Motes both take an unknown emitter as a box.');
  const power = readRange(system, 'EmitPower', 1);
  const randomizer = source.get('directionRandomizer').number(0);
  const isDirected = type.includes('directed');
  let centre = [0, 0, 0];
  let modules: ModuleDefinition[] = [];
  let launch: Launch | undefined;

  if (kind === 'box' || !kind) {
    const [low, high] = [
      readVector(source.get('minEmitBox'), setting, [-0.5, -0.5, -0.5]),
      readVector(source.get('maxEmitBox'), setting, [0.5, 0.5, 0.5]),
    ];
    const size = low.map((part, i) => round(Math.abs(high[i] - part)));
    centre = low.map((part, i) => (part + high[i]) / 2);
    if (size.some(Boolean)) modules = [{ type: 'box', size }];
  } else if (kind === 'mesh' || kind === 'custom') {
    source.drop(
      `its ${kind === 'mesh' ? 'mesh is' : 'functions are'} not in the file, so particles are born at a point.`,
    );
    if (kind === 'custom') launch = { speed: 0, modules: [] };
  } else if (kind !== 'point') {
    const radius = source.get('radius').number(1, 0);
    const range = source.get('radiusRange').number(1);
    const solid =
      kind === 'cone'
        ? cone(source, radius, range)
        : kind === 'cylinder'
          ? cylinder(source, radius, range)
          : ball(radius, range, kind === 'hemispheric');
    modules =
      radius > 0 || kind === 'cylinder' || (kind === 'cone' && source.get('angle').number(Math.PI) === 0) ? solid : [];
    if (!isDirected)
      launch =
        kind === 'cylinder'
          ? sideways(power, radius, randomizer, setting)
          : outward(power, modules.length > 0, randomizer, setting);
  }
  launch ??= directed(source, power, setting);
  return { ...launch, centre, modules: [...modules, ...launch.modules] };
}

/** Babylon.js makes every distance from the centre as likely, rather than every place. */
function fill(range: number): ModuleDefinition[] {
  return range === 0
    ? []
    : [{ type: 'shapeFill', distance: curveOf(traced((t) => [Math.abs(1 - range * (1 - t))], [1 - 1 / range])) }];
}

function ball(radius: number, range: number, hemisphere: boolean): ModuleDefinition[] {
  return [{ type: 'sphere', radius, innerRadius: radius, hemisphere: hemisphere || undefined }, ...fill(range)];
}

function cylinder(source: Source, radius: number, range: number): ModuleDefinition[] {
  const [innerRadius, outer] = [radius * Math.abs(1 - range), radius].map(round).sort((a, b) => a - b);
  return [{ type: 'cylinder', radius: outer, innerRadius, height: Math.abs(source.get('height').number(1)) }];
}

/** A disc at the cone's full height, drawn towards the apex. */
function cone(source: Source, radius: number, range: number): ModuleDefinition[] {
  const angle = source.get('angle').number(Math.PI);
  const height = round(angle === 0 ? 1 : radius / Math.tan(angle / 2));
  const heightRange = source.get('heightRange').number(1, 0, 1);
  const distance = source.get('emitFromSpawnPointOnly').boolean(false)
    ? 1e-4
    : fitted((t) => 1 - (heightRange * (1 - t)) ** 2);
  return [
    {
      type: 'line',
      points: [
        [round(radius * (1 - range)), height, 0],
        [radius, height, 0],
      ],
    },
    { type: 'shapeTransform', angle: { min: 0, max: 360 } },
    ...(distance === 1 ? [] : [{ type: 'shapeFill', distance } as const]),
  ];
}

/** These directions are not normalised: their lengths multiply the power. */
function directed(source: Source, power: Value, setting: Setting): Launch {
  const [one, other] = ['direction1', 'direction2'].map((key) => readVector(source.get(key), setting, [0, 1, 0]));
  if (String(one) !== String(other)) {
    const [min, max] = [Math.min, Math.max].map((end) => one.map((part, i) => end(part, other[i])));
    return { speed: power, modules: [{ type: 'launchRange', min, max }] };
  }
  return { direction: one.some(Boolean) ? one : undefined, speed: times(power, Math.sqrt(dot(one, one))), modules: [] };
}

/** The randomiser adds only positive numbers, so it also leans the spray. */
function outward(power: Value, hasSize: boolean, randomizer: number, { mirror }: Setting): Launch {
  if (randomizer === 0) return { direction: 'outward', speed: hasSize ? power : 0, modules: [] };
  // From a point there is no outward, and the randomiser alone gives the direction.
  const reach = hasSize ? randomizer : Math.sign(randomizer) * 1e4;
  const deflection: ModuleDefinition = {
    type: 'launchRange',
    min: [0, 0, 0],
    max: [reach, reach, reach * mirror],
    deflect: true,
  };
  return { direction: 'outward', speed: power, modules: [deflection] };
}

function sideways(power: Value, radius: number, randomizer: number, { mirror }: Setting): Launch {
  const modules: ModuleDefinition[] = radius > 0 ? [{ type: 'nozzle', angle: 90 }] : [];
  const reach = Math.abs(randomizer);
  if (reach > 0) {
    modules.push(
      { type: 'launchAngle', angle: { min: round(-90 * reach), max: round(90 * reach) } },
      { type: 'launchRange', min: [0, -reach / 2, 0], max: [0, reach / 2, 0], deflect: true },
    );
  }
  return { direction: [0, 0, mirror], speed: power, modules };
}
