import { Gaps } from './gaps.js';
import { type Call, GUEST, GUEST_BYTES, MAILBOXES_END, SCRATCH_BYTES, StreamTable } from './generated/layout.js';
import { instantiate, type Kernels } from './kernels.js';
import { AwakePools, Pool } from './pool.js';
import { bytesOfAll, type StreamName } from './streams.js';
import type { Image } from './struct.js';

/** A run of bytes in an arena. */
export interface Block {
  readonly arena: Arena;
  readonly address: number;
  readonly bytes: number;
}

/** A program in an arena, with the pools of the emitters that run it there. */
export interface HeldProgram {
  readonly image: Image;
  readonly address: number;
  /** Those whose steps never call JavaScript, and so can run on any thread. */
  readonly quiet: Pool;
  readonly calling: Pool;
}

/** Answers the kernels' calls. */
export type Host = (arena: Arena, call: Call, slot: number, a: number, b: number, c: number) => void;

/** Instances that are bound for another memory wait here, this many at a time, to be copied out. */
export const TRANSIT = /* @__PURE__ */ alignToLine(MAILBOXES_END + SCRATCH_BYTES);
export const TRANSIT_INSTANCES = 512;
export const TRANSIT_ROOM = TRANSIT_INSTANCES + 16;

export const RESERVED_BYTES =
  TRANSIT + TRANSIT_ROOM * /* @__PURE__ */ bytesOfAll(/* @__PURE__ */ Object.keys(StreamTable) as StreamName[]);

export function alignToLine(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** One memory that never grows, with the kernels that work on it. Growing would detach every view. */
export class Arena {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  readonly awake = new AwakePools();
  /** Views of the start of each stream's place in transit, by length. Making one for each copy would be garbage. */
  readonly transitViews: (Uint8Array | undefined)[][] = [];
  freeBytes: number;
  /** A bit for each stream whose outlet points somewhere. */
  openOutlets = 0;
  /** How many emitters' programs found no room here. */
  guests = 0;
  readonly #gaps = new Gaps();
  readonly #programs = new Map<Image, { held: HeldProgram; block: Block; users: number }>();
  readonly #guestPool = new Pool(this.awake, false);
  #guest: Image | undefined;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, host: Host) {
    this.kernels = instantiate(module, memory, (call, slot, a, b, c) => host(this, call, slot, a, b, c));
    this.buffer = memory.buffer;
    this.u8 = new Uint8Array(this.buffer);
    this.i32 = new Int32Array(this.buffer);
    this.f32 = new Float32Array(this.buffer);
    this.f64 = new Float64Array(this.buffer);
    this.freeBytes = this.bytes - RESERVED_BYTES;
    this.#gaps.giveBack(RESERVED_BYTES, this.freeBytes);
  }

  get bytes(): number {
    return this.u8.length;
  }

  get isEmpty(): boolean {
    return this.freeBytes === this.bytes - RESERVED_BYTES;
  }

  fits(bytes: number): boolean {
    return this.#gaps.fits(bytes);
  }

  /** The bytes are not cleared. */
  allocate(size: number): Block | undefined {
    const bytes = alignToLine(size);
    const address = this.#gaps.take(bytes);
    if (address === undefined) return undefined;
    this.freeBytes -= bytes;
    return { arena: this, address, bytes };
  }

  free({ address, bytes }: Block): void {
    this.#gaps.giveBack(address, bytes);
    this.freeBytes += bytes;
  }

  /** What holding a program would take. */
  bytesToHold(image: Image): number {
    return this.#programs.has(image) ? 0 : alignToLine(image.bytes);
  }

  /** This arena's copy of a program, shared by all who hold it. With no room for one, it is a guest if it can be. */
  holdProgram(image: Image): HeldProgram | undefined {
    let entry = this.#programs.get(image);
    if (!entry) {
      const block = this.allocate(image.bytes);
      if (!block) return this.#holdGuest(image);
      const { address } = block;
      this.#upload(image, address);
      const held = { image, address, quiet: new Pool(this.awake, true), calling: new Pool(this.awake, false) };
      entry = { held, block, users: 0 };
      this.#programs.set(image, entry);
    }
    entry.users++;
    return entry.held;
  }

  releaseProgram(held: HeldProgram): void {
    const entry = this.#programs.get(held.image);
    if (entry?.held !== held) this.guests--;
    else if (--entry.users === 0) {
      this.#programs.delete(held.image);
      this.free(entry.block);
    }
  }

  loadGuest(image: Image): void {
    if (this.#guest !== image) this.#upload(image, GUEST);
    this.#guest = image;
  }

  #holdGuest(image: Image): HeldProgram | undefined {
    if (image.bytes > GUEST_BYTES || image.ownBytes > 0) return undefined;
    this.guests++;
    return { image, address: GUEST, quiet: this.#guestPool, calling: this.#guestPool };
  }

  #upload(image: Image, address: number): void {
    image.copyTo(this, address);
    this.kernels.bakePalette(address);
  }
}
