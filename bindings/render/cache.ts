/** Enough for a game's short effects; few enough that dragging a slider in an editor leaves little behind. */
const MOST_IDLE = 32;

/**
 * Shares materials or textures by key. Those that fall out of use are kept for a while, so that each shot of a
 * weapon does not compile a shader or fetch an image again.
 */
export class Cache<Item> {
  /** In order of last release. */
  readonly #entries = new Map<string, { readonly item: Item; users: number }>();
  readonly #free: (item: Item) => void;

  constructor(free: (item: Item) => void) {
    this.#free = free;
  }

  /** Pair each call with a `release`. */
  acquire(key: string, create: () => Item): Item {
    const entry = this.#entries.get(key) ?? { item: create(), users: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    return entry.item;
  }

  release(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry || --entry.users > 0) return;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const idle = [...this.#entries].filter(([, { users }]) => users === 0);
    for (const [oldest, { item }] of idle.slice(0, -MOST_IDLE)) {
      this.#entries.delete(oldest);
      this.#free(item);
    }
  }

  /** Frees everything, in use or not. */
  clear(): void {
    const entries = [...this.#entries.values()];
    this.#entries.clear();
    for (const { item } of entries) this.#free(item);
  }
}
