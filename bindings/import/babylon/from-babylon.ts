import { isObject } from '../../core/checks/json.js';
import { type EmitterDefinition, type ModuleDefinition, MotesError } from '../../index.js';
import type { ImageOptions } from '../toolkit/images.js';
import { unique } from '../toolkit/names.js';
import { round } from '../toolkit/numbers.js';
import { withoutAlpha } from '../toolkit/paint.js';
import { checkEmitterCount, finish, type Imported } from '../toolkit/result.js';
import { openOptions, Source } from '../toolkit/source.js';
import { meanOf } from '../toolkit/values.js';
import { colors } from './colors.js';
import { drawing } from './drawing.js';
import { motion } from './motion.js';
import { readLifetime, readRate, schedule, timeScaleOf } from './schedule.js';
import { shape } from './shapes.js';
import { readVector, type Setting } from './values.js';

/** Options for {@link fromBabylon}. */
export interface BabylonOptions extends ImageOptions {
  /** Babylon.js is left-handed, so Z is mirrored unless this is set. Set it to play the effect in a left-handed scene. */
  readonly keepZ?: boolean;
}

/** They name a system, or say when code starts and disposes of it, or how an engine computes it. */
const BOOKKEEPING = [
  'id',
  'uniqueId',
  'metadata',
  'preventAutoStart',
  'disposeOnStop',
  'useLogarithmicDepth',
  'activeParticleCount',
  'randomTextureSize',
  'emitRateControl',
  'beginAnimationOnStart',
  'beginAnimationFrom',
  'beginAnimationTo',
  'beginAnimationLoop',
  'autoAnimate',
  'autoAnimateFrom',
  'autoAnimateTo',
  'autoAnimateLoop',
  'autoAnimateSpeed',
];

const isNodeGraph = (json: Source) => /NodeParticle/.test(String(json.get('customType').value));

export function isBabylon(json: Source): boolean {
  const keys = ['systems', 'particleSystems', 'particleEmitterType', 'emitRate', 'minEmitPower'];
  return keys.some((key) => json.has(key)) || (json.has('customType') && isNodeGraph(json));
}

/**
 * Converts what Babylon.js saves with `serialize()`: a `ParticleSystem`, a `ParticleSystemSet`, or the particle systems
 * of a scene.
 *
 * | Babylon.js | Motes |
 * | --- | --- |
 * | `updateSpeed` | A `timeScale` of 60 times that, so all other times keep their numbers |
 * | Box, point, sphere, hemisphere, cylinder and cone emitters | Shapes, with `shapeFill` where births crowd the centre |
 * | `direction1`, `direction2` and `directionRandomizer` | `launchRange`. A direction's length still multiplies the power |
 * | `color1`, `color2`, `colorDead` and colour gradients | `colorOverLife` |
 * | Size and angular speed gradients | `sizeOverLife` and `spinOverLife` |
 * | Velocity and drag gradients | `velocityOverLife`'s `multiplier`, since both only scale the move |
 * | `emitRate` | `rate` or, for a brief or sparse stream, repeating `bursts` |
 * | Emit rate, lifetime and start size gradients | Curves over the `duration` |
 * | `manualEmitCount`, `startDelay`, prewarming and `capacity` | A burst, `delay`, `prewarm` and `capacity` |
 * | Billboard modes, sheets and `renderingGroupId` | `render.mode`, `textureSheet` and `render.order` |
 * | Attached sub-emitters, and ending ones with a `manualEmitCount` | `subEmitter` |
 *
 * @throws {@link MotesError} for a node particle graph, or a value that makes no sense, with its path in the file.
 */
export function fromBabylon(json: object, options?: BabylonOptions): Imported {
  const file = new Source(json, '', [], true);
  if (!isObject(json)) file.refuse('a serialised particle system, which is an object');
  if (isNodeGraph(file))
    throw new MotesError(
      'unsupported-version',
      'this is a graph of the Node Particle Editor, which is newer than Motes reads. Expected a ParticleSystem or a set of them.',
      { path: 'customType' },
    );
  const given = openOptions(options, ['images', 'keepZ'], file.warnings);
  const list = ['systems', 'particleSystems'].find((key) => file.has(key));
  const systems = list ? file.get(list).items(1) : [file];
  checkEmitterCount(systems.length);
  const isOnSphere = list === 'systems' && file.has('emitter');
  if (isOnSphere) file.get('emitter').drop("the set's own sphere is not drawn.");
  if (list === 'particleSystems') file.get(list).approximate('nothing else of the scene is imported.');

  const setting = {
    mirror: given.get('keepZ').boolean(false) ? 1 : -1,
    images: given.get('images'),
    names: new Set<string>(),
  };
  const emitters = systems.flatMap((system) => convert(system, setting, isOnSphere ? 'set' : undefined));
  for (const unread of (list === 'particleSystems' ? file.get(list) : file).unread())
    unread.drop('this is not a setting that Motes knows, so it is left out.');
  return finish({ name: list ? undefined : emitters[0].name, emitters }, file.warnings);
}

