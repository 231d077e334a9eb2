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
 * Defaults are those of an emitter inserted in Studio, except that a missing `Texture` is the soft disc and a missing
 * `LightInfluence` is 0. `Right` is +X, `Top` is +Y and `Back` is +Z. Values may be written in these forms:
 *
 * | Type | Forms |
 * | --- | --- |
 * | `NumberRange` | `5`, `[5, 10]` or `{ Min, Max }` |
 * | Enum | `"Top"`, `"Enum.NormalId.Top"` or `1` |
 * | `Vector2`, `Vector3` | `[x, y, z]` or `{ X, Y, Z }` |
 * | `Color3` | `"#rrggbb"`, or `[r, g, b]` or `{ R, G, B }`, where 1 is white |
 * | Sequence | One value, `[start, end]`, or a list of `[time, value, envelope?]` or `{ Time, Value, Envelope }` |
 *
 * Motion, colour, transparency, `LockedToPart` and `TimeScale` carry over as they are. These differ:
 *
 * | Roblox | In Motes |
 * | --- | --- |
 * | `Size` | Doubled, since it is a half-width. Roblox's reference is vague, but measurements in Studio and an independent renderer agree. |
 * | `Squash` | At s above 0, the height is 1 + s times the size and the width its inverse. Below 0, the other way. |
 * | Envelopes | A particle keeps one place in the envelope, where Roblox draws afresh for each keypoint. |
 * | `Rate`, `Lifetime` | A life is cut to 20 seconds. A rate is cut to 400 only if over a million would be alive. |
 * | `Enabled` | When false, the rate is 0, and `emitter.emit(count)` stands for `Emit`. |
 * | Attributes `EmitCount`, `EmitDelay`, `EmitDuration` | Played once, as effect packs' scripts do: after the delay, a burst, and the rate for the duration. In JSON, put them in `Attributes`. |
 * | `Rotation`, `RotSpeed` | The sign changes, since Roblox's angles are clockwise. |
 * | `Orientation` | All four. Under `VelocityParallel` the picture's right leads, `Rotation` is the nearest quarter turn, and there is no spin. |
 * | `Brightness`, a `Color` above 1 | `render.intensity`. |
 * | `ZOffset` | `render.order`. It does not move sprites through solid surfaces. |
 * | `LightEmission`, `LightInfluence` | Additive from 0.5 up. The scene's light is left out. |
 * | `WindAffectsDrag` | `followWind`, which is our own model. Set `world.wind`. |
 * | `ShapeInOut` | `InAndOut` becomes two emitters, with half the births each. |
 * | Flipbooks | `Random` plays in order from a random frame. A range of frame rates becomes its average. |
 * | `Texture` | The name only. Give a view your copy of the image under that name, or change it to a URL. |
 *
 * `SpreadAngle` turns the direction by up to ± each angle in turn, uniformly. From a sphere or a cylinder, the spread
 * is a cone of the larger angle.
 *
 * | Face | `SpreadAngle.X` turns about | `SpreadAngle.Y` turns about |
 * | --- | --- | --- |
 * | Top, Bottom | X | Z |
 * | Front, Back | X | Y |
 * | Right, Left | Z | Y |
 *
 * Each shape is stretched to the parent's size, with its axis along `EmissionDirection`.
 *
 * | Shape | Particles leave | `Surface` | `ShapePartial` |
 * | --- | --- | --- | --- |
 * | `Box` | Along `EmissionDirection` | All six faces | Not applied |
 * | `Sphere` | Away from the centre | The shell | The share of the angle from pole to pole. Caps other than a half are denser towards their axis. |
 * | `Cylinder` | Square to the side | The side alone | The radius at the emitting end, so 0 is a cone |
 * | `Disc` | Along `EmissionDirection` | As `Volume` | The ring's share of the radius, so 1 is full, as Roblox's guide has it. Its reference says the reverse. |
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
