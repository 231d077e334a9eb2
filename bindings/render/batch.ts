import type { Instances } from '../index.js';
import type { CreateDrawable, Draw, Drawable, Viewpoint } from './draw.js';
import type { Look } from './look.js';
import type { Member } from './member.js';
import { type InstanceArrays, Packer } from './packer.js';

/** A sort point stays in front of the camera, since some engines sort by distance. */
const NEAREST = 0.01;
const JUST_NEARER = 0.999;

/** The emitters of one draw: a single one, uploaded straight from its own arrays, or many small ones, packed. */
export class Batch implements Draw {
  readonly key: string;
  readonly layer: number;
  readonly sortPoint: [number, number, number] = [0.5, 0.5, 0.5];
  count = 0;
  transform: readonly number[] | undefined;
  /** Members that have not been removed. */
  size = 0;
  #members: Member[] = [];
  #depth = 0.5;
  #arrays: InstanceArrays | undefined;
  #drawables: readonly Drawable[] = [];
  readonly #looks: readonly Look[];
  readonly #packer: Packer | undefined;
  readonly #create: CreateDrawable;

  constructor(key: string, layer: number, looks: readonly Look[], packed: boolean, create: CreateDrawable) {
    this.key = key;
    this.layer = layer;
    this.#looks = looks;
    this.#packer = packed ? new Packer(looks[0]) : undefined;
    this.#create = create;
  }

  add(member: Member): void {
    this.#members.push(member);
    this.size++;
  }

  remove(member: Member): void {
    member.removed = true;
    // Effects can come and go for a long time with no frame drawn.
    if (--this.size < this.#members.length / 2) this.#sweep();
  }

  /** Batches of lower layers must be refreshed first. */
  refresh(viewpoint: Viewpoint | undefined): void {
    if (this.size < this.#members.length) this.#sweep();
    if (viewpoint) this.#measure(viewpoint);
    if (this.#packer) this.#pack(this.#packer, viewpoint);
    else this.#borrow(this.#members[0], viewpoint);
    for (let i = 0; i < this.#drawables.length; i++) this.#drawables[i].update(this);
  }

  /** Disposes of the drawables. The next refresh makes new ones. */
  release(): void {
    for (const drawable of this.#drawables) drawable.dispose();
    this.#drawables = [];
    this.#arrays = undefined;
  }

  #sweep(): void {
    this.#members = this.#members.filter((member) => !member.removed);
  }

  #measure(viewpoint: Viewpoint): void {
    const members = this.#members;
    let sum = 0;
    let limit = Number.POSITIVE_INFINITY;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      member.measureDepth(viewpoint);
      sum += member.depth;
      if (member.behind) limit = Math.min(limit, member.behind.#depth * JUST_NEARER);
    }
    this.#depth = Math.min(Math.max(sum / members.length, NEAREST), limit);
    for (let axis = 0; axis < 3; axis++)
      this.sortPoint[axis] = viewpoint.position[axis] + viewpoint.forward[axis] * this.#depth;
  }

  #borrow(member: Member, viewpoint: Viewpoint | undefined): void {
    this.count = member.emitter.count;
    if (this.count === 0) return;
    this.transform = member.settings.space === 'local' ? member.emitter.effect.transform : undefined;
    const instances = member.instances(viewpoint);
    if (instances.positionSize !== this.#arrays?.positionSize) this.#use(arraysOf(instances, this.#looks[0]));
  }

  #pack(packer: Packer, viewpoint: Viewpoint | undefined): void {
    const members = this.#members;
    // The other blends give the same picture in any order.
    if (this.#looks[0].blend === 'alpha') sortMembers(members, viewpoint !== undefined);
    let total = 0;
    let largest = 0;
    for (let i = 0; i < members.length; i++) {
      const { count } = members[i].emitter;
      total += count;
      largest = Math.max(largest, count);
    }
    this.count = total;
    if (total === 0) return;
    packer.begin(total + largest);
    for (let i = 0; i < members.length; i++) {
      const { emitter } = members[i];
      if (emitter.count > 0) packer.add(members[i].instances(viewpoint), emitter.effect.transform);
    }
    if (packer.arrays !== this.#arrays) this.#use(packer.arrays);
  }

  #use(arrays: InstanceArrays): void {
    const drawables = this.#looks.map((look) => this.#create(look, arrays));
    this.release();
    this.#drawables = drawables;
    this.#arrays = arrays;
  }
}

function arraysOf({ positionSize, color, rotation, frame, velocity }: Instances, { mode }: Look): InstanceArrays {
  return {
    positionSize,
    color,
    rotation,
    frame,
    velocity: mode === 'stretched' ? velocity : undefined,
    transform: undefined,
  };
}

/** Far to near, then oldest effect first. A Shell sort, since `Array.prototype.sort` allocates. */
function sortMembers(members: Member[], byDepth: boolean): void {
  let gap = 1;
  while (gap < members.length / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap = (gap / 3) | 0) {
    for (let i = gap; i < members.length; i++) {
      const member = members[i];
      let at = i;
      for (; at >= gap; at -= gap) {
        const other = members[at - gap];
        if (byDepth && other.depth !== member.depth ? other.depth > member.depth : other.order < member.order) break;
        members[at] = other;
      }
      members[at] = member;
    }
  }
}
