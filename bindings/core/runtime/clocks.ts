// Clocks that run with no kernel, in dense arrays, so that ten thousand effects with nothing to do cost a frame little.
import { INSTANT } from '../definition/emission.js';
import { withRoom } from '../memory/arrays.js';
import type { Tick } from '../memory/machine.js';
import type { EmitterState } from './emitter-state.js';

/** Every effect's `time`, by its slot. */
export class EffectClocks {
  times = new Float64Array(16);
  rates = new Float64Array(16);

  open(slot: number): void {
    this.times = withRoom(this.times, slot + 1);
    this.rates = withRoom(this.rates, slot + 1);
    this.times[slot] = 0;
    this.rates[slot] = 0;
  }

  advance({ dt }: Tick, slots: number): void {
    const { times, rates } = this;
    for (let slot = 0; slot < slots; slot++) {
      const time = times[slot] + dt * rates[slot];
      times[slot] = Math.min(time, Number.MAX_VALUE);
    }
  }
}

enum Part {
  timeScale,
  time,
  loopTime,
  /** Below 0 when the emitter is stopped, and its loop time stands still. */
  duration,
  horizon,
  all,
}

/**
 * The clocks of emitters that have nothing alive and nothing to come. They round as the kernels' own do, so that a
 * result never shows whether an emitter was idle.
 */
export class IdleClocks {
  #rows = new Float64Array(16 * Part.all);
  readonly #emitters: (EmitterState | undefined)[] = [];
  #size = 0;

  add(emitter: EmitterState): void {
    const { segment, plan } = emitter;
    const at = this.#size * Part.all;
    this.#rows = withRoom(this.#rows, at + Part.all);
    const rows = this.#rows;
    rows[at + Part.timeScale] = emitter.timeScale;
    rows[at + Part.time] = segment.time;
    rows[at + Part.loopTime] = segment.loopTime;
    rows[at + Part.duration] = segment.emitting ? plan.settings.duration : -1;
    rows[at + Part.horizon] = plan.horizon;
    emitter.idleRow = this.#size;
    this.#emitters[this.#size++] = emitter;
  }

  /** Gives the emitter's record its clocks back. */
  remove(emitter: EmitterState): void {
    const { idleRow } = emitter;
    const last = this.#emitters[--this.#size] as EmitterState;
    this.#writeBack(idleRow, emitter);
    this.#rows.copyWithin(idleRow * Part.all, this.#size * Part.all, (this.#size + 1) * Part.all);
    last.idleRow = idleRow;
    this.#emitters[idleRow] = last;
    this.#emitters[this.#size] = undefined;
    emitter.idleRow = -1;
  }

  /** Brings every record up to date, for whoever is about to read them all. */
  publish(): void {
    for (let row = 0; row < this.#size; row++) this.#writeBack(row, this.#emitters[row] as EmitterState);
  }

  advance({ dt }: Tick): void {
    const rows = this.#rows;
    for (let at = 0, end = this.#size * Part.all; at < end; at += Part.all) {
      let left = dt * rows[at + Part.timeScale];
      if (left === 0) continue;
      if (left > 1e15) left = 1e15;
      rows[at + Part.time] += left;
      const duration = rows[at + Part.duration];
      if (duration < 0) continue;
      const horizon = rows[at + Part.horizon];
      const nearlyOver = duration - (INSTANT + duration * 1e-15);
      let loopTime = rows[at + Part.loopTime];
      if (left > horizon) {
        loopTime += left - horizon;
        if (loopTime < duration && loopTime >= nearlyOver) loopTime = duration;
        left = horizon;
      }
      loopTime += left;
      rows[at + Part.loopTime] = loopTime < duration && loopTime >= nearlyOver ? duration : loopTime;
    }
  }

  #writeBack(row: number, { segment }: EmitterState): void {
    segment.time = this.#rows[row * Part.all + Part.time];
    segment.loopTime = this.#rows[row * Part.all + Part.loopTime];
  }
}
