// Where each object is. Unity's space is left-handed, so Z is mirrored: its forward becomes our −Z, and X stays on the right.
import { MotesError } from '../../index.js';
import { type Axes, compose, dot, type Frame, ORIGIN } from '../toolkit/frame.js';
import { fromQuaternion, product } from '../toolkit/rotations.js';
import { Source } from '../toolkit/source.js';
import { referenceIn } from './documents.js';
import type { Objects, UnityObject } from './prefabs.js';
import { mirrored, readVector } from './values.js';

export interface Node {
  readonly name: string;
  /** Its name after those of its parents, with slashes. */
  readonly path: string;
  readonly parent: Node | undefined;
  /** Its own switch, whatever its parents' are. */
  readonly isActive: boolean;
  readonly isRemoved: boolean;
  /** In the world. The axes of `frame` are scaled, and those of `rotation` are not. */
  readonly frame: Frame;
  readonly rotation: Axes;
  readonly ownScale: readonly number[];
  readonly components: readonly UnityObject[];
}

const MOST_LEVELS = 256;

/** Makes the function that finds the node of a component. */
export function readTree(objects: Objects, warnings: MotesError[]): (component: UnityObject) => Node {
  const ownerOf = ({ fields }: UnityObject) => referenceIn(fields.m_GameObject)?.fileID ?? '';
  const owned = new Map<string, UnityObject[]>();
  for (const object of objects.values())
    if (!object.fields.isRemoved && !owned.get(ownerOf(object))?.push(object)) owned.set(ownerOf(object), [object]);
  const nodes = new Map<string, Node>();

  function nodeOf(id: string, level: number): Node {
    if (level > MOST_LEVELS) throw new MotesError('limit', `over the limit of ${MOST_LEVELS} levels of transforms.`);
    const node = nodes.get(id) ?? readNode(id, level);
    nodes.set(id, node);
    return node;
  }

  function readNode(id: string, level: number): Node {
    const { m_Name, m_IsActive, isRemoved } = objects.get(id)?.fields ?? {};
    const components = owned.get(id) ?? [];
    const fields = components.find(({ type }) => /^(Rect)?Transform$/.test(type))?.fields ?? {};
    const father = objects.get(referenceIn(fields.m_Father)?.fileID ?? '');
    const parent = father && ownerOf(father) ? nodeOf(ownerOf(father), level + 1) : undefined;
    const name = String(m_Name ?? '').trim() || 'GameObject';
    const path = parent ? `${parent.path}/${name}` : name;
    const transform = new Source(fields, `${path}.Transform`, warnings, true);
    if (father && !parent)
      transform.get('m_Father').drop('its parent is in a prefab that was left out, and is taken to be at the origin.');

    const { position, turn, ownScale } = readTransform(transform);
    const axes = turn.map((axis, i) => axis.map((part) => part * ownScale[i]));
    return {
      name,
      path,
      parent,
      isActive: m_IsActive !== '0',
      isRemoved: Boolean(isRemoved || parent?.isRemoved),
      frame: compose(parent?.frame ?? ORIGIN, { position, axes }),
      rotation: product(parent?.rotation ?? ORIGIN.axes, turn),
      ownScale,
      components,
    };
  }

  return (component) => nodeOf(ownerOf(component), 0);
}

function readTransform(transform: Source) {
  const position = mirrored(readVector(transform.get('m_LocalPosition')));
  if (transform.has('m_AnchoredPosition'))
    position.splice(0, 2, ...readVector(transform.get('m_AnchoredPosition')).slice(0, 2));
  const rotation = transform.get('m_LocalRotation');
  const [x, y, z] = readVector(rotation);
  const w = rotation.get('w').number(1);
  const length = Math.hypot(x, y, z, w) || 1;
  let ownScale = readVector(transform.get('m_LocalScale'), 1);
  if (!ownScale.some(Boolean)) {
    transform.get('m_LocalScale').approximate('a scale of 0 is one that something sets later, so it is taken as 1.');
    ownScale = [1, 1, 1];
  }
  return { position, turn: fromQuaternion([-x, -y, z, w].map((part) => part / length)), ownScale };
}

/** The scale along each of a node's own axes, with its parents'. */
export function worldScale({ frame, rotation }: Node): number[] {
  return frame.axes.map((axis, i) => dot(axis, rotation[i]));
}

/** From the root down to the node. */
export function lineage(node: Node | undefined): Node[] {
  return node ? [...lineage(node.parent), node] : [];
}
