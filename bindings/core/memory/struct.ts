// Lays the kernels' structs out as one block of bytes that can be copied to any address.
import { OperationAt, ProgramAt } from './generated/layout.js';

export type Table = Float32Array | Float64Array | Uint32Array;

type SlotKind = 'f32' | 'f64' | 'word' | 'flag' | 'vector' | 'pointer';

/** The generated layout of a struct in `assembly/`. */
export interface Struct<Values> {
  readonly bytes: number;
  /** Its row in the kernel table, or −1. */
  readonly kernel: number;
  readonly slots: { readonly [Name in keyof Values]: readonly [offset: number, kind: SlotKind] };
}

/** A struct with its values, not yet laid out. */
export interface Packed {
  readonly struct: Struct<Record<string, unknown>>;
  readonly values: Readonly<Record<string, unknown>>;
  /** For a module's parameters. */
  readonly salt?: number;
  readonly next?: Packed;
}

export function packed<Values extends Record<string, unknown>>(
  struct: Struct<Values>,
  values: NoInfer<Values>,
): Packed {
  return { struct, values };
}

/** One number in a struct or a table. */
export interface Leaf {
  /** The struct's `values`, or the table. */
  readonly holder: object;
  readonly offset: number;
  readonly kind: SlotKind;
  readonly value: number;
}

/** Where one of a few numbers goes in an emitter's own copy of its program, and what it is multiplied by. */
export interface Patch {
  readonly offset: number;
  readonly isDouble: boolean;
  readonly lane: number;
  readonly factor: number;
}

/** Every number that has been given to a struct and to all that it points to, by its path. */
export function leavesOf(part: Packed | Table, path = '', leaves = new Map<string, Leaf>()): Map<string, Leaf> {
  const addRun = (holder: object, at: string, start: number, numbers: ArrayLike<number>, kind: SlotKind) => {
    for (let i = 0; i < numbers.length; i++)
      leaves.set(`${at}.${i}`, { holder, offset: start + i * (kind === 'f64' ? 8 : 4), kind, value: numbers[i] });
  };
  if (!('struct' in part)) {
    addRun(part, path, 0, part, part instanceof Float64Array ? 'f64' : part instanceof Float32Array ? 'f32' : 'word');
    return leaves;
  }
  for (const [name, value, offset, kind] of slotsOf(part)) {
    if (kind === 'vector') addRun(part.values, `${path}.${name}`, offset, value as number[], 'f32');
    else if (kind !== 'pointer') addRun(part.values, `${path}.${name}`, offset, [Number(value)], kind);
    else if (value) leavesOf(value as Packed, `${path}.${name}`, leaves);
  }
  return leaves;
}

function slotsOf({ struct: { slots }, values }: Packed) {
  const names = Object.keys(values).filter((name) => Object.hasOwn(slots, name));
  return names.map((name) => [name, values[name], ...slots[name]] as const);
}

type Slots = readonly (readonly [name: string, offset: number, kind: SlotKind])[];

const listed = /* @__PURE__ */ new WeakMap<object, { pointers: Slots; numbers: Slots }>();

/** Lists are far quicker to walk than the generated objects. */
function listSlots({ slots }: Packed['struct']) {
  let lists = listed.get(slots);
  if (!lists) {
    const all = Object.entries(slots).map(([name, slot]) => [name, ...slot] as const);
    lists = {
      pointers: all.filter((slot) => slot[2] === 'pointer'),
      numbers: all.filter((slot) => slot[2] !== 'pointer'),
    };
    listed.set(slots, lists);
  }
  return lists;
}

function partsOf(part: Packed | Table): (Packed | Table)[] {
  if (!('struct' in part)) return [];
  const parts = part.next ? [part.next] : [];
  for (const slot of listSlots(part.struct).pointers) {
    const target = part.values[slot[0]];
    if (target) parts.push(target as Packed);
  }
  return parts;
}

const holderOf = (part: Packed | Table): object => ('struct' in part ? part.values : part);

/** A laid-out struct and all that it points to. */
export class Image {
  readonly bytes: Uint8Array;
  /** Each emitter has its own copy of this many of the first bytes. Mostly none. */
  readonly ownBytes: number;
  /** The offsets of the pointers, which hold offsets until the image is copied. */
  readonly #pointers: number[] = [];
  readonly #ownOffsets = new Map<object, number[]>();

