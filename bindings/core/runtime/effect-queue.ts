import type { EffectState } from './effect-state.js';

const FEW = 64;

/** Effects that are due some attention, each listed once. The list is never shortened, so a steady frame makes no garbage. */
export class EffectQueue {
  #effects: (EffectState | undefined)[] = [];
  #spare: (EffectState | undefined)[] = [];
  #size = 0;
  readonly #bit: number;

  /** @param bit - Its own, in each effect's `queued`. */
  constructor(bit: number) {
    this.#bit = bit;
  }

  get isEmpty(): boolean {
    return this.#size === 0;
  }

  add(effect: EffectState): void {
    if (effect.queued & this.#bit) return;
    effect.queued |= this.#bit;
    this.#effects[this.#size++] = effect;
    // A restore lists its effects in the world only at its end, but they take their slots first.
    this.thin(effect.world.effectSlots.taken);
  }

  /** Lets go of the disposed once they are most of it. Effects can come and go for a long time with no step taken. */
  thin(living: number): void {
    if (this.#size <= 2 * living + FEW) return;
    const effects = this.#effects;
    const size = this.#size;
    this.#size = 0;
    for (let i = 0; i < size; i++) {
      const effect = effects[i] as EffectState;
      effects[i] = undefined;
      if (!effect.disposed) effects[this.#size++] = effect;
    }
  }

  /** Oldest first. A Shell sort, since `Array.prototype.sort` allocates. */
  sort(): void {
    const effects = this.#effects as EffectState[];
    let gap = 1;
    while (gap < this.#size / 9) gap = 3 * gap + 1;
    for (; gap > 0; gap = (gap / 3) | 0) {
      for (let i = gap; i < this.#size; i++) {
        const effect = effects[i];
        let at = i;
        for (; at >= gap && effects[at - gap].id > effect.id; at -= gap) effects[at] = effects[at - gap];
        effects[at] = effect;
      }
    }
  }

  /** Visits those that are still in the world. Any that are added meanwhile wait for the next time. */
  drain(visit: (effect: EffectState) => void): void {
    const effects = this.#effects;
    const size = this.#size;
    this.#effects = this.#spare;
    this.#spare = effects;
    this.#size = 0;
    for (let i = 0; i < size; i++) {
      const effect = effects[i] as EffectState;
      effects[i] = undefined;
      effect.queued &= ~this.#bit;
      if (!effect.disposed) visit(effect);
    }
  }
}
