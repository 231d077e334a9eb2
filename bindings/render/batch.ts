import { FRACTION } from '../core/math/fraction.js';
import { Strip } from '../core/memory/generated/layout.js';
import { InstanceBuffer } from '../core/memory/instance-buffer.js';
import { Lineup } from '../core/memory/lineup.js';
import type { Machine } from '../core/memory/machine.js';
import type { StreamArrays } from '../core/memory/streams.js';
import { StripBuffer } from '../core/memory/strip-buffer.js';
import type { EmitterState } from '../core/runtime/emitter-state.js';
import { EngineCulling } from './culling.js';
import type { CreateDrawable, Draw, Drawable, Viewpoint } from './draw.js';
import { Ordering } from './far-to-near.js';
import type { Look } from './look.js';
import { hasUnknownSize } from './shape.js';
import { type Listed, SlotList } from './slot-list.js';

/** A sort point stays in front of the camera, since some engines sort by distance. */
const NEAREST = 0.01;
const JUST_NEARER = 0.999;

const SMALLEST_BUFFER = 64;
/** A buffer shrinks only when it is past this, and far too large. */
const LARGE_BUFFER = 16_384;

/** An emitter's place in a batch. Any edit makes a new one. */
export interface Member extends Listed {
  readonly emitter: EmitterState;
  readonly batch: Batch;
  /** The batch that draws the emitter before this one in its effect. */
  readonly behind: Batch | undefined;
}

/** The emitters of one draw: a single one, uploaded straight from its own arrays, or many small ones, packed. */
export class Batch implements Draw {
  readonly key: string;
  readonly layer: number;
  readonly sortPoint: [number, number, number] = [FRACTION, FRACTION, FRACTION];
  count = 0;
  transform: readonly number[] | undefined;
  readonly #members = new SlotList<Member>();
  /** The batches that must be drawn before it, with how many members say so. */
  readonly #behind: { readonly batch: Batch; members: number }[] = [];
  readonly #machine: Machine;
  readonly #lineup: Lineup;
  readonly #culling: EngineCulling | undefined;
  /** Undefined when it holds a single emitter, and does not pack. */
  readonly #ordering: Ordering | undefined;
  readonly #looks: readonly Look[];
  readonly #strip: Strip;
  readonly #create: CreateDrawable;
  #depth = FRACTION;
  #buffer: InstanceBuffer | StripBuffer | undefined;
  #arrays: StreamArrays | undefined;
  #drawables: readonly Drawable[] = [];

  constructor(
    key: string,
    layer: number,
    looks: readonly Look[],
    packs: boolean,
    machine: Machine,
    create: CreateDrawable,
  ) {
    this.key = key;
    this.layer = layer;
    this.#looks = looks;
    this.#strip = looks[0].kind !== 'strip' ? Strip.none : looks[0].strip === 'ribbon' ? Strip.ribbon : Strip.trails;
    this.#machine = machine;
    this.#lineup = new Lineup(machine, this.#strip);
    this.#culling = hasUnknownSize(looks[0]) ? new EngineCulling(machine) : undefined;
    this.#ordering = packs ? new Ordering() : undefined;
    this.#create = create;
  }

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  add(member: Member): void {
    this.#members.add(member);
    this.#culling?.noteNewMember();
    this.#countBehind(member, 1);
  }

  remove(member: Member): void {
    this.#members.remove(member);
    this.#countBehind(member, -1);
  }

  /** The viewpoint has been published to the kernels. Batches of lower layers must be refreshed first. */
  refresh(viewpoint: Viewpoint): void {
    const lineup = this.#lineup;
    if (this.#culling) this.#culling.cull(lineup, this.#members, this.#drawables, viewpoint.planes);
    else lineup.cull(this.#members.slots, this.#members.size, viewpoint.planes);
    this.count = lineup.total;
    if (lineup.total > 0) {
      this.#place(viewpoint);
      if (this.#ordering) this.#pack(this.#ordering, viewpoint);
      else this.#borrow(this.#members.items[0].emitter);
    }
    for (let i = 0; i < this.#drawables.length; i++) this.#drawables[i].update(this);
  }

  /** Disposes of the drawables, and frees their arrays. The next refresh makes new ones. */
  release(): void {
    this.#use(undefined);
    this.#buffer?.free();
    this.#buffer = undefined;
  }

  #countBehind({ behind: batch }: Member, change: number): void {
    if (!batch) return;
    const index = this.#behind.findIndex((entry) => entry.batch === batch);
    if (index < 0) this.#behind.push({ batch, members: change });
    else this.#behind[index].members += change;
    if (this.#behind[index]?.members === 0) this.#behind.splice(index, 1);
  }

  #place({ position, forward }: Viewpoint): void {
    const { depths, size } = this.#lineup;
    let sum = 0;
    for (let i = 0; i < size; i++) sum += depths[i];
    this.#depth = Math.max(sum / size, NEAREST);
    this.#keepInFrontOf(this.#behind);
    for (let axis = 0; axis < 3; axis++) this.sortPoint[axis] = position[axis] + forward[axis] * this.#depth;
  }

  /** One with nothing to draw passes on what is behind it. */
  #keepInFrontOf(others: readonly { readonly batch: Batch }[]): void {
    for (let i = 0; i < others.length; i++) {
      const { batch } = others[i];
      if (batch.count > 0) this.#depth = Math.min(this.#depth, batch.#depth * JUST_NEARER);
      else this.#keepInFrontOf(batch.#behind);
    }
  }

  #borrow({ instances, effect, plan }: EmitterState): void {
    const { kind, streams } = this.#looks[0];
    if (kind === 'model') {
      const arrays = instances.fillModel();
      if (arrays !== this.#arrays) this.#use(arrays);
      return;
    }
    this.transform = plan.settings.space === 'local' ? effect.placement.frame : undefined;
    instances.fillForCamera();
    for (let i = 0; i < streams.length; i++) instances.fillAlso(streams[i]);
    if (instances.arrays !== this.#arrays) this.#use(instances.arrays);
  }

  #pack(ordering: Ordering, viewpoint: Viewpoint): void {
    const lineup = this.#lineup;
    const { total, size, depths } = lineup;
    const { blend, streams } = this.#looks[0];
    const capacity = this.#buffer?.capacity ?? 0;
    if (total > capacity || (capacity > LARGE_BUFFER && total < capacity / 16)) {
      this.#buffer?.free();
      const wanted = Math.max(Math.ceil(1.5 * total), SMALLEST_BUFFER);
      this.#buffer =
        this.#strip === Strip.none
          ? InstanceBuffer.near(lineup.busiestArena(), this.#machine.heap, streams, wanted)
          : new StripBuffer(this.#machine, lineup.busiestArena(), streams, wanted);
    }
    const buffer = this.#buffer as InstanceBuffer | StripBuffer;
    // The other blends give the same picture in any order.
    const order = blend === 'alpha' && viewpoint.hasDepth ? ordering.farToNear(depths, size) : ordering.asGiven(size);
    if (buffer instanceof StripBuffer) this.count = buffer.pack(lineup, order, this.#strip);
    else lineup.pack(buffer, order);
    if (buffer.arrays !== this.#arrays) this.#use(buffer.arrays);
  }

  /** The new drawables are made before the old go, so that they can share a material. */
  #use(arrays: StreamArrays | undefined): void {
    const drawables = arrays ? this.#looks.map((look) => this.#create(look, arrays)) : [];
    for (const drawable of this.#drawables) drawable.dispose();
    this.#drawables = drawables;
    this.#arrays = arrays;
  }
}
