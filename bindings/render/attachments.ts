// Keeps effects at the poses of the nodes that they are attached to.
import { badArgument, checkFlag, checkOptions, toVector } from '../core/checks/arguments.js';
import {
  type Attachment,
  type Effect,
  type Matrix,
  MotesError,
  type ParticleWorld,
  type Point,
  type Unsubscribe,
} from '../index.js';
import { turnOf } from './turn.js';

/**
 * Where on a node an effect sits. An entry of an attachment file is one.
 *
 * Attaching teleports the effect to the node. The pose is then read at the start of each `world.update`, and again for
 * drawing, so local-space particles keep up even with later animation. An unknown `node` is refused.
 */
export interface AttachOptions extends Omit<Attachment, 'offset'> {
  /** A point in the node's frame, which replaces any offset that the effect had. By default, the node's origin. */
  readonly offset?: Point;
  /** Keeps `effect.visible` false while the node or one of its parents is hidden. False by default. */
  readonly hideWithNode?: boolean;
}

/** What attaching needs to know of an engine's scene graph. */
export interface SceneGraph<Node> {
  /** The node of this name: the root itself, or one beneath it. */
  find(root: Node, name: string): Node | undefined;
  /**
   * The node's up-to-date matrix in the particle world's coordinates, column-major, or undefined once the node is
   * destroyed. It is read at once, so the same array can be returned each time.
   */
  poseOf(node: Node): Matrix | undefined;
  /** False if the node is hidden, by itself or through a parent. */
  isVisible(node: Node): boolean;
}

interface Link<Node> {
  readonly effect: Effect;
  readonly node: Node;
  /** In the turned frame. */
  readonly offset: readonly number[];
  /** A 3 × 3 matrix, column-major. */
  readonly turn: readonly number[] | undefined;
  readonly hideWithNode: boolean;
}

const turned = new Float64Array(16);

export class Attachments<Node> {
  readonly #world: ParticleWorld;
  readonly #graph: SceneGraph<Node>;
  readonly #subscriptions: readonly Unsubscribe[];
  readonly #links = new Map<Effect, Link<Node>>();
  #list: readonly Link<Node>[] | undefined;
  #disposed = false;

  constructor(world: ParticleWorld, graph: SceneGraph<Node>) {
    this.#world = world;
    this.#graph = graph;
    this.#subscriptions = [
      world.on('beforeUpdate', () => this.follow()),
      world.on('dispose', (effect) => this.detach(effect)),
    ];
  }

  /** Teleports the effect to the node, and keeps it there. Replaces any earlier attachment of the effect. */
  attach(effect: Effect, root: Node, options?: AttachOptions): void {
    if (this.#disposed) throw new MotesError('disposed', 'this view has been disposed.');
    if (effect?.world !== this.#world) throw badArgument("an effect of this view's world", effect, 'effect');
    checkOptions(options, ['node', 'offset', 'rotation', 'hideWithNode']);
    const { node: name, offset = [0, 0, 0], rotation, hideWithNode = false } = options ?? {};
    checkFlag(hideWithNode, 'options.hideWithNode');
    const node = name === undefined || name === '' ? root : this.#graph.find(root, name);
    if (!node)
      throw new MotesError(
        'invalid-argument',
        `expected the name of a node in the model, but none is named "${name}".`,
        { path: 'options.node' },
      );
    const point = readVector(offset, 'options.offset');
    const turn = rotation === undefined ? undefined : turnOf(readVector(rotation, 'options.rotation'));
    const link = {
      effect,
      node,
      turn,
      hideWithNode,
      offset: turn ? [0, 3, 6].map((at) => dot(turn, at, point)) : point,
    };
    const pose = this.#poseOf(link);
    if (!pose)
      throw new MotesError('invalid-argument', 'expected a node that has not been destroyed.', { path: 'node' });
    effect.teleport(pose, link.offset);
    this.detach(effect);
    if (hideWithNode) effect.visible = this.#graph.isVisible(node);
    this.#links.set(effect, link);
    this.#list = undefined;
  }

  /** Leaves the effect where it is, and shows it again if it was hidden with its node. */
  detach(effect: Effect): void {
    const link = this.#links.get(effect);
    if (!link) return;
    if (link.hideWithNode && !effect.disposed) effect.visible = true;
    this.#links.delete(effect);
    this.#list = undefined;
  }

  /**
   * Moves every effect to its node. This happens by itself before each update. Call it before drawing too, so that
   * local-space particles keep up with nodes that were animated after the update.
   */
  follow(): void {
    this.#list ??= [...this.#links.values()];
    const links = this.#list;
    for (let i = 0; i < links.length; i++) {
      const { effect, node, offset, hideWithNode } = links[i];
      const pose = effect.disposed ? undefined : this.#poseOf(links[i]);
      if (pose) effect.setTransform(pose, offset);
      else this.detach(effect);
      if (pose && hideWithNode && effect.visible !== this.#graph.isVisible(node)) effect.visible = !effect.visible;
    }
  }

  dispose(): void {
    this.#disposed = true;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    for (const effect of this.#links.keys()) this.detach(effect);
  }

  #poseOf({ node, turn }: Link<Node>): Matrix | undefined {
    const pose = this.#graph.poseOf(node);
    if (!pose || !turn) return pose;
    for (let row = 0; row < 4; row++) {
      for (let column = 0; column < 3; column++) {
        const at = 3 * column;
        turned[4 * column + row] = pose[row] * turn[at] + pose[4 + row] * turn[at + 1] + pose[8 + row] * turn[at + 2];
      }
      turned[12 + row] = pose[12 + row];
    }
    return turned;
  }
}

function dot(matrix: readonly number[], at: number, [x, y, z]: readonly number[]): number {
  return matrix[at] * x + matrix[at + 1] * y + matrix[at + 2] * z;
}

/** A refusal's path is the option's, whichever of its numbers is at fault. */
function readVector(point: Point, name: string): number[] {
  try {
    return toVector(point, name);
  } catch {
    throw badArgument('[x, y, z] or [x, y], of finite numbers', point, name);
  }
}
