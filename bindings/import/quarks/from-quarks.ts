import { isObject } from '../../core/checks/json.js';
import { type EmitterDefinition, MotesError } from '../../index.js';
import { ORIGIN } from '../toolkit/frame.js';
import type { ImageOptions } from '../toolkit/images.js';
import { withoutAlpha } from '../toolkit/paint.js';
import { checkEmitterCount, finish, type Imported } from '../toolkit/result.js';
import { openOptions, Source } from '../toolkit/source.js';
import { linkChildren } from './children.js';
import { drawing } from './drawing.js';
import { forces } from './forces.js';
import { looks } from './looks.js';
import { orientation } from './orientation.js';
import { readScene } from './scene.js';
import { shape } from './shapes.js';
import { type System, setUp } from './system.js';

/** Options for {@link fromQuarks}. */
export interface QuarksOptions extends ImageOptions {
  /** Play an older file as the release of three.quarks that saved it did, rather than as 0.17 plays it. */
  readonly asSaved?: boolean;
}

export function isBareSystem(json: Source): boolean {
  return json.has('startLife') && json.has('emissionOverTime');
}

/**
 * Converts what three.quarks saves with `toJSON`, in its present form or an older one, to an effect that plays as
 * it does in three.quarks 0.17. With `asSaved`, it plays as it did in the release that saved it.
 *
 * | three.quarks | Motes |
 * | --- | --- |
 * | All nine shapes, with their arcs, thickness and modes | Shapes, with `shapeFill`, `nozzle` and `launchRange` |
 * | Constants, intervals, Béziers, colour ranges and gradients | Values and gradients, in degrees rather than radians |
 * | `ApplyForce`, `ForceOverLife`, `GravityForce`, `OrbitOverLife` | `force`, `attractor` and `orbit` |
 * | `SpeedOverLife`, `LimitSpeedOverLife` | `velocityOverLife`'s `multiplier`, and `speedLimit` |
 * | Size, colour and rotation over life or by speed | The modules of those names, and the spin settings |
 * | Tiles and `FrameOverLife` | `textureSheet` |
 * | Billboards, stretched billboards and meshes | `render.mode`, with the material's map and blend |
 * | `EmitSubParticleSystem`, for a child that starts with a burst | `subEmitter` |
 * | `emissionOverTime` | `rate` or, for a brief or sparse stream, repeating `bursts` |
 * | A prefab's start times | `delay` |
 *
 * What three.quarks ignores is ignored without a warning: a burst's `cycle` and `interval`, a basic material's `color`,
 * `userData`, and all but the last behaviour that sets the size or the colour.
 *
 * @throws {@link MotesError} for a newer version, or a value that makes no sense, with its path in the file.
 */
export function fromQuarks(json: object, options?: QuarksOptions): Imported {
  const file = new Source(json, '', [], true);
  if (!isObject(json)) file.refuse("three.quarks' JSON, which is an object");
  const given = openOptions(options, ['images', 'asSaved'], file.warnings);
  const nodes = isBareSystem(file)
    ? [{ ps: file, uuid: '', name: '0', frame: ORIGIN, isVisible: true, delay: 0 }]
    : readScene(file);
  if (nodes.length === 0)
    throw new MotesError('invalid-value', 'this three.js object holds no ParticleEmitter of three.quarks.', {
      path: 'object',
    });
  checkEmitterCount(nodes.length);
  const systems = nodes.map((node) => setUp(node, file, given.get('images'), given.get('asSaved').boolean(false)));
  const family = linkChildren(systems);
  const emitters = family.map(({ system, modules }) => {
    const emitter = convert(system);
    return { ...emitter, modules: [...(emitter.modules ?? []), ...modules] };
  });
  for (const { ps } of nodes)
    for (const unread of ps.unread()) unread.drop('this is not a setting that Motes knows, so it is left out.');
  const name = file.get('object').get('name').text('') || undefined;
  return finish({ name, emitters }, file.warnings);
}

function convert(system: System): EmitterDefinition {
  const { modules: shapes, ...launch } = shape(system);
  const { modules: changes, intensity, isOpaque, ...start } = looks(system);
  const { modules: turns, ...angles } = orientation(system);
  const { modules: drawn, render } = drawing(system, isOpaque);
  const emitter: EmitterDefinition = {
    name: system.name,
    space: system.space,
    ...system.timing,
    ...launch,
    ...start,
    ...angles,
    modules: [...shapes, ...forces(system), ...turns, ...changes, ...drawn],
    render: { ...render, intensity: intensity === 1 ? undefined : intensity },
  };
  return render.alphaFrom ? withoutAlpha(emitter) : emitter;
}