  /** @param own - The tables, and the structs' `values`, that differ between emitters. */
  constructor(root: Packed, own?: ReadonlySet<object>) {
    const offsets = new Map<Packed | Table, number>();
    let size = 0;
    const place = (part: Packed | Table): void => {
      if (offsets.has(part)) return;
      offsets.set(part, size);
      size += (('struct' in part ? part.struct.bytes : part.byteLength) + 15) & ~15;
    };
    const placeOwn = (part: Packed | Table): boolean => {
      const isOwn = partsOf(part).filter(placeOwn).length > 0 || (own?.has(holderOf(part)) ?? false);
      if (isOwn) place(part);
      return isOwn;
    };
    place(root);
    if (own?.size) {
      placeOwn(root);
      for (const [part, offset] of offsets)
        this.#ownOffsets.set(holderOf(part), [...(this.#ownOffsets.get(holderOf(part)) ?? []), offset]);
    }
    this.ownBytes = own?.size ? size : 0;
    // A Map's iterator also visits the entries that are added meanwhile.
    for (const part of offsets.keys()) for (const next of partsOf(part)) place(next);

    this.bytes = new Uint8Array(size);
    const view = new DataView(this.bytes.buffer);
    const point = (at: number, target: unknown): void => {
      if (!target) return;
      view.setUint32(at, offsets.get(target as Packed) as number, true);
      this.#pointers.push(at);
    };
    for (const [part, start] of offsets) {
      if (!('struct' in part)) {
        this.bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), start);
        continue;
      }
      const { pointers, numbers } = listSlots(part.struct);
      for (const slot of pointers) point(start + slot[1], part.values[slot[0]]);
      for (const slot of numbers) write(view, start + slot[1], slot[2], part.values[slot[0]]);
      if (part.struct.kernel < 0) continue;
      view.setUint32(start + OperationAt.kernel, part.struct.kernel, true);
      view.setUint32(start + OperationAt.salt, part.salt ?? 0, true);
      point(start + OperationAt.next, part.next);
    }
  }

  copyTo(bytes: Uint8Array, words: Int32Array, address: number): void {
    bytes.set(this.bytes, address);
    for (let i = 0; i < this.#pointers.length; i++) words[(address + this.#pointers[i]) >> 2] += address;
    words[(address + ProgramAt.shared) >> 2] = address;
  }

  /** Copies the start of the program at `shared` to `own`, where it goes on pointing to the rest. */
  copyOwn(words: Int32Array, shared: number, own: number): void {
    const { ownBytes } = this;
    words.copyWithin(own >> 2, shared >> 2, (shared + ownBytes) >> 2);
    for (const at of this.#pointers)
      if (at < ownBytes && words[(own + at) >> 2] - shared < ownBytes) words[(own + at) >> 2] += own - shared;
  }

  /** Of one of the own parts, which may be in several chains. Any other `values` are some of the root's. */
  offsetsOf(holder: object): readonly number[] {
    return this.#ownOffsets.get(holder) ?? [0];
  }

  /** In the copy at `own`, puts `part` in the place of `template`, which has at least its parts and their sizes. */
  rewrite(view: DataView, own: number, template: Packed | Table, part: Packed | Table): void {
    for (const at of this.offsetsOf(holderOf(template))) this.#rewriteAt(view, own, own + at, template, part);
  }

  #rewriteAt(view: DataView, own: number, start: number, template: Packed | Table, part: Packed | Table): void {
    if (!('struct' in part)) {
      const length = Math.min(part.byteLength, (template as Table).byteLength);
      new Uint8Array(view.buffer, start).set(new Uint8Array(part.buffer, part.byteOffset, length));
      return;
    }
    for (const [name, before, offset, kind] of slotsOf(template as Packed)) {
      const value = part.values[name];
      if (kind !== 'pointer') write(view, start + offset, kind, value);
      else if (before) {
        view.setUint32(start + offset, value ? own + this.offsetsOf(holderOf(before as Packed))[0] : 0, true);
        if (value) this.rewrite(view, own, before as Packed, value as Packed);
      }
    }
  }
}

function write(view: DataView, at: number, kind: SlotKind, value: unknown): void {
  if (kind === 'f32') view.setFloat32(at, value as number, true);
  else if (kind === 'f64') view.setFloat64(at, value as number, true);
  else if (kind === 'word') view.setUint32(at, value as number, true);
  else if (kind === 'flag') view.setUint8(at, Number(value));
  else {
    const parts = value as readonly number[];
    for (let lane = 0; lane < parts.length; lane++) view.setFloat32(at + 4 * lane, parts[lane], true);
  }
}
