import { SCRATCH, SCRATCH_BYTES } from './generated/layout.js';
import { instantiate, type Kernels } from './kernels.js';
import type { Image } from './struct.js';

/** A run of bytes in an arena. */
export interface Block {
  readonly arena: Arena;
  readonly address: number;
  readonly bytes: number;
}

/**
 * An emitter cannot leave its arena without detaching its views, yet a live edit may find that arena
 * full. Such an edit's program is then copied into this window each time that it is used.
 */
export const WINDOW_BYTES = 65536;
export const WINDOW = alignToLine(SCRATCH + SCRATCH_BYTES);
export const RESERVED_BYTES = WINDOW + WINDOW_BYTES;

export function alignToLine(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** One memory that never grows, with the kernels that work on it. Growing would detach every view. */
export class Arena {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  freeBytes: number;
  /** In order of address, with no two adjacent. */
  readonly #gaps: { address: number; bytes: number }[];
  readonly #programs = new Map<Image, { block: Block; users: number }>();
  #inWindow: Image | undefined;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory) {
    this.kernels = instantiate(module, memory);
    this.buffer = memory.buffer;
    this.u8 = new Uint8Array(this.buffer);
    this.i32 = new Int32Array(this.buffer);
    this.u32 = new Uint32Array(this.buffer);
    this.f32 = new Float32Array(this.buffer);
    this.f64 = new Float64Array(this.buffer);
    this.freeBytes = this.bytes - RESERVED_BYTES;
    this.#gaps = [{ address: RESERVED_BYTES, bytes: this.freeBytes }];
  }

  get bytes(): number {
    return this.u8.length;
  }

  get isEmpty(): boolean {
    return this.freeBytes === this.bytes - RESERVED_BYTES;
  }

  fits(bytes: number): boolean {
    return this.#gaps.some((gap) => gap.bytes >= bytes);
  }

  /** The bytes are not cleared. */
  allocate(size: number): Block | undefined {
    const bytes = alignToLine(size);
    const index = this.#gaps.findIndex((gap) => gap.bytes >= bytes);
    if (index < 0) return undefined;
    const gap = this.#gaps[index];
    const block = { arena: this, address: gap.address, bytes };
    gap.address += bytes;
    gap.bytes -= bytes;
    if (gap.bytes === 0) this.#gaps.splice(index, 1);
    this.freeBytes -= bytes;
    return block;
  }

  free({ address, bytes }: Block): void {
    const gaps = this.#gaps;
    let index = gaps.findIndex((gap) => gap.address > address);
    if (index < 0) index = gaps.length;
    gaps.splice(index, 0, { address, bytes });
    for (const at of [index, index - 1]) {
      if (at >= 0 && at + 1 < gaps.length && gaps[at].address + gaps[at].bytes === gaps[at + 1].address) {
        gaps[at].bytes += gaps.splice(at + 1, 1)[0].bytes;
      }
    }
    this.freeBytes += bytes;
  }

  /** The address of this arena's copy of a program, shared by all who hold it; `WINDOW` if it has no room for one. */
  holdProgram(image: Image): number | undefined {
    let held = this.#programs.get(image);
    if (!held) {
      const block = this.allocate(image.bytes.length);
      if (!block) return image.bytes.length <= WINDOW_BYTES ? WINDOW : undefined;
      this.#upload(image, block.address);
      held = { block, users: 0 };
      this.#programs.set(image, held);
    }
    held.users++;
    return held.block.address;
  }

  releaseProgram(image: Image, address: number): void {
    const held = this.#programs.get(image);
    if (address === WINDOW || !held || --held.users > 0) return;
    this.#programs.delete(image);
    this.free(held.block);
  }

  showInWindow(image: Image): void {
    if (this.#inWindow !== image) this.#upload(image, WINDOW);
    this.#inWindow = image;
  }

  #upload(image: Image, address: number): void {
    image.copyTo(this.u8, this.i32, address);
    this.kernels.bakePalette(address);
  }
}
