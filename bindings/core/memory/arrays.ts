type Numbers = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The same array if it has this length, or else a copy that has room to spare. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(2 * array.length, length));
  longer.set(array);
  return longer;
}

/** Hands out small whole numbers, and takes them back, so that tables by number stay dense. */
export class Slots {
  /** One more than the greatest that has been handed out. */
  end = 0;
  readonly #free: number[] = [];

  get taken(): number {
    return this.end - this.#free.length;
  }

  take(): number {
    return this.#free.pop() ?? this.end++;
  }

  giveBack(slot: number): void {
    this.#free.push(slot);
  }
}
