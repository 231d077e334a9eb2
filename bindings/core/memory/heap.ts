import { MotesError } from '../checks/errors.js';
import { overLimit } from '../checks/limits.js';
import { Arena, alignToLine, type Block, RESERVED_BYTES } from './arena.js';

export const PAGE_BYTES = 65536;

/** Addresses must stay positive as 32-bit integers. */
export const MAX_ARENA_BYTES = 0x8000_0000 - PAGE_BYTES;

const SMALLEST_ARENA = 1 << 20;

/** An empty arena up to this size is kept, so that short effects do not make a memory each. */
const LARGEST_SPARE = 8 << 20;

/** New emitters leave this share of an arena free, for what live edits of its emitters may need. */
const HEADROOM = 1 / 16;

/** A world's arenas. Browsers allow few live memories, so they grow geometrically and are shared. */
export class Heap {
  arenas: Arena[] = [];
  readonly #module: WebAssembly.Module;
  readonly #maxBytes: number;
  readonly #isFixed: boolean;

  /** With `memory`, that is the only arena there will ever be. */
  constructor(module: WebAssembly.Module, maxBytes: number, memory?: WebAssembly.Memory) {
    this.#module = module;
    this.#maxBytes = maxBytes;
    this.#isFixed = memory !== undefined;
    if (memory) this.arenas = [new Arena(module, memory)];
  }

  get bytes(): number {
    return this.arenas.reduce((sum, arena) => sum + arena.bytes, 0);
  }

  /** An arena with this many bytes free in one piece. `path` names the setting that asked for them. */
  arenaWithRoom(bytes: number, path: string): Arena {
    const fitting = this.arenas.filter((arena) => arena.fits(bytes));
    const roomy = fitting.find((arena) => arena.isEmpty || arena.freeBytes - bytes >= arena.bytes * HEADROOM);
    if (roomy) return roomy;
    try {
      return this.#grow(bytes, path);
    } catch (error) {
      if (fitting.length > 0) return fitting[0];
      throw error;
    }
  }

  allocate(bytes: number, path: string): Block {
    return this.arenaWithRoom(alignToLine(bytes), path).allocate(bytes) as Block;
  }

  /** Lets go of the empty arenas, but for one small one. */
  trim(): void {
    if (this.#isFixed || !this.arenas.some((arena) => arena.isEmpty)) return;
    const spare = this.arenas.find((arena) => arena.isEmpty && arena.bytes <= LARGEST_SPARE);
    this.arenas = this.arenas.filter((arena) => !arena.isEmpty || arena === spare);
  }

  #grow(bytes: number, path: string): Arena {
    const kept = this.arenas.filter((arena) => this.#isFixed || !arena.isEmpty);
    const held = kept.reduce((sum, arena) => sum + arena.bytes, 0);
    const needed = Math.ceil((bytes + RESERVED_BYTES) / PAGE_BYTES);
    const allowed = this.#isFixed ? 0 : Math.floor((this.#maxBytes - held) / PAGE_BYTES);
    if (needed > allowed) {
      const reason = `needs ${bytes} more bytes, which would pass the world's maxBytes of ${this.#maxBytes}. Raise maxBytes, or lower the capacity.`;
      throw new MotesError('limit', reason, { path });
    }
    if (needed * PAGE_BYTES > MAX_ARENA_BYTES) throw overLimit(2, 'GiB for one emitter', path);
    const wanted = Math.max(SMALLEST_ARENA, Math.min(held, LARGEST_SPARE), held / 2) / PAGE_BYTES;
    const pages = Math.max(needed, Math.min(Math.ceil(wanted), allowed, MAX_ARENA_BYTES / PAGE_BYTES));
    let arena: Arena;
    try {
      arena = new Arena(this.#module, new WebAssembly.Memory({ initial: pages, maximum: pages }));
    } catch (cause) {
      throw new MotesError('out-of-memory', `could not get ${pages * PAGE_BYTES} bytes of WebAssembly memory.`, {
        path,
        cause,
      });
    }
    this.arenas = [...kept, arena];
    return arena;
  }
}
