// All of one world's WebAssembly: it runs the kernels over the pools, and answers their calls.
import type { Arena } from './arena.js';
import { withRoom } from './arrays.js';
import { ALONE, type Crew, Job } from './crew.js';
import { Directory } from './directory.js';
import { type EventTaker, takeEvents } from './event-rows.js';
import {
  Call,
  Column,
  EmitterAt,
  type Lap,
  ROSTER,
  ROSTER_CAPACITY,
  RosterRowAt,
  TICK,
  TickAt,
} from './generated/layout.js';
import { Heap } from './heap.js';
import type { Pool } from './pool.js';
import type { Segment } from './segment.js';
import type { SourceRow } from './sources.js';

/** The step under way. Doubles are passed in fields, since an argument that is one may be boxed. */
export interface Tick {
  readonly dt: number;
  readonly maxStep: number;
  readonly stepsLeft: number;
  readonly lead: number;
  readonly alpha: number;
  readonly hasIdled: boolean;
  readonly followsIdle: boolean;
  readonly origin: readonly number[];
}

/** What the phases need of the runtime. Emitters are known by their slots. */
export interface Runtime extends EventTaker {
  runUpdateHooks(slot: number): void;
  runEmitHooks(slot: number, first: number, end: number, inStep: boolean): void;
  askProviders(slot: number, substep: number, substeps: number): void;
  lap(lap: Lap): void;
  /** A `Status` other than 0, once every pool has been stepped. */
  hear(slot: number, status: number): void;
}

/** A world's colliders, whose kernels come with `motes/colliders`. */
export interface LevelLink {
  /** In its own memory. */
  readonly address: number;
  /** It reads arrays that only this thread can see. */
  readonly staysHere: boolean;
  /** Before the steps of an update or, with −1, of a replay. */
  prepare(steps: number): void;
  /** Before any step, which may be one effect's alone. */
  refresh(): void;
  /** After a restore, which sets the world's clock. */
  rewind(): void;
  /** Round a step of the whole world, in which colliders move. */
  beginStep(): void;
  endStep(): void;
  answer(arena: Arena, batch: number, bytes: number): void;
}

const ROW_WORDS = RosterRowAt.BYTES >> 2;

export class Machine {
  readonly heap: Heap;
  readonly crew: Crew;
  readonly directory = new Directory();
  /** Set by the world that it serves. */
  runtime!: Runtime;
  level: LevelLink | undefined;
  readonly #tickView: DataView;
  #profiles = false;
  /** Of the `emit` under way. */
  #source: SourceRow | undefined;
  /** Pairs of slot and status. */
  #news = new Int32Array(64);
  #newsLength = 0;

