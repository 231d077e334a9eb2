import { MotesError } from '../checks/errors.js';
import { overLimit } from '../checks/limits.js';
import { Arena, alignToLine, type Block, type Host, RESERVED_BYTES } from './arena.js';
import { TICK, TickAt } from './generated/layout.js';
import { MOST_SEATS, Page } from './page.js';
import type { Image } from './struct.js';

export const WASM_PAGE_BYTES = 65536;

/** Addresses must stay positive as 32-bit integers. */
export const MAX_ARENA_BYTES = 0x8000_0000 - WASM_PAGE_BYTES;

const SMALLEST_ARENA = 1 << 20;

/** An empty arena up to this size is kept, so that short effects do not make a memory each. */
const LARGEST_SPARE = 8 << 20;

/** Larger ones are left to the garbage collector, and taken back if they are wanted before it comes. */
const MOST_DISCARDS = 4;

/** New emitters leave this share of an arena free, for what live edits of its emitters may need. */
const HEADROOM = 1 / 16;

/**
 * A world with a crowd of emitters is a game. Its next arena is large, so that most of them can be packed for drawing
 * with no copy between memories, and they leave a share of it for that. A system commits only the part that is touched.
 */
const CROWD = 16;
/** While a buffer of 32 MiB is young, V8 collects garbage before it makes any other. */
const CROWD_ARENA = 31 << 20;
const CROWD_HEADROOM = 3 / 8;
const LARGEST_IN_CROWD = 1 << 20;

/** One survivor keeps a whole page, so pages are small. */
const LARGEST_SHARED_PAGE = 512 << 10;

/** The pages of one span. */
interface Shelf {
  /** Those with a free seat. */
  readonly open: Page[];
  taken: number;
}

const isEmpty = (arena: Arena): boolean => arena.isEmpty;

/** A world's arenas, and the pages in them. Browsers allow few live memories, so they grow geometrically and are shared. */
export class Heap {
  arenas: Arena[] = [];
  readonly module: WebAssembly.Module;
  /** The one memory of a world with threads. */
  readonly shared: WebAssembly.Memory | undefined;
  /** What the arenas were last told of the step. One that comes later, even within that step, is told the same. */
  readonly tick = new Uint8Array(TickAt.BYTES);
  readonly #maxBytes: number;
  readonly #isFixed: boolean;
  readonly #host: Host;
  readonly #shelves = new Map<number, Shelf>();
  #discards: WeakRef<Arena>[] = [];
  #seated = 0;

  /** With `memory`, that is the only arena there will ever be. */
  constructor(module: WebAssembly.Module, maxBytes: number, host: Host, memory?: WebAssembly.Memory) {
    this.module = module;
    this.shared = memory;
    this.#maxBytes = maxBytes;
    this.#host = host;
    this.#isFixed = memory !== undefined;
    if (memory) this.arenas = [new Arena(module, memory, host)];
  }

  get bytes(): number {
    return this.arenas.reduce((sum, arena) => sum + arena.bytes, 0);
  }

  /** It can get more memory at any time, as far as anyone can tell. */
  get isUnbounded(): boolean {
    return !this.#isFixed && this.#maxBytes >= MAX_ARENA_BYTES;
  }

  /** An arena with this many bytes free in one piece. `path` names the setting that asked for them. */
  arenaWithRoom(bytes: number, path: string): Arena {
    const fitting = this.arenas.filter((arena) => arena.fits(bytes));
    const roomy = fitting.find(
      (arena) => arena.isEmpty || arena.freeBytes - bytes >= arena.bytes * this.#headroom(arena, bytes),
    );
    if (roomy) return roomy;
    try {
      return this.#grow(bytes, path);
    } catch (error) {
      if (fitting.length > 0) return fitting[0];
      throw error;
    }
  }

