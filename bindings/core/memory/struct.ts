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

/** As an image lists its writes. */
enum Store {
  f32,
  f64,
  word,
  flag,
  vector,
  pointer,
}

const slotMaps = /* @__PURE__ */ new Map<object, Map<string, { readonly offset: number; readonly store: Store }>>();

/** A Map is far quicker than looking into objects of many shapes by names that vary. */
function slotMapOf(struct: Packed['struct']) {
  let map = slotMaps.get(struct);
  if (!map) {
    map = new Map(Object.entries(struct.slots).map(([name, [offset, kind]]) => [name, { offset, store: Store[kind] }]));
    slotMaps.set(struct, map);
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
    if (typeof value === 'object' && slotMapOf(struct).get(name)?.store === Store.pointer) visit(value as Packed);
  }
}

const holderOf = (part: Packed | Table): object => (isTable(part) ? part : part.values);

const bytesOf = (part: Packed | Table): number => ((isTable(part) ? part.byteLength : part.struct.bytes) + 15) & ~15;

/** The root, then each part that is one of `own` or leads to one. */
function ownParts(root: Packed, own: ReadonlySet<object>): (Packed | Table)[] {
  const parts = new Set<Packed | Table>([root]);
  const visit = (part: Packed | Table): boolean => {
    let isOwn = own.has(holderOf(part));
    eachTarget(part, (target) => {
      if (visit(target)) isOwn = true;
    });
    if (isOwn) parts.add(part);
    return isOwn;
  };
  visit(root);
  return [...parts];
}

/** An arena's bytes, as each type. */
export interface Views {
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
}

/** A laid-out struct and all that it points to, kept as the writes that put it in memory. Its tables must not change. */
export class Image {
  bytes = 0;
  /** Each emitter has its own copy of this many of the first bytes. Mostly none. */
  readonly ownBytes: number;
  readonly #parts: (Packed | Table)[] = [];
  readonly #starts: number[] = [];
  /** An offset, a `Store` and a value for each number that is not 0. */
  readonly #numbers: number[] = [];
  /** The offset of each pointer, and that of its target. */
  readonly #pointers: number[] = [];
  readonly #ownOffsets: Map<object, number[]> | undefined;

  /** @param own - The tables, and the structs' `values`, that differ between emitters. */
  constructor(root: Packed, own?: ReadonlySet<object>) {
    if (own?.size) {
      this.#ownOffsets = new Map();
      for (const part of ownParts(root, own))
        this.#ownOffsets.set(holderOf(part), [...(this.#ownOffsets.get(holderOf(part)) ?? []), this.#place(part)]);
    }
    this.ownBytes = this.bytes;
    this.#place(root);
    // The list grows meanwhile.
    for (let i = 0; i < this.#parts.length; i++) {
      const part = this.#parts[i];
      if (!isTable(part)) this.#layOut(part, this.#starts[i]);
    }
  }

  copyTo({ u8, i32, f32, f64 }: Views, address: number): void {
    const parts = this.#parts;
    const numbers = this.#numbers;
    const pointers = this.#pointers;
    u8.fill(0, address, address + this.bytes);
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (!isTable(part)) continue;
      const at = address + this.#starts[i];
      if (part instanceof Float64Array) f64.set(part, at >> 3);
      else (part instanceof Float32Array ? f32 : i32).set(part, at >> 2);
    }
    for (let i = 0; i < numbers.length; i += 3) {
      const at = address + numbers[i];
      if (numbers[i + 1] === Store.f32) f32[at >> 2] = numbers[i + 2];
      else if (numbers[i + 1] === Store.f64) f64[at >> 3] = numbers[i + 2];
      else if (numbers[i + 1] === Store.word) i32[at >> 2] = numbers[i + 2];
      else u8[at] = numbers[i + 2];
    }
    for (let i = 0; i < pointers.length; i += 2) i32[(address + pointers[i]) >> 2] = address + pointers[i + 1];
    i32[(address + ProgramAt.shared) >> 2] = address;
  }

  /** Copies the start of the program at `shared` to `own`, where it goes on pointing to the rest. */
  copyOwn(words: Int32Array, shared: number, own: number): void {
    const { ownBytes } = this;
    const pointers = this.#pointers;
    words.copyWithin(own >> 2, shared >> 2, (shared + ownBytes) >> 2);
    for (let i = 0; i < pointers.length; i += 2)
      if (pointers[i] < ownBytes && pointers[i + 1] < ownBytes) words[(own + pointers[i]) >> 2] = own + pointers[i + 1];
  }

  /** Of one of the own parts, which may be in several chains. Any other `values` are some of the root's. */
  offsetsOf(holder: object): readonly number[] {
    return this.#ownOffsets?.get(holder) ?? [0];
  }

  /** In the copy at `own`, puts `part` in the place of `template`, which has at least its parts and their sizes. */
  rewrite(view: DataView, own: number, template: Packed | Table, part: Packed | Table): void {
    for (const at of this.offsetsOf(holderOf(template))) this.#rewriteAt(view, own, own + at, template, part);
  }

  /** Its offset. There are too few parts for a Map to be quicker. */
  #place(part: Packed | Table): number {
    const known = this.#parts.indexOf(part);
    if (known >= 0) return this.#starts[known];
    const start = this.bytes;
    this.#parts.push(part);
    this.#starts.push(start);
    this.bytes += bytesOf(part);
    return start;
  }

  #layOut({ struct, values, salt = 0, next }: Packed, start: number): void {
    const numbers = this.#numbers;
    const slots = slotMapOf(struct);
    if (struct.kernel >= 0) {
      numbers.push(start + OperationAt.kernel, Store.word, struct.kernel, start + OperationAt.salt, Store.word, salt);
      if (next) this.#pointers.push(start + OperationAt.next, this.#place(next));
    }
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'number' ? value === 0 && 1 / value > 0 : !value) continue;
      const slot = slots.get(name);
      if (slot === undefined) continue;
      const at = start + slot.offset;
      if (slot.store === Store.pointer) this.#pointers.push(at, this.#place(value as Packed));
      else if (slot.store !== Store.vector) numbers.push(at, slot.store, Number(value));
      else {
        const lanes = value as readonly number[];
        for (let lane = 0; lane < lanes.length; lane++) numbers.push(at + 4 * lane, Store.f32, lanes[lane]);
      }
    }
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
