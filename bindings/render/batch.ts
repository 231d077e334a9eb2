import { Strip } from '../core/memory/generated/layout.js';
import { InstanceBuffer } from '../core/memory/instance-buffer.js';
import { Lineup } from '../core/memory/lineup.js';
import type { Machine } from '../core/memory/machine.js';
import { StripBuffer } from '../core/memory/strip-buffer.js';
import type { EmitterState } from '../core/runtime/emitter-state.js';
import { EngineCulling } from './culling.js';
import type { CreateDrawable, Viewpoint } from './draw.js';
import { Ordering } from './far-to-near.js';
import type { Look } from './look.js';
import { Portion } from './portion.js';
import { hasUnknownSize } from './shape.js';
import { type Listed, SlotList } from './slot-list.js';

const SMALLEST_BUFFER = 64;
/** A buffer shrinks only when it is past this, and far too large. */
const LARGE_BUFFER = 16_384;
/** A further draw that has not been needed for this many refreshes is given up. */
const LONG_IDLE = 600;

/** An emitter's place in a batch. Any edit makes a new one. */
export interface Member extends Listed {
  readonly emitter: EmitterState;
  readonly batch: Batch;
  /** The batch that draws the emitter before this one in its effect. */
  readonly behind: Batch | undefined;
}

/** What a batch draws, and where among the others. */
export interface BatchPlan {
  readonly key: string;
  readonly looks: readonly Look[];
  /** Its emitters' `render.order`. */
  readonly order: number;
  /** How many changes of look come before it in their effects, among emitters of that order. */
  readonly layer: number;
  /** Whether it holds many emitters, or just one. */
  readonly isShared: boolean;
  /** Whether it fills buffers of its own, rather than upload straight from its one emitter's arrays. */
  readonly packs: boolean;
}

/**
 * Emitters that can share a draw. A refresh is `cull`, then an arrangement that shares them out among portions, and
 * then `upload`.
 */
export class Batch {
  readonly key: string;
  readonly order: number;
  readonly layer: number;
  readonly looks: readonly Look[];
  readonly blend: Look['blend'];
  /** The engine's own mesh, which the depth buffer keeps in order. */
  readonly isModel: boolean;
  readonly lineup: Lineup;
  /** The batches that must be drawn before it, with how many members say so. */
  readonly behind: { readonly batch: Batch; members: number }[] = [];
  /** Its `Draw.layer`, which counts through the orders too. */
  rank = 0;
  /** The portion whose emitters were not set in order among other batches'. */
  rest: Portion | undefined;
  readonly #members = new SlotList<Member>();
  readonly #machine: Machine;
  readonly #culling: EngineCulling | undefined;
  readonly #ordering = new Ordering();
  readonly #isShared: boolean;
  readonly #packs: boolean;
  #shownFrame: number[] | undefined;
  readonly #strip: Strip;
  readonly #create: CreateDrawable;
  readonly #portions: Portion[];
  #portionsInUse = 0;
  #idleRefreshes = 0;