  /** Makes the first arena large enough for several allocations of this many bytes in all, if it may. */
  expect(bytes: number): void {
    const wanted = Math.ceil((bytes + RESERVED_BYTES) / (1 - HEADROOM));
    if (this.arenas.length === 0 && wanted <= Math.min(LARGEST_SPARE, this.#maxBytes - WASM_PAGE_BYTES))
      this.#grow(wanted - RESERVED_BYTES, 'emitters');
  }

  allocate(bytes: number, path: string): Block {
    return this.arenaWithRoom(alignToLine(bytes), path).allocate(bytes) as Block;
  }

  /** For what can do without: memory in this arena, if no emitter is likely to miss it. */
  borrow(arena: Arena, bytes: number): Block | undefined {
    const isAmple = this.#isFixed ? arena.freeBytes > arena.bytes / 2 : this.bytes <= this.#maxBytes / 2;
    return isAmple && arena.freeBytes - bytes >= arena.bytes * HEADROOM ? arena.allocate(bytes) : undefined;
  }

  /** A page with a free seat of this span, in an arena that also has room for a program and for `besides` more bytes. */
  pageFor(span: number, program: Image, besides: number, path: string): Page {
    const shelf = this.#shelves.get(span);
    for (let i = 0; shelf && i < shelf.open.length; i++) {
      const { arena } = shelf.open[i];
      const bytes = arena.bytesToHold(program) + besides;
      if (bytes === 0 || (arena.fits(bytes) && arena.freeBytes - bytes >= arena.bytes * HEADROOM)) return shelf.open[i];
    }

    // Each page doubles the seats of its span, so that a unique effect wastes nothing and a pool grows with no copy.
    const fitting = Math.floor(LARGEST_SHARED_PAGE / Page.bytesFor(span, 1));
    for (let seats = Math.max(Math.min(shelf?.taken ?? 0, fitting, MOST_SEATS), 1); ; seats = 1) {
      const bytes = Page.bytesFor(span, seats);
      try {
        const arena = this.arenaWithRoom(bytes + besides + alignToLine(program.bytes), path);
        return new Page(arena.allocate(bytes) as Block, span, seats);
      } catch (error) {
        if (seats === 1) throw error;
      }
    }
  }

  takeSeat(page: Page): number {
    const shelf = this.#shelves.get(page.span) ?? { open: [], taken: 0 };
    if (shelf.taken++ === 0) this.#shelves.set(page.span, shelf);
    if (page.isEmpty) shelf.open.push(page);
    const seat = page.take();
    if (page.isFull) shelf.open.splice(shelf.open.indexOf(page), 1);
    this.#seated++;
    return seat;
  }

  freeSeat(page: Page, seat: number): void {
    const shelf = this.#shelves.get(page.span) as Shelf;
    if (page.isFull) shelf.open.push(page);
    page.giveBack(seat);
    this.#seated--;
    if (--shelf.taken === 0) this.#shelves.delete(page.span);
    if (!page.isEmpty) return;
    shelf.open.splice(shelf.open.indexOf(page), 1);
    page.arena.free(page.block);
  }

  /** Lets go of the empty arenas, but for one small one. */
  trim(): void {
    if (!this.#isFixed && this.arenas.some(isEmpty)) this.#discardEmpty();
  }

  #discardEmpty(): void {
    const spare = this.arenas.find((arena) => arena.isEmpty && arena.bytes <= LARGEST_SPARE);
    const discarded = this.arenas.filter((arena) => arena.isEmpty && arena !== spare);
    if (discarded.length === 0) return;
    this.arenas = this.arenas.filter((arena) => !discarded.includes(arena));
    this.#discards = [...discarded.map((arena) => new WeakRef(arena)), ...this.#discards].slice(0, MOST_DISCARDS);
  }

  #headroom(arena: Arena, bytes: number): number {
    return arena.bytes >= CROWD_ARENA && bytes <= LARGEST_IN_CROWD && !this.#isFixed ? CROWD_HEADROOM : HEADROOM;
  }

  #grow(bytes: number, path: string): Arena {
    const kept = this.arenas.filter((arena) => this.#isFixed || !arena.isEmpty);
    const held = kept.reduce((sum, arena) => sum + arena.bytes, 0);
    const needed = Math.ceil((bytes + RESERVED_BYTES) / WASM_PAGE_BYTES);
    const allowed = this.#isFixed ? 0 : Math.floor((this.#maxBytes - held) / WASM_PAGE_BYTES);
    if (needed > allowed) {
      const reason = `needs ${bytes} more bytes, which would pass the world's maxBytes of ${this.#maxBytes}. Raise maxBytes, or lower the capacity.`;
      throw new MotesError('limit', reason, { path });
    }
    if (needed * WASM_PAGE_BYTES > MAX_ARENA_BYTES) throw overLimit(2, 'GiB for one emitter', path);
    const isCrowd = this.#seated >= CROWD && bytes <= LARGEST_IN_CROWD && this.#maxBytes >= 4 * CROWD_ARENA;
    const wanted = Math.max(isCrowd ? CROWD_ARENA : SMALLEST_ARENA, Math.min(held, LARGEST_SPARE), held / 2);
    const pages = Math.max(
      needed,
      Math.min(Math.ceil(wanted / WASM_PAGE_BYTES), allowed, MAX_ARENA_BYTES / WASM_PAGE_BYTES),
    );
    const arena = this.#takeBack(needed, Math.min(2 * pages, allowed)) ?? this.#create(pages, path);
    arena.u8.set(this.tick, TICK);
    this.arenas = [...kept, arena];
    return arena;
  }

  #takeBack(fewestPages: number, mostPages: number): Arena | undefined {
    const index = this.#discards.findIndex((discard) => {
      const pages = (discard.deref()?.bytes ?? 0) / WASM_PAGE_BYTES;
      return pages >= fewestPages && pages <= mostPages;
    });
    return index < 0 ? undefined : this.#discards.splice(index, 1)[0].deref();
  }

  #create(pages: number, path: string): Arena {
    try {
      return new Arena(this.module, new WebAssembly.Memory({ initial: pages, maximum: pages }), this.#host);
    } catch (cause) {
      const reason = `could not get ${pages * WASM_PAGE_BYTES} bytes of WebAssembly memory.`;
      throw new MotesError('out-of-memory', reason, { path, cause });
    }
  }
}
