import { MotesError } from '../checks/errors.js';
import { alignToLine, type Block, type HeldProgram } from './arena.js';
import { COLUMNS, COMMON_COLUMNS, type ColumnNeed } from './columns.js';
import {
  COLOR_COLUMNS,
  Column,
  EMITTER_BYTES,
  EmitterAt,
  FIRST_OPTIONAL,
  GUEST,
  HistoryAt,
  OPTIONAL_COLUMNS,
  OptionalColumnAt,
} from './generated/layout.js';
import type { Heap } from './heap.js';
import { Multiplier, writeMultiplier } from './multipliers.js';
import { bytesBesideEmitter, type HeldColumn, OptionalColumns, optionalStrideFor } from './optional-columns.js';
import { Page, spanFor } from './page.js';
import type { Pool } from './pool.js';
import { EmitterRecord } from './record.js';
import { bytesOfAll, COMMON_STREAMS } from './streams.js';
import type { Image, Packed, Patch } from './struct.js';

/** What an emitter needs, besides the columns that all have. */
export interface Needs {
  readonly program: Image;
  readonly columns: readonly ColumnNeed[];
}

/** Memory that a segment has set aside for new needs, to `use` or to `cancel`. */
export interface Reservation {
  readonly program: HeldProgram;
  readonly own: Block | undefined;
  readonly optional: OptionalColumns;
}

/** One emitter's seat in a page: its record, its range of each shared column, and any columns of its own. */
export class Segment extends EmitterRecord {
  /** That of `#own`, kept beside `arena` to spare `setParam` cache misses. */
  #ownAddress = 0;
  readonly capacity: number;
  optional = OptionalColumns.NONE;
  readonly #heap: Heap;
  readonly #page: Page;
  readonly #seat: number;
  #program: HeldProgram | undefined;
  /** Its own copy of the parts of that program that are bound to parameters. */
  #own: Block | undefined;
  #pool: Pool | undefined;

  /** Takes a seat in an arena that also has room to reserve `needs`. */
  constructor(heap: Heap, capacity: number, needs: Needs, path: string) {
    const besides = bytesBesideEmitter(needs.columns, capacity) + alignToLine(needs.program.ownBytes);
    const page = heap.pageFor(spanFor(capacity), needs.program, besides, path);
    const seat = heap.takeSeat(page);
    super(page.arena, page.record(seat));
    this.capacity = capacity;
    this.#heap = heap;
    this.#page = page;
    this.#seat = seat;
    this.#describeSelf();
  }

  /** What one takes in a page of its own, with all that is beside it. */
  static bytesFor(capacity: number, { columns, program }: Needs): number {
    return Page.bytesFor(spanFor(capacity), 1) + bytesBesideEmitter(columns, capacity) + program.bytes;
  }

  /** The bytes that it has of each column. */
  get span(): number {
    return this.#page.span;
  }

  /** Where its own instances go: each of the common streams in turn, with room for a span's worth of instances. */
  get instancesAddress(): number {
    return this.#page.instances(this.#seat);
  }

