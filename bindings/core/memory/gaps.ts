import { withRoom } from './arrays.js';

/** The free ranges of an arena. Effects that come and go can leave thousands, so they lie in one typed array. */
export class Gaps {
  /** The start and the end of each, in order of address, with no two adjacent. */
  #edges = new Uint32Array(16);
  #length = 0;

  fits(bytes: number): boolean {
    return this.#firstFit(bytes) < this.#length;
  }

  /** The address of the first place that fits, which is then no longer free. */
  take(bytes: number): number | undefined {
    const at = this.#firstFit(bytes);
    if (at === this.#length) return undefined;
    const address = this.#edges[at];
    this.#edges[at] += bytes;
    if (this.#edges[at] === this.#edges[at + 1]) this.#remove(at);
    return address;
  }

  giveBack(address: number, bytes: number): void {
    if (bytes === 0) return;
    const end = address + bytes;
    const at = this.#firstAfter(address);
    const joinsBefore = at > 0 && this.#edges[at - 1] === address;
    const joinsAfter = at < this.#length && this.#edges[at] === end;
    if (joinsBefore && joinsAfter) this.#remove(at - 1);
    else if (joinsBefore) this.#edges[at - 1] = end;
    else if (joinsAfter) this.#edges[at] = address;
    else this.#insert(at, address, end);
  }

  #firstFit(bytes: number): number {
    const edges = this.#edges;
    let at = 0;
    while (at < this.#length && edges[at + 1] - edges[at] < bytes) at += 2;
    return at;
  }

  #firstAfter(address: number): number {
    let low = 0;
    for (let high = this.#length >> 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#edges[2 * middle] <= address) low = middle + 1;
      else high = middle;
    }
    return 2 * low;
  }

  #insert(at: number, start: number, end: number): void {
    this.#edges = withRoom(this.#edges, this.#length + 2);
    this.#edges.copyWithin(at + 2, at, this.#length);
    this.#edges[at] = start;
    this.#edges[at + 1] = end;
    this.#length += 2;
  }

  /** Two edges in a row: those of one gap, or those between two. */
  #remove(at: number): void {
    this.#edges.copyWithin(at, at + 2, this.#length);
    this.#length -= 2;
  }
}
