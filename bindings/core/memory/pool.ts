import { withRoom } from './arrays.js';

/** The awake emitters of one arena that run one program. One call steps them all, and their births are spawned together. */
export class Pool {
  /** Of their records, in rising order, so that a step streams through memory. */
  addresses = new Int32Array(4);
  size = 0;
  /** The sum of their capacities. */
  room = 0;
  /** Its place in the list of awake pools, while it has members. */
  index = 0;
  readonly isQuiet: boolean;
  readonly #awake: AwakePools;

  constructor(awake: AwakePools, isQuiet: boolean) {
    this.#awake = awake;
    this.isQuiet = isQuiet;
  }

  add(address: number, capacity: number): void {
    if (this.size === 0) this.#awake.add(this);
    const at = this.#find(address);
    this.addresses = withRoom(this.addresses, this.size + 1);
    if (at < this.size) this.addresses.copyWithin(at + 1, at, this.size);
    this.addresses[at] = address;
    this.size++;
    this.room += capacity;
  }

  remove(address: number, capacity: number): void {
    const at = this.#find(address);
    if (at + 1 < this.size) this.addresses.copyWithin(at, at + 1, this.size);
    this.room -= capacity;
    if (--this.size === 0) this.#awake.remove(this);
  }

  #find(address: number): number {
    let low = 0;
    for (let high = this.size; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.addresses[middle] < address) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** An arena's pools that have members. The list is never shortened, so that coming and going makes no garbage. */
export class AwakePools {
  readonly pools: (Pool | undefined)[] = [];
  size = 0;

  add(pool: Pool): void {
    pool.index = this.size++;
    this.pools[pool.index] = pool;
  }

  remove(pool: Pool): void {
    const last = this.pools[--this.size] as Pool;
    last.index = pool.index;
    this.pools[pool.index] = last;
    this.pools[this.size] = undefined;
  }
}
