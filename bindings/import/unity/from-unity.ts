import { badArgument } from '../../core/checks/arguments.js';
import { type EmitterDefinition, type ModuleDefinition, MotesError } from '../../index.js';
import { unique } from '../toolkit/names.js';
import { checkEmitterCount, finish, type Imported } from '../toolkit/result.js';
import { openOptions } from '../toolkit/source.js';
import { readAssets } from './assets.js';
import { collision } from './collision.js';
import { isUnityFile } from './documents.js';
import { schedule } from './emission.js';
import { forces } from './forces.js';
import { colors, sizes } from './looks.js';
import { readObjects, type UnityObject } from './prefabs.js';
import { order, particles, WIDTH } from './renderer.js';
import { renderMode } from './rotation.js';
import { launch } from './shape.js';
import { linkChildren } from './sub-emitters.js';
import { joined, moduleOf, type Part, readSystem, type Scene, type System } from './system.js';
import { ribbon, trail, trailMode } from './trails.js';
import { lineage, type Node, readTree } from './tree.js';
import { warnOfUnknownKeys } from './unknown-keys.js';

/** Options for {@link fromUnity}. */
export interface UnityOptions {
  /**
   * The project's other files by their paths, each with its `.meta` file: the text or bytes of materials, prefabs, shaders
   * and meshes and, for an image, the URL that the effect should use.
   */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

/** These hold other things, and do nothing themselves. */
const STRUCTURE = /^((Rect)?Transform|ParticleSystem(Renderer)?|CanvasRenderer|MeshFilter)$/;

/**
 * Converts every `ParticleSystem` in the text of a Unity prefab or scene to an emitter of one effect. Z is mirrored, so
 * that Unity's forward is −Z.
 *
 * @throws {@link MotesError} when the file is binary, cut short, from a newer Unity, or has no particle system.
 */
export function fromUnity(text: string, options?: UnityOptions): Imported {
  if (typeof text !== 'string') throw badArgument('the text of a .prefab or .unity file', text, 'text');
  if (!isUnityFile(text.replace(/^\uFEFF+/, '')))
    throw new MotesError('invalid-value', 'expected a Unity prefab or scene, which starts with %YAML and %TAG !u!.');
  const warnings: MotesError[] = [];
  const assets = readAssets(openOptions(options, ['files'], warnings).get('files'));
  const objects = readObjects(text, assets, warnings);
  const nodeOf = readTree(objects, warnings);
  const components = [...objects.values()].filter(({ fields }) => fields.m_GameObject && !fields.isRemoved);
  const found = components.filter((object) => object.type === 'ParticleSystem' && !nodeOf(object).isRemoved);
  if (found.length === 0) throw nothingToImport(components, warnings);
  checkEmitterCount(found.length);

  const isScene = [...objects.values()].some(({ type }) => type === 'RenderSettings');
  const shared = lineage(nodeOf(found[0])).filter((node) =>
    found.every((object) => lineage(nodeOf(object)).includes(node)),
  );
  const root = shared.at(isScene ? -1 : 0);
  const scene: Scene = {
    objects,
    assets,
    origin: root?.frame.position ?? [0, 0, 0],
    warnings,
    materials: new Map(),
    nodeOf,
  };
  const names = new Set<string>();
  const systems = inDrawingOrder(found, nodeOf).map((object) =>
    readSystem(object, unique(nodeOf(object).name, names), scene),
  );
  const feeders = linkChildren(systems);
  const playing = chooseActive(systems, shared);
  const emitters = systems.flatMap((system) =>
    convert(system, feeders.get(system) ?? [], names).map((emitter) =>
      playing.includes(system) ? emitter : { ...emitter, enabled: false },
    ),
  );
  warnOfOthers(components, scene);
  const distinct = new Map(warnings.map((warning) => [warning.message, warning]));
  return finish({ name: root?.name, emitters }, [...distinct.values()]);
}

function nothingToImport(components: readonly UnityObject[], [lost]: readonly MotesError[]): MotesError {
  const other = components.find(({ type }) => /^VisualEffect$|ParticleEmitter$/.test(type))?.type;
  const hint = other
    ? ` Its ${other} is another kind of effect, which Motes does not import.`
    : lost
      ? ` ${lost.message}`
      : '';
  return new MotesError('missing-value', `this Unity file has no ParticleSystem in it.${hint}`);
}

/** Parents before their children, unless a sorting fudge says otherwise: a higher one is farther back. */
function inDrawingOrder(systems: readonly UnityObject[], nodeOf: Scene['nodeOf']): UnityObject[] {
  const fudge = (system: UnityObject) =>
    Number(nodeOf(system).components.find(({ type }) => type === 'ParticleSystemRenderer')?.fields.m_SortingFudge) || 0;
  return [...systems].sort((a, b) => fudge(b) - fudge(a) || lineage(nodeOf(a)).length - lineage(nodeOf(b)).length);
}

/** An effect that is switched off as a whole is waiting to be played. */
function chooseActive(systems: readonly System[], shared: readonly Node[]): System[] {
  const active = systems.filter(({ node }) => lineage(node).every((each) => each.isActive || shared.includes(each)));
  const playing = active.length > 0 ? active : [...systems];
  for (const { source } of systems.filter((system) => !playing.includes(system)))
    source.approximate('its object is inactive, so the emitter is disabled.');
  const waiting = playing.find(({ source, isChild }) => !isChild && !source.get('playOnAwake').boolean(true));
  waiting?.source
    .get('playOnAwake')
    .drop('an effect plays once it is added, with all its emitters. Add it when it is needed.');
  return playing;
}

/** One emitter or, for particles that are drawn as well as their ribbon, two that move alike. */
function convert(system: System, feeders: readonly ModuleDefinition[], names: Set<string>): EmitterDefinition[] {
  const { name, source, isChild } = system;
  warnOfUnknownKeys(system);
  moduleOf(source, 'LightsModule')?.drop('particles give no light.');
  const motion = joined([{ name }, schedule(system), launch(system), forces(system), collision(system), order(system)]);
  const isDrawn = renderMode(system) !== 'none';
  const strips = trailMode(system);
  if (strips === 'ribbon' && !isDrawn) return [joined([motion, ribbon(system), { modules: feeders }])];

  const hidden = (): Part => joined([sizes(system, WIDTH), colors(system, [1, 1, 1, 1]), { render: { mode: 'none' } }]);
  const emitter = joined([
    motion,
    isDrawn ? particles(system) : hidden(),
    strips === 'trail' ? trail(system) : {},
    { modules: feeders },
  ]);
  if (strips !== 'ribbon') return [emitter];
  if (isChild) {
    source.get('TrailModule').drop('a sub-emitter draws its particles or a ribbon, but not both.');
    return [emitter];
  }
  source.get('TrailModule').approximate('the ribbon is a second emitter, and the two share a fixed seed.');
  const seed = motion.seed ?? names.size;
  return [joined([motion, ribbon(system), { name: unique(`${name} ribbon`, names), seed }]), { ...emitter, seed }];
}

function warnOfOthers(components: readonly UnityObject[], { nodeOf, warnings }: Scene): void {
  const others = components.filter(({ type }) => !STRUCTURE.test(type));
  for (const type of new Set(others.map((other) => other.type))) {
    const [first, ...more] = others.filter((other) => other.type === type);
    const rest = more.length > 0 ? `, with ${more.length} more of its class` : '';
    const reason = `only particle systems are imported, so this ${type} is left out${rest}.`;
    warnings.push(new MotesError('not-imported', reason, { path: `${nodeOf(first).path}.${type}` }));
  }
}
