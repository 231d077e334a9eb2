// All the colliders of one world, in the records that their kernels read.
import type { Arena } from '../core/memory/arena.js';
import {
  BODY_BYTES,
  BodyAt,
  BoundsAt,
  ID_BUCKETS,
  ITEM_BYTES,
  LEVEL_BYTES,
  LevelAt,
  NodeAt,
  NUMBERS,
  Shape,
} from '../core/memory/generated/level-layout.js';
import type { LevelLink } from '../core/memory/machine.js';
import { Subscriptions } from '../core/runtime/listeners.js';
import type { WorldState } from '../core/runtime/world-state.js';
import { Ferry, LANDING_BYTES } from './ferry.js';
import { Space } from './space.js';

/** A shape, as the `Body` record of assembly/level/records.ts has it. */
export interface Form {
  readonly shape: Shape;
  readonly size?: ArrayLike<number>;
  readonly columns?: number;
  readonly rows?: number;
  /** The address of a mesh or of heights. */
  readonly data?: number;
  readonly lowest?: number;
  readonly highest?: number;
  readonly tiles?: ArrayLike<number>;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function treeBytes(leaves: number): number {
  return (Math.ceil(leaves / 3) + 16) * NodeAt.BYTES;
}

export class Level implements LevelLink {
  readonly space: Space;
  readonly address: number;
  /** A batch of this thread's own, with its scratch. */
  readonly landing: number;
  /** For `place`: a matrix, or just the position in it, and how long the move takes. A double argument may be boxed. */
  readonly target = new Float64Array(17);
  /** Those who read an engine's scene before each update. */
  readonly surveyors = new Subscriptions<(steps: number) => void>();
  readonly onRewind = new Subscriptions<() => void>();
  readonly #world: WorldState;
  readonly #ferry: Ferry;
  /** By slot. */
  readonly #grids: (ArrayLike<number> | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  #gridCount = 0;
  #used = 0;
  #slots = 0;
  #serial = 0;

  /** The world's one level, which is made when it is first wanted. */
  static of(world: WorldState): Level {
    if (world.machine.level) return world.machine.level as Level;
    const level = new Level(world);
    world.machine.level = level;
    return level;
  }

  constructor(world: WorldState) {
    const grids = this.#grids;
    const space = new Space(world.machine.heap, (grid, tile) => (grids[grid]?.[tile] ? 1 : 0));
    this.#world = world;
    this.space = space;
    // First, since kernels with a memory of their own expect it at the start.
    this.landing = space.allocate(LANDING_BYTES, 'maxBytes');
    this.address = space.allocate(LEVEL_BYTES + 4 * ID_BUCKETS, 'maxBytes');
    this.#ferry = new Ferry(space, this.landing);
    space.u8.fill(0, this.address, this.address + LEVEL_BYTES + 4 * ID_BUCKETS);
    space.u8.fill(0, this.landing, this.landing + LANDING_BYTES);
    this.#setWord(LevelAt.buckets, this.address + LEVEL_BYTES);
    if (space.isShared) space.i32.set(space.publishBinary(), (this.address + LevelAt.binary) >> 2);
    space.kernels.openLevel(this.address, this.landing);
    this.#grow();
    world.onShift.add((shift) => {
      space.f64.set(shift, this.numbers + 12);
      space.kernels.shiftLevel();
    });
  }

  /** The index in `space.f64` of the numbers that kernels take and give. */
  get numbers(): number {
    return (this.address + NUMBERS) >> 3;
  }

  get staysHere(): boolean {
    return this.#gridCount > 0 && this.space.isShared;
  }

