import { type Arena, alignToLine, type Block, WINDOW } from './arena.js';
import { COLOR_COLUMNS, Column, ContactColumn, EMITTER_BYTES, EmitterAt } from './generated/layout.js';
import type { Heap } from './heap.js';
import type { Kernels } from './kernels.js';
import type { Image } from './struct.js';

const RECORD_BYTES = alignToLine(EMITTER_BYTES);
const COLUMNS = Column.instancePositionSize + 4;

/** What an emitter needs in its own arena, besides its arrays. */
export interface Needs {
  readonly program: Image;
  readonly contactColumns: number;
}

/** Memory set aside for new needs: `use` it, or give it back with `cancel`. */
export interface Reservation {
  use(): void;
  cancel(): void;
}

export function contactColumnsFor(asksProviders: boolean, local: boolean): number {
  if (!asksProviders) return 0;
  return local ? ContactColumn.worldPreviousZ + 1 : ContactColumn.radius + 1;
}

/**
 * Kernels run whole vectors from any index, so a column has three words to spare. An odd number of
 * cache lines keeps the columns out of each other's cache sets.
 */
function strideFor(capacity: number): number {
  const lines = Math.ceil((capacity + 3) / 16);
  return 64 * (lines < 1024 ? lines | 1 : lines + ((69 - (lines % 64)) % 64));
}

/** One emitter's record and arrays:  | record | column 0 | column 1 | … | */
export class Storage {
  readonly arena: Arena;
  /** Of the record, which is what kernels take. */
  readonly address: number;
  readonly capacity: number;
  readonly stride: number;
  readonly #block: Block;
  #program: Image | undefined;
  #isWindowed = false;
  #contacts: Block | undefined;

  /** Picks an arena that also has room to reserve `needs`. */
  constructor(heap: Heap, capacity: number, needs: Needs, path: string) {
    this.capacity = capacity;
    this.stride = strideFor(capacity);
    const bytes = RECORD_BYTES + COLUMNS * this.stride;
    this.arena = heap.arenaWithRoom(
      bytes + needs.contactColumns * this.stride + alignToLine(needs.program.bytes.length),
      path,
    );
    this.#block = this.arena.allocate(bytes) as Block;
    this.address = this.#block.address;
    this.arena.u8.fill(0, this.address, this.address + RECORD_BYTES);
    this.#describeSelf();
  }

  /** Read it afresh for each call: a hook may have given the program window to another emitter. */
  get kernels(): Kernels {
    if (this.#isWindowed) this.arena.showInWindow(this.#program as Image);
    return this.arena.kernels;
  }

  get count(): number {
    return this.arena.i32[(this.address + EmitterAt.count) >> 2];
  }

  word(field: EmitterAt): number {
    return this.arena.i32[(this.address + field) >> 2];
  }

  setWord(field: EmitterAt, value: number): void {
    this.arena.i32[(this.address + field) >> 2] = value;
  }

  double(field: EmitterAt): number {
    return this.arena.f64[(this.address + field) >> 3];
  }

  setDouble(field: EmitterAt, value: number): void {
    this.arena.f64[(this.address + field) >> 3] = value;
  }

  flag(field: EmitterAt): boolean {
    return this.arena.u8[this.address + field] !== 0;
  }

  setFlag(field: EmitterAt, value: boolean): void {
    this.arena.u8[this.address + field] = value ? 1 : 0;
  }

  columnAddress(column: Column): number {
    return this.address + RECORD_BYTES + column * this.stride;
  }

  floats(column: Column, width = 1): Float32Array<ArrayBuffer> {
    return new Float32Array(this.arena.buffer, this.columnAddress(column), this.capacity * width);
  }

  words(column: Column): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.arena.buffer, this.columnAddress(column), this.capacity);
  }

  bytes(column: Column): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.arena.buffer, this.columnAddress(column), this.capacity * 4);
  }

  contactFloats(column: ContactColumn): Float32Array<ArrayBuffer> {
    return new Float32Array(this.arena.buffer, (this.#contacts as Block).address + column * this.stride, this.capacity);
  }

  varies(column: Column): boolean {
    return (this.word(EmitterAt.varying) & (1 << column)) !== 0;
  }

  /** From now on these columns, a bit each, are written at birth and moved at death. */
  markVarying(columns: number): void {
    let marked = columns;
    if (marked & COLOR_COLUMNS) marked |= COLOR_COLUMNS;
    if (marked & (1 << Column.angularVelocity)) marked |= 1 << Column.rotation;
    this.setWord(EmitterAt.varying, this.word(EmitterAt.varying) | marked);
  }

  /** Undefined when this arena has no room. */
  reserve({ program, contactColumns }: Needs): Reservation | undefined {
    const { arena } = this;
    const contactBytes = contactColumns * this.stride;
    const needsContacts = contactBytes > (this.#contacts?.bytes ?? 0);
    const contacts = needsContacts ? arena.allocate(contactBytes) : undefined;
    const address = needsContacts && !contacts ? undefined : arena.holdProgram(program);
    const cancel = (): void => {
      if (contacts) arena.free(contacts);
      if (address !== undefined) arena.releaseProgram(program, address);
    };
    if (address === undefined) return void cancel();
    const use = (): void => {
      this.#releaseProgram();
      this.#program = program;
      this.#isWindowed = address === WINDOW;
      if (contacts && this.#contacts) arena.free(this.#contacts);
      // Kept when no longer needed, so that undoing an edit cannot fail.
      this.#contacts = contacts ?? this.#contacts;
      this.setWord(EmitterAt.program, address);
      this.setWord(EmitterAt.contacts, contactBytes > 0 ? (this.#contacts as Block).address : 0);
      this.setWord(EmitterAt.prefilled, 0);
    };
    return { use, cancel };
  }

  /** Takes over another's clocks, frames and, as far as they fit, particles. Comes before `use`. */
  adopt(old: Storage): void {
    const { u8 } = this.arena;
    const count = Math.min(old.count, this.capacity);
    u8.set(old.arena.u8.subarray(old.address, old.address + RECORD_BYTES), this.address);
    this.#describeSelf();
    this.setWord(EmitterAt.count, count);
    for (let column = 0; column < Column.spare; column++) {
      const from = old.columnAddress(column);
      u8.set(old.arena.u8.subarray(from, from + 4 * count), this.columnAddress(column));
    }
  }

  free(): void {
    this.#releaseProgram();
    if (this.#contacts) this.arena.free(this.#contacts);
    this.arena.free(this.#block);
  }

  #releaseProgram(): void {
    if (this.#program) this.arena.releaseProgram(this.#program, this.word(EmitterAt.program));
  }

  #describeSelf(): void {
    this.setWord(EmitterAt.columns, this.columnAddress(0));
    this.setWord(EmitterAt.stride, this.stride);
    this.setWord(EmitterAt.capacity, this.capacity);
  }
}
