import { isObject } from '../../core/checks/json.js';
import type { EmitterDefinition, MotesError } from '../../index.js';
import { ORIGIN } from '../toolkit/frame.js';
import { between, CREEP, negated, type Range } from '../toolkit/numbers.js';
import { finish, type Imported } from '../toolkit/result.js';
import { openOptions, Source } from '../toolkit/source.js';
import { readEmission, schedule } from './emission.js';
import { launch, type Parent } from './launch.js';
import { looks } from './looks.js';
import { readEnum, readRange, readVector } from './values.js';

/** Options for {@link fromRoblox}. */
export interface RobloxOptions {
  /** The size of the part that holds the emitter, in studs. Without it, particles are born at a point, as from an attachment. */
  readonly parentSize?: readonly number[];
}

/** Roblox cuts a longer one short. */
const LONGEST_LIFE = 20;

/** Every instance is saved with these, and they say nothing of its particles. */
const BOOKKEEPING = 'Archivable Capabilities DefinesCapabilities HistoryId Sandboxed SourceAssetId UniqueId'.split(' ');

/**
 * Converts the properties of a Roblox `ParticleEmitter`, under their own names, to an effect in studs.
 * The effect's frame is the parent's, so give it the parent's transform.
 *
 * @throws {@link MotesError} for a value that makes no sense, with its path.
 */
export function fromRoblox(properties: object, options?: RobloxOptions): Imported {
  const source = new Source(properties);
  if (!isObject(properties)) source.refuse("a ParticleEmitter's properties, which are an object");
  const className = source.get('ClassName');
  if (!className.oneOf(['ParticleEmitter'], 'ParticleEmitter')) className.refuse('"ParticleEmitter"');
  const parent = { frame: ORIGIN, size: readParentSize(options, source.warnings) };
  const name = source.get('Name').text('') || undefined;
  const emitters = convertEmitter(source.has('Properties') ? source.get('Properties') : source, parent, name);
  warnOfUnread(source);
  return finish({ name, emitters }, source.warnings);
}

export function readParentSize(options: RobloxOptions | undefined, warnings: MotesError[]): number[] | undefined {
  const size = openOptions(options, ['parentSize'], warnings).get('parentSize');
  return size.isGiven ? readVector(size, 'XYZ', 0) : undefined;
}

export function warnOfUnread(properties: Source): void {
  for (const unread of properties.unread()) unread.drop('this is not a property that Motes knows, so it is left out.');
}

/** One emitter or, for particles that go both in and out, two. */
export function convertEmitter(properties: Source, parent: Parent, name: string | undefined): EmitterDefinition[] {
  const get = (key: string) => properties.get(key);
  for (const key of BOOKKEEPING) get(key).settle();
  if (get('Tags').value) get('Tags').drop('this is for scripts to read.');

  const lifetime = readLifetime(get('Lifetime'));
  const lives = lifetime[1] > 0;
  const emission = readEmission(properties, lifetime[1]);
  const timeScale = get('TimeScale').number(1, 0);
  const drag = get('Drag').number(0);
  const { modules: shapes, ...aim } = launch(properties, parent);
  const { modules: changes, render, ...start } = looks(properties, lifetime);
  const given = readRange(get('Speed'), [5, 5]);
  const speed: Range = render?.mode === 'oriented' && !given.some(Boolean) ? [CREEP, CREEP] : given;
  const emitter: EmitterDefinition = {
    name,
    enabled: lives,
    timeScale,
    space: get('LockedToPart').boolean(false) ? 'local' : 'world',
    ...schedule(emission, timeScale),
    lifetime: lives ? between(lifetime) : undefined,
    ...aim,
    speed: between(speed),
    inheritVelocity: get('VelocityInheritance').number(0, -1000, 1000),
    acceleration: readVector(get('Acceleration'), 'XYZ'),
    drag,
    followWind: get('WindAffectsDrag').boolean(false) && drag > 0,
    ...start,
    modules: [...shapes, ...changes],
    render,
  };

  if (emitter.space === 'local' && emitter.inheritVelocity)
    get('VelocityInheritance').drop('particles that are locked to their part already move with it.');

  const way = readEnum(get('ShapeInOut'), ['Outward', 'Inward', 'InAndOut'], 'Outward');
  const inward = { ...emitter, speed: between(negated(speed)) };
  if (way !== 'InAndOut') return [way === 'Inward' ? inward : emitter];
  get('ShapeInOut').approximate('it becomes two emitters, one outward and one inward, each at half the rate.');
  const half = (whole: (count: number) => number) =>
    schedule({ ...emission, rate: emission.rate / 2, count: whole(emission.count / 2) }, timeScale);
  return [
    { ...emitter, ...half(Math.ceil) },
    { ...inward, bursts: [], ...half(Math.floor), name: name && `${name} inward` },
  ];
}

function readLifetime(source: Source): Range {
  const [min, max] = readRange(source, [5, 10], 0);
  if (max > LONGEST_LIFE) source.approximate(`it is cut to ${LONGEST_LIFE} seconds, as Roblox cuts it.`);
  if (max === 0) source.approximate('with a lifetime of 0 nothing is born, so the emitter is disabled.');
  return [Math.min(min, LONGEST_LIFE), Math.min(max, LONGEST_LIFE)];
}
