// One ParticleSystem, with all that its modules need to know of it.
import { type EmitterDefinition, type ModuleDefinition, MotesError, type Value } from '../../index.js';
import { type Axes, turned } from '../toolkit/frame.js';
import { round } from '../toolkit/numbers.js';
import { Source } from '../toolkit/source.js';
import { asLifetime, isCurved, isRange, meanOf, times, valueAt } from '../toolkit/values.js';
import type { Assets } from './assets.js';
import type { Material } from './material.js';
import type { Objects, UnityObject } from './prefabs.js';
import { lineage, type Node, worldScale } from './tree.js';
import { mirrored, readEnum, readValue } from './values.js';

export interface Scene {
  readonly objects: Objects;
  readonly assets: Assets;
  /** The place in the world that becomes the effect's origin. */
  readonly origin: readonly number[];
  readonly warnings: MotesError[];
  readonly materials: Map<string, Material>;
  nodeOf(component: UnityObject): Node;
}

export interface System {
  readonly scene: Scene;
  readonly object: UnityObject;
  readonly node: Node;
  readonly name: string;
  readonly source: Source;
  readonly main: Source;
  /** Not given when it has none, or that is switched off. */
  readonly renderer: Source;
  /** In the effect. A sub-emitter's is 0, since its parent's particles place it. */
  position: readonly number[];
  isChild: boolean;
  /** What its shape is multiplied by along each of its axes, and what its particles are. */
  readonly shapeScale: readonly number[];
  readonly scale: readonly number[];
  /** One factor for what has no axis. */
  readonly unit: number;
  readonly space: 'local' | 'world';
  readonly duration: number;
  readonly lifetime: Value | 'forever';
  /** The mean lifetime, for what Motes cannot tie to each particle's own. */
  readonly life: number;
}

/** Some of an emitter. */
export type Part = EmitterDefinition & { readonly modules?: readonly ModuleDefinition[] };

/** That of Unity 6. */
const NEWEST = 8;

/** In seconds: it stands for a lifetime with no end, where a number is needed. */
const LONG_LIFE = 10;

export function readSystem(object: UnityObject, name: string, scene: Scene): System {
  const node = scene.nodeOf(object);
  const source = new Source(object.fields, node.path, scene.warnings, true);
  const version = source.get('serializedVersion').number(1);
  if (version > NEWEST) {
    const reason = `a newer Unity saved this system, as version ${version}. Motes reads up to ${NEWEST}, which is Unity 6.`;
    throw new MotesError('unsupported-version', reason, { path: source.get('serializedVersion').path });
  }
  const renderer = readRenderer(node, scene);

  // Before 5.3, only the shape was scaled.
  const scaling = readEnum(source.get('scalingMode'), ['hierarchy', 'local', 'shape'], 2);
  // Unity's own arithmetic leaves scales such as 1.000001.
  const shapeScale = (scaling === 'local' ? node.ownScale : worldScale(node)).map((factor) =>
    Number(factor.toPrecision(5)),
  );
  const scale = scaling === 'shape' ? [1, 1, 1] : shapeScale;
  const lifetime = readLifetime(source);
  return {
    scene,
    object,
    node,
    name,
    source,
    main: source.get('InitialModule'),
    renderer,
    position: placeOf(node, scene),
    isChild: false,
    shapeScale,
    scale,
    unit: round(scale.reduce((sum, factor) => sum + Math.abs(factor), 0) / 3),
    space: readSpace(source),
    duration: source.get('lengthInSec').number(5, 1e-5),
    lifetime,
    life: lifetime === 'forever' ? LONG_LIFE : Math.max(meanOf(lifetime), 1e-3),
  };
}

function readRenderer(node: Node, { warnings }: Scene): Source {
  const fields = node.components.find(({ type }) => type === 'ParticleSystemRenderer')?.fields;
  const renderer = new Source(fields, `${node.path}.Renderer`, warnings, true);
  if (renderer.get('m_Enabled').boolean(true)) return renderer;
  const isInInterface = lineage(node).some(({ components }) =>
    components.some(({ type }) => type === 'CanvasRenderer'),
  );
  if (!isInInterface) return new Source(undefined, renderer.path, warnings);
  renderer.get('m_Enabled').approximate('it is off for a script to draw on a canvas, so it is taken as on.');
  return renderer;
}

export function placeOf(node: Node, { origin }: Scene): number[] {
  return node.frame.position.map((part, i) => round(part - origin[i]));
}

function readSpace(source: Source): System['space'] {
  const setting = source.get('moveWithTransform');
  // It was a switch until 5.5 made it a choice, in the opposite order.
  const isChoice =
    source.has('moveWithCustomTransform') ||
    source.get('serializedVersion').number(source.has('speed') ? 1 : NEWEST) >= 5;
  if (!isChoice) return setting.boolean(true) ? 'local' : 'world';
  const space = readEnum(setting, ['local', 'world', 'custom']);
  if (space === 'custom') setting.approximate('particles are in world space, and follow no other transform.');
  return space === 'local' ? 'local' : 'world';
}

function readLifetime(source: Source): System['lifetime'] {
  const start = source.get('InitialModule').get('startLifetime');
  if (typeof start.value === 'object' && start.get('scalar').value === 'Infinity') return 'forever';
  const bySpeed = moduleOf(source, 'LifetimeByEmitterSpeedModule');
  bySpeed?.approximate('lifetimes are those of an emitter at rest. Set effect.lifetimeScale as it moves.');
  const factor = bySpeed ? meanOf(valueAt(readValue(bySpeed.get('m_Curve'), 1), 0)) : 1;
  return asLifetime(times(readValue(start, 5), factor));
}

/** Undefined when it is switched off, or is newer than the file. */
export function moduleOf(system: Source, name: string): Source | undefined {
  return system.get(name).get('enabled').boolean(false) ? system.get(name) : undefined;
}

/** Where a vector of the system's own, in Unity's terms, points in the effect. */
export function inEffect({ node, scale }: System, vector: readonly number[]): number[] {
  return turned(node.rotation, mirrored(vector.map((part, i) => part * scale[i]))).map(round);
}

/** Unity's X, Y and Z in the effect: those of the system or of the world, at the system's scale. */
export function axesOf(system: System, inWorld: boolean): Axes {
  return [0, 1, 2].map((axis) => {
    const vector = [0, 1, 2].map((i) => Number(i === axis));
    return inWorld ? mirrored(vector.map((part) => part * system.unit)) : inEffect(system, vector);
  });
}

/** For a setting that is one number in Motes. */
export function readSteady(source: Source, fallback: number): number {
  const value = readValue(source, fallback);
  if (isRange(value) || isCurved(value)) source.approximate(`it is taken as its mean, ${meanOf(value)}.`);
  return meanOf(value);
}

export function joined(parts: readonly Part[]): Part {
  return {
    ...Object.assign({}, ...parts),
    modules: parts.flatMap(({ modules = [] }) => modules),
    render: Object.assign({}, ...parts.map(({ render }) => render)),
  };
}