  /** With `memory`, that is the only memory that it will have, and the crew's. */
  constructor(module: WebAssembly.Module, maxBytes: number, memory?: WebAssembly.Memory, crew = ALONE) {
    this.heap = new Heap(module, maxBytes, this.#answer.bind(this), memory);
    this.crew = crew;
    this.#tickView = new DataView(this.heap.tick.buffer);
  }

  /** Tells every arena of the step that is about to be taken. */
  publish(tick: Tick, wind: readonly number[], profiles: boolean): void {
    const { arenas, tick: bytes } = this.heap;
    const view = this.#tickView;
    this.#profiles = profiles;
    this.level?.refresh();
    view.setInt32(TickAt.level, this.level?.address ?? 0, true);
    view.setFloat64(TickAt.dt, tick.dt, true);
    view.setFloat64(TickAt.maxStep, tick.maxStep, true);
    view.setFloat64(TickAt.stepsLeft, tick.stepsLeft, true);
    view.setFloat64(TickAt.lead, tick.lead, true);
    view.setFloat32(TickAt.alpha, tick.alpha, true);
    bytes[TickAt.hasIdled] = Number(tick.hasIdled);
    bytes[TickAt.followsIdle] = Number(tick.followsIdle);
    bytes[TickAt.profiles] = Number(profiles);
    for (let axis = 0; axis < 3; axis++) {
      view.setFloat64(TickAt.originX + 8 * axis, tick.origin[axis], true);
      // The array is the user's to write to, also from a listener in the middle of an update.
      // Choosing the number with `?:` would box it.
      if (Math.abs(wind[axis]) <= 1e15) view.setFloat32(TickAt.wind + 4 * axis, wind[axis] + 0, true);
      else view.setFloat32(TickAt.wind + 4 * axis, 0, true);
    }
    for (let i = 0; i < arenas.length; i++) {
      const { u8, i32 } = arenas[i];
      const events = i32[(TICK + TickAt.eventCount) >> 2];
      u8.set(bytes, TICK);
      i32[(TICK + TickAt.eventCount) >> 2] = events;
    }
  }

  /** Steps every emitter that is in a pool. None of the user's code runs. */
  stepPools(): void {
    const { arenas } = this.heap;
    this.#newsLength = 0;
    for (let i = 0; i < arenas.length; i++) {
      this.#stepPoolsOf(arenas[i], true);
      this.#stepPoolsOf(arenas[i], false);
      takeEvents(arenas[i], this.runtime);
    }
    for (let at = 0; at < this.#newsLength; at += 2) this.runtime.hear(this.#news[at], this.#news[at + 1]);
  }

  /** Steps one emitter, by the same phases, and returns its `Status`. */
  stepAlone(segment: Segment): number {
    segment.admit();
    const status = segment.arena.kernels.stepAlone(segment.address);
    takeEvents(segment.arena, this.runtime);
    return status;
  }

  /** Gives birth from the first `rows` source rows of the emitter's arena. */
  emit(segment: Segment, rows: number, overrides: number, source?: SourceRow): void {
    this.#source = source;
    segment.admit();
    segment.arena.kernels.emit(segment.address, rows, overrides);
    takeEvents(segment.arena, this.runtime);
  }

  #stepPoolsOf(arena: Arena, quiet: boolean): void {
    const { i32, awake } = arena;
    let rows = 0;
    let weight = 0;
    for (let i = 0; i < awake.size; i++) {
      const { addresses, size, room, isQuiet } = awake.pools[i] as Pool;
      if (isQuiet !== quiet) continue;
      const each = (room / size) | 0;
      for (let at = 0; at < size; at++) {
        i32[((ROSTER + RosterRowAt.emitter) >> 2) + rows++ * ROW_WORDS] = addresses[at];
        weight += each;
        if (rows < ROSTER_CAPACITY) continue;
        this.#stepRoster(arena, rows, quiet ? weight : 0);
        rows = weight = 0;
      }
    }
    if (rows > 0) this.#stepRoster(arena, rows, quiet ? weight : 0);
  }

  /** With a weight of 0, it stays on this thread. */
  #stepRoster({ kernels, i32 }: Arena, rows: number, weight: number): void {
    this.crew.run(kernels, Job.step, 0, 0, 0, rows, this.#profiles ? 0 : weight);
    for (let row = ROSTER >> 2; row < (ROSTER >> 2) + rows * ROW_WORDS; row += ROW_WORDS) {
      const status = i32[row + (RosterRowAt.number >> 2)];
      if (status === 0) continue;
      this.#news = withRoom(this.#news, this.#newsLength + 2);
      this.#news[this.#newsLength++] = i32[(i32[row + (RosterRowAt.emitter >> 2)] + EmitterAt.slot) >> 2];
      this.#news[this.#newsLength++] = status;
    }
  }

  #answer(arena: Arena, call: Call, slot: number, a: number, b: number, c: number): void {
    const { runtime, crew } = this;
    const segment = this.directory.segments[slot] as Segment;
    if (call === Call.level) this.level?.answer(arena, a, c);
    else if (call === Call.takeEvents) takeEvents(arena, runtime);
    else if (call === Call.updateHooks) runtime.runUpdateHooks(slot);
    else if (call === Call.emitHooks) runtime.runEmitHooks(slot, a, b, c !== 0);
    else if (call === Call.providers) runtime.askProviders(slot, a, b);
    else if (call === Call.moveCustom) segment.moveCustom(a);
    else if (call === Call.share) crew.run(arena.kernels, Job.stages, segment.address, c, a, b, b - a);
    // A move costs about as much as stepping eight particles.
    else if (call === Call.shareMoves) crew.run(arena.kernels, Job.moves, segment.address, a, 0, Column.spare, 8 * a);
    else if (call === Call.loadGuest) segment.admit();
    else if (call === Call.fillSources) this.#source?.fill(arena, a, b);
    else runtime.lap(a);
  }
}