  constructor({ key, looks, order, layer, isShared, packs }: BatchPlan, machine: Machine, create: CreateDrawable) {
    this.key = key;
    this.order = order;
    this.layer = layer;
    this.looks = looks;
    this.blend = looks[0].blend;
    this.isModel = looks[0].kind === 'model';
    this.#isShared = isShared;
    this.#packs = packs;
    this.#strip = looks[0].kind !== 'strip' ? Strip.none : looks[0].strip === 'ribbon' ? Strip.ribbon : Strip.trails;
    this.#machine = machine;
    this.lineup = new Lineup(machine, this.#strip);
    this.#culling = hasUnknownSize(looks[0]) ? new EngineCulling(machine) : undefined;
    this.#create = create;
    this.#portions = [new Portion(this.lineup, looks, create)];
  }

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  get hasDrawables(): boolean {
    return this.#portions[0].drawables.length > 0;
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

  /** The viewpoint has been published to the kernels. */
  cull(viewpoint: Viewpoint): void {
    if (this.#culling) this.#culling.cull(this.lineup, this.#members, this.#portions[0].drawables, viewpoint.planes);
    else this.lineup.cull(this.#members.slots, this.#members.size, viewpoint.planes);
    this.#portionsInUse = 0;
    this.rest = undefined;
  }

  openPortion(): Portion {
    this.#portions[this.#portionsInUse] ??= new Portion(this.lineup, this.looks, this.#create);
    const portion = this.#portions[this.#portionsInUse++];
    portion.open();
    return portion;
  }

  /** Puts all that it has in view in one draw. */
  keepWhole(hasDepth: boolean): void {
    const { size, depths } = this.lineup;
    if (size === 0) return;
    const portion = this.openPortion();
    // The other blends give the same picture in any order.
    const order =
      this.blend === 'alpha' && hasDepth ? this.#ordering.farToNear(depths, size) : this.#ordering.asGiven(size);
    portion.takeAll(order);
    this.averageDepths();
    this.rest = portion;
  }

  averageDepths(): void {
    for (let i = 0; i < this.#portionsInUse; i++) this.#portions[i].depth /= this.#portions[i].size;
  }

  upload(viewpoint: Viewpoint): void {
    const portions = this.#portions;
    for (let i = 0; i < portions.length; i++) {
      const portion = portions[i];
      if (i < this.#portionsInUse) this.#fill(portion);
      else portion.count = 0;
      portion.layer = this.rank;
      portion.show(viewpoint);
    }
    if (portions.length <= Math.max(this.#portionsInUse, 1)) this.#idleRefreshes = 0;
    else if (++this.#idleRefreshes > LONG_IDLE) {
      this.#idleRefreshes = 0;
      portions.pop()?.release();
    }
  }

  prime(): void {
    this.#portions[0].prime();
  }

  /** Disposes of the drawables, and frees their arrays. The next refresh makes new ones. */
  release(): void {
    for (const portion of this.#portions) portion.release();
  }

  #countBehind({ behind: batch }: Member, change: number): void {
    if (!batch) return;
    const index = this.behind.findIndex((entry) => entry.batch === batch);
    if (index < 0) this.behind.push({ batch, members: change });
    else this.behind[index].members += change;
    if (this.behind[index]?.members === 0) this.behind.splice(index, 1);
  }

  #fill(portion: Portion): void {
    const { instances, effect, plan, segment, world } = this.#members.items[0].emitter;
    const { kind, streams } = this.looks[0];
    // Strips and models are packed in the world's coordinates.
    const isPlaced = !this.#isShared && kind !== 'strip' && kind !== 'model' && plan.settings.space === 'local';
    portion.transform = isPlaced ? effect.placement.frame : undefined;
    if (isPlaced && world.planner.interpolates) {
      this.#shownFrame ??= effect.placement.frame.slice();
      segment.readShownFrame(this.#shownFrame);
      portion.transform = this.#shownFrame;
    }
    if (this.#packs) this.#pack(portion);
    else if (kind === 'model') portion.use(instances.fillModel());
    else {
      instances.fillForCamera();
      for (let i = 0; i < streams.length; i++) instances.fillAlso(streams[i]);
      portion.use(instances.arrays);
    }
  }

  #pack(portion: Portion): void {
    const { lineup } = this;
    const { count, places, size } = portion;
    const { streams } = this.looks[0];
    const capacity = portion.buffer?.capacity ?? 0;
    if (count > capacity || (capacity > LARGE_BUFFER && lineup.total < capacity / 16)) {
      portion.buffer?.free();
      const wanted = Math.max(Math.ceil(1.5 * count), SMALLEST_BUFFER);
      portion.buffer =
        this.#strip === Strip.none
          ? InstanceBuffer.near(lineup.busiestArena(), this.#machine.heap, streams, wanted)
          : new StripBuffer(this.#machine, lineup.busiestArena(), streams, wanted);
    }
    const buffer = portion.buffer as InstanceBuffer | StripBuffer;
    if (buffer instanceof StripBuffer) portion.count = buffer.pack(lineup, places, size, this.#strip);
    else lineup.pack(buffer, places, size);
    portion.use(buffer.arrays);
  }
}
