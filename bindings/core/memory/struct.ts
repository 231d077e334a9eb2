// Lays the kernels' structs out as one block of bytes that can be copied to any address.
import { OperationAt } from './generated/layout.js';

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

/** A laid-out struct and all that it points to. */
export class Image {
  readonly bytes: Uint8Array;
  /** The offsets of the pointers, which hold offsets until the image is copied. */
  readonly #pointers: number[] = [];

  constructor(root: Packed) {
    const offsets = new Map<Packed | Table, number>();
    let size = 0;
    const place = (part: Packed | Table | undefined): void => {
      if (!part || offsets.has(part)) return;
      offsets.set(part, size);
      size += (('struct' in part ? part.struct.bytes : part.byteLength) + 15) & ~15;
    };
    place(root);
    // A Map's iterator also visits the entries that are added meanwhile.
    for (const part of offsets.keys()) {
      if (!('struct' in part)) continue;
      for (const [name, [, kind]] of Object.entries(part.struct.slots)) {
        if (kind === 'pointer') place(part.values[name] as Packed | Table | undefined);
      }
      place(part.next);
    }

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
      for (const [name, [offset, kind]] of Object.entries(part.struct.slots)) {
        if (kind === 'pointer') point(start + offset, part.values[name]);
        else write(view, start + offset, kind, part.values[name]);
      }
      if (part.struct.kernel < 0) continue;
      view.setUint32(start + OperationAt.kernel, part.struct.kernel, true);
      view.setUint32(start + OperationAt.salt, part.salt ?? 0, true);
      point(start + OperationAt.next, part.next);
    }
  }

  copyTo(bytes: Uint8Array, words: Int32Array, address: number): void {
    bytes.set(this.bytes, address);
    for (let i = 0; i < this.#pointers.length; i++) words[(address + this.#pointers[i]) >> 2] += address;
  }
}

function write(view: DataView, at: number, kind: SlotKind, value: unknown): void {
  if (kind === 'f32') view.setFloat32(at, value as number, true);
  else if (kind === 'f64') view.setFloat64(at, value as number, true);
  else if (kind === 'word') view.setUint32(at, value as number, true);
  else if (kind === 'flag') view.setUint8(at, Number(value));
  else for (const [lane, part] of (value as number[]).entries()) view.setFloat32(at + 4 * lane, part, true);
}