/** The system, followed by its descendants. Whatever holds it gives it its place. */
function convert(system: Source, setting: Setting, holder?: 'set' | 'parent'): EmitterDefinition[] {
  if (!isObject(system.value)) system.refuse('a particle system');
  for (const key of [...BOOKKEEPING, 'emitter', 'emitterId']) system.get(key);
  if (system.get('animations').optionalItems().length > 0)
    system.get('animations').drop('animations of its settings are left out. Move the effect, or use parameters.');
  if (!holder && system.has('emitterId'))
    system.get('emitterId').approximate("the effect's own place stands for this mesh's, so attach the effect to it.");
  const name = unique(system.get('name').text('') || 'particles', setting.names);
  const offset = readVector(system.get('worldOffset'), setting);
  const origin = holder || system.has('emitterId') ? [0, 0, 0] : readVector(system.get('emitter'), setting);
  const lifetime = readLifetime(system);
  const timing = schedule(system, lifetime);
  const { modules: shapes, centre, ...launch } = shape(system, setting);
  const { modules: forces, ...moving } = motion(system, setting, offset);
  const { modules: tints, color, intensity } = colors(system);
  const { modules: looks, render, ...start } = drawing(system, setting, launch.speed === 0);
  const { modules: feeds, emitters: descendants } = children(system, setting, meanOf(lifetime));
  const emitter: EmitterDefinition = {
    name,
    timeScale: timeScaleOf(system),
    ...(holder === 'parent' ? { lifetime } : timing),
    space: system.get('isLocal').boolean(false) && holder !== 'parent' ? 'local' : 'world',
    position: origin.map((part, i) => round(part + offset[i] + centre[i])),
    ...launch,
    ...moving,
    color,
    ...start,
    modules: [...shapes, ...forces, ...tints, ...looks, ...feeds],
    render: { ...render, intensity: intensity === 1 ? undefined : intensity },
  };
  return [render.alphaFrom ? withoutAlpha(emitter) : emitter, ...descendants];
}

/** Babylon.js starts a whole system for each event. Motes bears children at the event, or along the path. */
function children(system: Source, setting: Setting, life: number) {
  const groups = system.get('subEmitters').optionalItems();
  const modules: ModuleDefinition[] = [];
  const emitters: EmitterDefinition[] = [];
  if (groups.length > 1)
    system
      .get('subEmitters')
      .approximate('each group has an equal chance, but a particle may get several of them, or none.');
  for (const link of groups.flatMap((group) => group.items())) {
    const child = link.get('particleSystem');
    const family = convert(child, setting, 'parent');
    emitters.push(...family);
    const isAttached = link.get('type').number(1) === 0;
    const common = {
      type: 'subEmitter',
      emitter: family[0].name as string,
      probability: groups.length > 1 ? round(1 / groups.length) : undefined,
      inheritVelocity: link.get('inheritedVelocityAmount').number(0, -2000, 2000) / 2 || undefined,
    } as const;
    if (link.get('inheritDirection').boolean(false))
      link.get('inheritDirection').drop("children are not turned to their parent's direction.");
    if (isAttached && child.get('isLocal').boolean(false))
      child.get('isLocal').drop('children do not follow their parent once they are born.');
    for (const key of ['startDelay', 'preWarmCycles'])
      if (child.get(key).number(0) > 0) child.get(key).drop('children are born at their event.');
    for (const key of ['emitRateGradients', 'lifeTimeGradients', 'startSizeGradients'])
      if (child.has(key)) child.get(key).approximate('a child has no clock of its own to read this by.');

    const count = Math.floor(child.get('manualEmitCount').number(-1));
    const rate = meanOf(readRate(child));
    const duration = child.get('targetStopDuration').number(0, 0);
    const pace = timeScaleOf(child) / (timeScaleOf(system) || 1);
    const capacity = child.get('capacity').number(1e6, 0);
    if (count >= 0) modules.push({ ...common, on: isAttached ? 'birth' : 'death', count: Math.min(count, capacity) });
    else if (isAttached) {
      const share = duration > 0 ? Math.min(duration / (life * pace), 1) : 1;
      const room = Math.min(capacity / (rate * Math.min(meanOf(readLifetime(child)), life * pace)) || 1, 1);
      if (share * room < 1) link.approximate("as many children are spread over their parent's whole life.");
      modules.push({ ...common, on: 'life', rate: round(rate * pace * share * room) });
    } else {
      link.approximate(
        `all that the child would bear in ${duration > 0 ? 'its duration' : 'a second'} is born at once.`,
      );
      modules.push({ ...common, on: 'death', count: Math.min(Math.round(rate * (duration || 1)), capacity) });
    }
  }
  return { modules, emitters };
}