  /** Adds a body at the origin, and returns its slot. */
  add(form: Form, id: number, layers: number, isTrigger: boolean): number {
    if (this.#freeSlots.length === 0 && this.#used === this.#slots) this.#grow();
    const slot = this.#freeSlots.pop() ?? this.#used++;
    const { u8, i32, f64 } = this.space;
    const body = this.#bodyAt(slot);
    u8.fill(0, body, body + BODY_BYTES);
    i32[(body + BodyAt.shape) >> 2] = form.shape;
    i32[(body + BodyAt.id) >> 2] = id;
    i32[(body + BodyAt.layers) >> 2] = layers;
    i32[(body + BodyAt.isTrigger) >> 2] = Number(isTrigger);
    i32[(body + BodyAt.columns) >> 2] = form.columns ?? 0;
    i32[(body + BodyAt.rows) >> 2] = form.rows ?? 0;
    i32[(body + BodyAt.data) >> 2] = form.data ?? slot;
    i32[(body + BodyAt.serial) >> 2] = this.#serial++;
    f64[(body + BodyAt.lowest) >> 3] = form.lowest ?? 0;
    f64[(body + BodyAt.highest) >> 3] = form.highest ?? 0;
    if (form.size) f64.set(form.size, (body + BodyAt.sizeX) >> 3);
    this.#grids[slot] = form.tiles;
    if (form.tiles && this.#gridCount++ === 0 && this.space.isShared) this.#world.syncAskers();
    u8[this.address + LevelAt.hasNewMembers] = 1;
    this.target.set(IDENTITY);
    this.target[16] = 0;
    this.place(slot, true);
    return slot;
  }

  remove(slot: number): void {
    this.space.i32[(this.#bodyAt(slot) + BodyAt.shape) >> 2] = Shape.none;
    this.space.u8[this.address + LevelAt.hasNewMembers] = 1;
    if (this.#grids[slot] && --this.#gridCount === 0 && this.space.isShared) this.#world.syncAskers();
    this.#grids[slot] = undefined;
    this.#freeSlots.push(slot);
    this.refit(slot);
  }

  setLayers(slot: number, layers: number): void {
    this.space.i32[(this.#bodyAt(slot) + BodyAt.layers) >> 2] = layers;
  }

  /** Sends a body to the `target`. */
  place(slot: number, isMatrix: boolean): void {
    const { f64, kernels } = this.space;
    const { target, numbers } = this;
    const world = this.#world;
    for (let i = isMatrix ? 0 : 12; i < 15; i++) f64[numbers + i] = target[i];
    // With a fixed step, the game's clock is ahead of the world's by what has yet to be stepped.
    f64[(this.address + LevelAt.time) >> 3] = world.time + world.remainder;
    f64[(this.address + LevelAt.seconds) >> 3] = target[16];
    kernels.placeBody(slot, Number(isMatrix));
    this.#changed();
  }

  /** After a change to a body's mesh. */
  refit(slot: number): void {
    this.space.kernels.fitBody(slot);
    this.#changed();
  }

  prepare(steps: number): void {
    const { entries } = this.surveyors;
    for (let i = 0; i < entries.length; i++) entries[i].item(steps);
  }

  refresh(): void {
    this.space.kernels.refreshLevel();
  }

  rewind(): void {
    this.space.f64[(this.address + LevelAt.time) >> 3] = this.#world.time;
    this.space.kernels.rewindLevel();
    for (const { item } of this.onRewind.entries) item();
  }

  beginStep(): void {
    const { u8, f64, kernels } = this.space;
    f64[(this.address + LevelAt.time) >> 3] = this.#world.time;
    u8[this.address + LevelAt.isStepping] = 1;
    kernels.advanceLevel();
    kernels.refreshLevel();
  }

  /** For a level that no world steps: a step in which every body arrives. */
  finishMoves(): void {
    const { f64, kernels } = this.space;
    f64[(this.address + LevelAt.time) >> 3] = Number.POSITIVE_INFINITY;
    kernels.advanceLevel();
    kernels.refreshLevel();
  }

  endStep(): void {
    this.space.u8[this.address + LevelAt.isStepping] = 0;
  }

  answer(arena: Arena, batch: number, bytes: number): void {
    const { kernels, isShared } = this.space;
    if (!isShared) {
      kernels.refreshLevel();
      this.#ferry.carry(arena, batch, bytes);
      return;
    }
    kernels.openLevel(this.address, batch);
    kernels.meetBatch();
    kernels.openLevel(this.address, this.landing);
  }

  /** A hook may change a collider in the middle of a step, and workers cannot refresh the level for themselves. */
  #changed(): void {
    if (this.space.isShared && this.#world.calls.simulating) this.refresh();
  }

  #bodyAt(slot: number): number {
    return this.space.i32[(this.address + LevelAt.bodies) >> 2] + slot * BODY_BYTES;
  }

  #setWord(offset: number, word: number): void {
    this.space.i32[(this.address + offset) >> 2] = word;
  }

  /** | bodies | boxes | nodes | items | */
  #grow(): void {
    const { space } = this;
    const old = this.#slots;
    const slots = old + Math.max(old >> 2, 4);
    const bodies = space.allocate(slots * (BODY_BYTES + BoundsAt.BYTES + ITEM_BYTES) + treeBytes(slots), 'maxBytes');
    const boxes = bodies + slots * BODY_BYTES;
    const nodes = boxes + slots * BoundsAt.BYTES;
    const oldBodies = this.#bodyAt(0);
    const oldBoxes = oldBodies + old * BODY_BYTES;
    space.u8.fill(0, bodies + old * BODY_BYTES, boxes);
    space.u8.copyWithin(bodies, oldBodies, oldBoxes);
    space.u8.copyWithin(boxes, oldBoxes, oldBoxes + old * BoundsAt.BYTES);
    space.free(oldBodies);
    this.#slots = slots;
    this.#setWord(LevelAt.bodies, bodies);
    this.#setWord(LevelAt.boxes, boxes);
    this.#setWord(LevelAt.nodes, nodes);
    this.#setWord(LevelAt.items, nodes + treeBytes(slots));
    this.#setWord(LevelAt.slots, slots);
    for (let slot = old; slot < slots; slot++) space.kernels.fitBody(slot);
  }
}
