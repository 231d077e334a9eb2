// The memory that a level lives in, with its kernels.
import { MotesError } from '../core/checks/errors.js';
import type { Block } from '../core/memory/arena.js';
import { encoded } from '../core/memory/generated/level-binary.js';
import { type Kernels, OWN_BATCH } from '../core/memory/generated/level-layout.js';
import { encoded as sharedLevelBinary } from '../core/memory/generated/level-shared-binary.js';
import { type Heap, MAX_ARENA_BYTES, WASM_PAGE_BYTES } from '../core/memory/heap.js';
import { compile, decode } from '../core/memory/kernels.js';

let inlined: WebAssembly.Module | undefined;
let shared: WebAssembly.Module | undefined;

/** `motes/motes.wasm` has these kernels too, so a world that was given it compiles nothing. */
function moduleFor(heap: Heap): WebAssembly.Module {
  if (heap.shared) {
    shared ??= compile(sharedLevelBinary);
    return shared;
  }
  if (WebAssembly.Module.exports(heap.module).some(({ name }) => name === 'openLevel')) return heap.module;
  inlined ??= compile(encoded);
  return inlined;
}

/**
 * With threads it is part of the world's one memory. Otherwise it is a memory of its own, which serves all the world's
 * arenas, and can grow since the user has no view of it.
 */
export class Space {
  readonly kernels: Kernels;
  readonly isShared: boolean;
  /** These are replaced when the memory grows. */
  u8!: Uint8Array;
  i32!: Int32Array;
  f32!: Float32Array;
  f64!: Float64Array;
  readonly #memory: WebAssembly.Memory;
  readonly #heap: Heap | undefined;
  readonly #blocks = new Map<number, Block>();
  /** In its own memory: the size of each block in use, and the free blocks by size. */
  readonly #sizes = new Map<number, number>();
  readonly #spares = new Map<number, number[]>();
  #top = OWN_BATCH;

  constructor(heap: Heap, readTile: (grid: number, tile: number) => number) {
    this.isShared = heap.shared !== undefined;
    this.#heap = this.isShared ? heap : undefined;
    this.#memory = heap.shared ?? new WebAssembly.Memory({ initial: 2 });
    const imports = { env: { memory: this.#memory }, host: { host: readTile } };
    this.kernels = new WebAssembly.Instance(moduleFor(heap), imports).exports as Kernels;
    this.#look();
  }

  /** The bytes are not cleared. `path` names the option that asked for them. */
  allocate(bytes: number, path: string): number {
    if (this.#heap) {
      const block = this.#heap.allocate(bytes, path);
      this.#blocks.set(block.address, block);
      return block.address;
    }
    // Sizes are rounded up by an eighth at most, so that a freed block is likely to be wanted again.
    const step = Math.max(64, 0x10000000 >> Math.clz32(bytes));
    const size = Math.ceil(bytes / step) * step;
    const address = this.#spares.get(size)?.pop() ?? this.#extend(size, path);
    this.#sizes.set(address, size);
    return address;
  }

  free(address: number): void {
    const block = this.#blocks.get(address);
    const size = this.#sizes.get(address);
    this.#blocks.delete(address);
    this.#sizes.delete(address);
    block?.arena.free(block);
    if (size === undefined) return;
    if (address + size === this.#top) this.#top = address;
    else if (!this.#spares.get(size)?.push(address)) this.#spares.set(size, [address]);
  }

  /** Puts the kernels' own bytes where workers can compile them, and returns their address and length. */
  publishBinary(): [number, number] {
    const bytes = decode(sharedLevelBinary);
    const address = this.allocate(bytes.length, 'maxBytes');
    this.u8.set(bytes, address);
    return [address, bytes.length];
  }

  #extend(size: number, path: string): number {
    const address = this.#top;
    const missing = address + size - this.u8.length;
    try {
      if (address + size > MAX_ARENA_BYTES) throw new RangeError('A level can take up to 2 GiB.');
      if (missing > 0) this.#memory.grow(Math.ceil(Math.max(missing, address / 8) / WASM_PAGE_BYTES));
    } catch (cause) {
      throw new MotesError('out-of-memory', `could not get ${size} more bytes for colliders.`, { path, cause });
    }
    if (missing > 0) this.#look();
    this.#top += size;
    return address;
  }

  #look(): void {
    const { buffer } = this.#memory;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}