  /** Each instance's particle, after a sort. */
  indices(): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.arena.buffer, this.word(EmitterAt.indices), this.capacity);
  }

  override admit(): void {
    if (this.#program?.address === GUEST) this.arena.loadGuest(this.#program.image);
  }

  /** One of a row's columns, to the full capacity. An optional row must be in use. */
  view(column: Column, part = 0): Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> {
    const Type = COLUMNS[column].whole ? Uint32Array : Float32Array;
    return new Type(this.arena.buffer, this.#addressOf(column, part), this.capacity);
  }

  floats(column: Column, part = 0): Float32Array<ArrayBuffer> {
    return this.view(column, part) as Float32Array<ArrayBuffer>;
  }

  /** The living particles' values as words, so that copying them never changes a NaN. */
  livingWords(column: Column): Int32Array {
    const first = this.#addressOf(column, 0) >> 2;
    return this.arena.i32.subarray(first, first + this.count);
  }

  has(column: Column): boolean {
    return column < FIRST_OPTIONAL || (this.word(EmitterAt.optional) & (1 << (column - FIRST_OPTIONAL))) !== 0;
  }

  varies(column: Column): boolean {
    return (this.word(EmitterAt.varying) & (1 << column)) !== 0;
  }

  /** From now on these common columns, a bit each, are written at birth and moved at death. */
  markVarying(columns: number): void {
    let marked = columns;
    if (marked & COLOR_COLUMNS) marked |= COLOR_COLUMNS;
    if (marked & (1 << Column.angularVelocity)) marked |= 1 << Column.rotation;
    this.setWord(EmitterAt.varying, this.word(EmitterAt.varying) | marked);
  }

  /** The words that hold its trails: none, if it has no trails. It makes them fit its program first. */
  history(): Int32Array {
    if (!this.has(Column.history)) return NO_WORDS;
    const first = this.#addressOf(Column.history, 0) >> 2;
    this.admit();
    const bytes = this.arena.kernels.fitHistory(this.address);
    return this.hasTrails ? this.arena.i32.subarray(first, first + bytes / 4) : NO_WORDS;
  }

  /** Takes up what `history` returned. With nothing, its trails are gone. */
  loadHistory(words = NO_WORDS): void {
    if (!this.has(Column.history)) return;
    const { block } = this.optional.inUse.find(({ row }) => row?.id === Column.history) as HeldColumn;
    this.arena.i32[(block.address + HistoryAt.count) >> 2] = 0;
    this.arena.i32.set(words.subarray(0, block.bytes / 4), block.address >> 2);
    this.history();
  }

  override get hasTrails(): boolean {
    return this.has(Column.history) && this.arena.i32[(this.#addressOf(Column.history, 0) + HistoryAt.count) >> 2] > 0;
  }

  /** @param all - The effect's multipliers, of which `which` has changed. */
  multiply(which: Multiplier, all: readonly number[]): void {
    writeMultiplier(this.arena, this.address, which, all);
    if (which === Multiplier.size && all[which] !== 1) this.markVarying(1 << Column.size);
  }

  patch({ offset, isDouble, lane, factor }: Patch, numbers: Float64Array): void {
    const at = this.#ownAddress + offset;
    const value = factor * numbers[lane];
    if (isDouble) this.arena.f64[at >> 3] = value;
    else this.arena.f32[at >> 2] = value;
  }

  rewrite(template: Packed, part: Packed): void {
    this.#program?.image.rewrite(new DataView(this.arena.buffer), this.#ownAddress, template, part);
  }

  kill(particle: number): void {
    this.arena.f32[(this.#addressOf(Column.age, 0) >> 2) + particle] = 1;
  }

  clearCustom(first: number, end: number): void {
    const { custom } = this.optional;
    for (let i = 0; i < custom.length; i++) custom[i].arrays[0].fill(0, first, end);
  }

  /** Repeats, in the plugins' columns, the moves that the kernels planned for a removal. */
  moveCustom(pairs: number): void {
    const { i32 } = this.arena;
    const { custom } = this.optional;
    const list = this.#addressOf(Column.spare, 0) >> 2;
    for (let i = 0; i < custom.length; i++) {
      const array = custom[i].arrays[0];
      for (let pair = list; pair < list + 2 * pairs; pair += 2) array[i32[pair] >> 2] = array[i32[pair + 1] >> 2];
    }
  }

  /** From now on, the world's steps take it along with the others that run its program. */
  joinPool(isQuiet: boolean): void {
    const { quiet, calling } = this.#program as HeldProgram;
    const pool = isQuiet ? quiet : calling;
    if (pool === this.#pool) return;
    this.leavePool();
    this.#pool = pool;
    pool.add(this.address, this.capacity);
  }

  leavePool(): void {
    this.#pool?.remove(this.address, this.capacity);
    this.#pool = undefined;
  }

  /** Undefined when this arena has no room. */
  reserve({ program, columns }: Needs, path: string): Reservation | undefined {
    const { arena, optional: before } = this;
    const held = arena.holdProgram(program);
    if (!held) return undefined;
    let optional: OptionalColumns | undefined;
    const own = program.ownBytes > 0 ? arena.allocate(program.ownBytes) : undefined;
    try {
      if (own || program.ownBytes === 0) optional = before.reshaped(columns, this.capacity, arena, this.#heap, path);
    } finally {
      if (!optional) arena.releaseProgram(held);
      if (!optional && own) arena.free(own);
    }
    return optional && { program: held, own, optional };
  }

  /** @param predecessor - A segment whose clocks, frames and, as far as they fit, particles this one takes over. */
  use({ program, own, optional }: Reservation, predecessor?: Segment): void {
    const before = this.optional;
    (predecessor ?? this).markAll();
    if (predecessor) this.#adopt(predecessor);
    this.#releaseProgram();
    this.#program = program;
    this.#own = own;
    this.#ownAddress = own?.address ?? 0;
    if (own) program.image.copyOwn(this.arena.i32, program.address, own.address);
    this.setWord(EmitterAt.program, (own ?? program).address);
    optional.inherit(predecessor?.optional ?? before, this.count);
    before.freeAllBut(optional);
    this.optional = optional;
    this.#describeColumns(optional.inUse);
    this.history();
  }

  cancel({ program, own, optional }: Reservation): void {
    optional.freeAllBut(this.optional);
    this.arena.releaseProgram(program);
    if (own) this.arena.free(own);
  }

  /** `reserve` for a new segment, which is of no use without. */
  reserveOrFree(needs: Needs, path: string): Reservation {
    let reservation: Reservation | undefined;
    try {
      reservation = this.reserve(needs, path);
    } finally {
      if (!reservation) this.free();
    }
    if (!reservation) throw new MotesError('out-of-memory', 'could not find room beside the emitter.', { path });
    return reservation;
  }

  free(): void {
    this.#releaseProgram();
    this.optional.freeAllBut(OptionalColumns.NONE);
    this.#heap.freeSeat(this.#page, this.#seat);
  }

  #adopt(old: Segment): void {
    const { u8 } = this.arena;
    const count = Math.min(old.count, this.capacity);
    u8.set(old.arena.u8.subarray(old.address, old.address + EMITTER_BYTES), this.address);
    this.#describeSelf();
    this.count = count;
    for (const { id } of COMMON_COLUMNS) this.livingWords(id).set(old.livingWords(id).subarray(0, count));
  }

  #addressOf(column: Column, part: number): number {
    if (column < FIRST_OPTIONAL) return this.word(EmitterAt.columns) + column * this.#page.stride;
    return this.word(placeOf(column) + OptionalColumnAt.address) + part * this.word(EmitterAt.optionalStride);
  }

  #releaseProgram(): void {
    this.leavePool();
    if (this.#program) this.arena.releaseProgram(this.#program);
    if (this.#own) this.arena.free(this.#own);
  }

  #describeSelf(): void {
    this.setWord(EmitterAt.columns, this.#page.columns(this.#seat));
    this.setWord(EmitterAt.stride, this.#page.stride);
    this.setWord(EmitterAt.capacity, this.capacity);
    this.setWord(EmitterAt.optionalStride, optionalStrideFor(this.capacity));
    this.setWord(EmitterAt.sortSpace, this.instancesAddress);
    this.setWord(EmitterAt.indices, this.instancesAddress + (COMMON_BYTES * this.span) / 4);
  }

  #describeColumns(columns: readonly HeldColumn[]): void {
    let optional = 0;
    let carried = 0;
    let cleared = 0;
    for (const { row, width, block } of columns) {
      if (!row) continue;
      const bit = 1 << (row.id - FIRST_OPTIONAL);
      optional |= bit;
      if (row.carried) carried |= bit;
      if (row.saved) cleared |= bit;
      this.setWord(placeOf(row.id) + OptionalColumnAt.address, block.address);
      this.setWord(placeOf(row.id) + OptionalColumnAt.width, width);
    }
    this.setWord(EmitterAt.optional, optional);
    this.setWord(EmitterAt.carried, carried);
    this.setWord(EmitterAt.cleared, cleared);
  }
}

const NO_WORDS: Int32Array = /* @__PURE__ */ new Int32Array(0);

const COMMON_BYTES = /* @__PURE__ */ bytesOfAll(COMMON_STREAMS);

/** In the record. */
function placeOf(column: Column): number {
  return OPTIONAL_COLUMNS + (column - FIRST_OPTIONAL) * OptionalColumnAt.BYTES;
}
