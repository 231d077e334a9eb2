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

const isTable = (part: Packed | Table): part is Table => ArrayBuffer.isView(part);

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
  if (isTable(part)) {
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

const slotMaps = /* @__PURE__ */ new Map<object, Map<string, readonly [offset: number, kind: SlotKind]>>();

/** A Map is far quicker than looking into objects of many shapes by names that vary. */
function slotMapOf({ slots }: Packed['struct']) {
  let map = slotMaps.get(slots);
  if (!map) {
    map = new Map(Object.entries(slots));
    slotMaps.set(slots, map);
  }
  return map;
}

/** Visits the parts that this one points to. */
function eachTarget(part: Packed | Table, visit: (target: Packed | Table) => void): void {
  if (isTable(part)) return;
  const { next, struct, values } = part;
  if (next) visit(next);
  for (const name in values) {
    const value = values[name];
    if (typeof value === 'object' && slotMapOf(struct).get(name)?.[1] === 'pointer') visit(value as Packed);
  }
}

const holderOf = (part: Packed | Table): object => (isTable(part) ? part : part.values);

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
      size += ((isTable(part) ? part.byteLength : part.struct.bytes) + 15) & ~15;
    };
    const placeOwn = (part: Packed | Table): boolean => {
      let isOwn = own?.has(holderOf(part)) ?? false;
      eachTarget(part, (target) => {
        if (placeOwn(target)) isOwn = true;
      });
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
    for (const part of offsets.keys()) eachTarget(part, place);

    const buffer = new ArrayBuffer(size);
    const view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
    const point = (at: number, target: unknown): void => {
      if (!target) return;
      view.setUint32(at, offsets.get(target as Packed) as number, true);
      this.#pointers.push(at);
    };
    offsets.forEach((start, part) => {
      if (isTable(part)) {
        new (part.constructor as typeof Float32Array)(buffer, start, part.length).set(part);
        return;
      }
      const { struct, values } = part;
      const slots = slotMapOf(struct);
      for (const name in values) {
        const value = values[name];
        // The buffer starts as zeros.
        if (value === undefined || value === false || Object.is(value, 0)) continue;
        const slot = slots.get(name);
        if (slot?.[1] === 'pointer') point(start + slot[0], value);
        else if (slot) write(view, start + slot[0], slot[1], value);
      }
      if (struct.kernel < 0) return;
      view.setUint32(start + OperationAt.kernel, struct.kernel, true);
      view.setUint32(start + OperationAt.salt, part.salt ?? 0, true);
      point(start + OperationAt.next, part.next);
    });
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
    if (isTable(part)) {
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
