import { withRoom } from '../memory/arrays.js';
import type { EffectState } from './effect-state.js';
import type { WorldState } from './world-state.js';

/** The effects of one priority. */
interface Level {
  readonly priority: number;
  alive: number;
  wanted: number;
  granted: number;
  /** Carried from one emitter to the next, in units of 1 / `wanted`, so that the shares add up to `granted` exactly. */
  remainder: number;
}

/** Its multiples spread evenly, so that no emitter is passed over step after step. */
const GOLDEN_RATIO = 0.6180339887498949;

/**
 * Thins scheduled births so that the living stay within a budget. A priority has the room that those above it leave,
 * whatever those below it hold: they make way as their own particles die.
 */
export class Budget {
  /** Undefined for none. */
  limit: number | undefined;
  /** Highest priority first. */
  #levels: Level[] = [];
  /** By emitter slot. */
  #wanted = new Int32Array(16);
  #wasLimited = false;

  /** Before a step, tells each emitter how many births it may have. */
  shareOut(world: WorldState): void {
    if (this.limit === undefined) {
      if (this.#wasLimited) for (const emitter of world.emitters) emitter?.segment.allow(-1);
      this.#wasLimited = false;
      return;
    }
    this.#wasLimited = true;
    this.#survey(world);
    let room = this.limit;
    const phase = (Math.round(world.time / world.tick.dt) * GOLDEN_RATIO) % 1;
    for (let i = 0; i < this.#levels.length; i++) {
      const level = this.#levels[i];
      room -= level.alive;
      level.granted = Math.max(Math.min(level.wanted, room), 0);
      level.remainder = Math.floor(phase * level.wanted) || 0;
      room -= level.granted;
    }
    const { list } = world;
    for (let i = 0; i < list.length; i++)
      if (!list[i].asleep) this.#grant(list[i], this.#levelOf(list[i].terms.priority));
  }

  /** How many may be alive in an effect that is replayed alone. Undefined for any number. */
  roomFor(effect: EffectState): number | undefined {
    if (this.limit === undefined || mayStartAsleep(effect)) return undefined;
    let room = this.limit;
    for (const other of effect.world.list) {
      if (other === effect || other.asleep || mayStartAsleep(other) || other.terms.priority < effect.terms.priority)
        continue;
      for (const { segment } of other.emitters) room -= segment.count;
    }
    return room;
  }

  /** `shareOut` for one step of that replay. */
  shareWithin(effect: EffectState, room: number, step: number): void {
    const level = newLevel(0);
    this.#wanted = withRoom(this.#wanted, effect.world.emitters.length);
    this.#count(effect, level);
    level.granted = Math.max(Math.min(level.wanted, room - level.alive), 0);
    level.remainder = Math.floor(((step * GOLDEN_RATIO) % 1) * level.wanted);
    this.#grant(effect, level);
  }

  #survey({ list, emitters: slots }: WorldState): void {
    this.#wanted = withRoom(this.#wanted, slots.length);
    if (this.#levels.length > 2 * list.length + 16) this.#levels = [];
    for (let i = 0; i < this.#levels.length; i++) this.#levels[i].alive = this.#levels[i].wanted = 0;
    // Sleepers cost nothing, and would starve what is in view.
    for (let i = 0; i < list.length; i++)
      if (!list[i].asleep) this.#count(list[i], this.#levelOf(list[i].terms.priority));
  }

  #count({ emitters }: EffectState, level: Level): void {
    for (let at = 0; at < emitters.length; at++) {
      const { segment, slot, idleRow } = emitters[at];
      this.#wanted[slot] = idleRow < 0 ? segment.countComingBirths() : 0;
      level.alive += segment.count;
      level.wanted += this.#wanted[slot];
    }
  }

  #grant({ emitters }: EffectState, level: Level): void {
    for (let at = 0; at < emitters.length; at++) {
      const { segment, slot } = emitters[at];
      if (level.granted === level.wanted) {
        segment.allow(-1);
        continue;
      }
      const owed = level.remainder + this.#wanted[slot] * level.granted;
      level.remainder = owed % level.wanted;
      segment.allow(((owed - level.remainder) / level.wanted) | 0);
    }
  }

  #levelOf(priority: number): Level {
    const levels = this.#levels;
    let low = 0;
    for (let high = levels.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (levels[middle].priority > priority) low = middle + 1;
      else high = middle;
    }
    if (levels[low]?.priority !== priority) levels.splice(low, 0, newLevel(priority));
    return levels[low];
  }
}

function newLevel(priority: number): Level {
  return { priority, alive: 0, wanted: 0, granted: 0, remainder: 0 };
}

/** No view has had the chance to put it to sleep, as with a level's torches while it loads. */
function mayStartAsleep({ fresh, terms }: EffectState): boolean {
  return fresh && terms.offscreen !== 'simulate';
}
