// Puts effects to sleep while no view sees them, and wakes them when one does.
import { withRoom } from '../memory/arrays.js';
import { type Camera, Frustum } from '../memory/camera.js';
import { Sight } from '../memory/directory.js';
import { EffectQueue } from './effect-queue.js';
import type { EffectState } from './effect-state.js';
import { catchUp } from './replay.js';
import type { WorldState } from './world-state.js';

export const OFFSCREEN = ['simulate', 'pause', 'catchUp'] as const;

/** What an effect does while no view sees it. */
export type Offscreen = (typeof OFFSCREEN)[number];

enum Mark {
  /** Since the last update. */
  seen = 1,
  asleep = 2,
  /** It is asleep, and its box is up to date. */
  boxed = 4,
  /** Its emitters are marked `Sight.far`. */
  far = 8,
}

/** Whether views must show it to `look`. */
export function isWatched({ terms }: EffectState): boolean {
  return terms.offscreen !== 'simulate' || terms.maxDistance !== undefined;
}

/** It will finish by itself. */
function isOneShot({ stopped, plan }: EffectState): boolean {
  return stopped || !plan.isEndless;
}

export class Sleep {
  /** How many views there are. With none, nothing sleeps. */
  views = 0;
  /** One of them has, since the last update. */
  hasLooked = false;
  readonly #world: WorldState;
  /** All of these are by the effect's slot. */
  readonly #effects: (EffectState | undefined)[] = [];
  #marks = new Uint8Array(16);
  /** Round the effect's own position and all that it draws. */
  #boxes = new Float32Array(6 * 16);
  /** The `time` at which a sleeping one-shot must be caught up, since it may have finished. */
  #alarms = new Float64Array(16);
  #alarmCount = 0;
  #sleepers = 0;
  /** Those that are awake, and may sleep. */
  readonly #drowsy = new EffectQueue(16);
  readonly #frustum = new Frustum();
  /** The camera at hand has a position to measure `maxDistance` from. */
  #hasPlace = false;

  constructor(world: WorldState) {
    this.#world = world;
  }

  open(effect: EffectState): void {
    if (!isWatched(effect)) return;
    const { slot } = effect;
    this.#marks = withRoom(this.#marks, slot + 1);
    this.#boxes = withRoom(this.#boxes, 6 * (slot + 1));
    this.#alarms = withRoom(this.#alarms, slot + 1);
    while (this.#effects.length <= slot) this.#effects.push(undefined);
    this.#effects[slot] = effect;
    // No view has had its chance yet.
    this.#marks[slot] = Mark.seen;
    if (effect.terms.offscreen !== 'simulate') this.#drowsy.add(effect);
  }

  close(effect: EffectState): void {
    if (!isWatched(effect)) return;
    this.forget(effect);
    this.#effects[effect.slot] = undefined;
  }

  moved(slot: number): void {
    if (slot < this.#marks.length) this.#marks[slot] &= ~Mark.boxed;
  }

  /** It falls asleep at the next update, unless a view sees it first. */
  isUnseen(effect: EffectState): boolean {
    return effect.terms.offscreen !== 'simulate' && !effect.asleep && !(this.#marks[effect.slot] & Mark.seen);
  }

  /** For one that is awake. */
  setUnseen(effect: EffectState, isUnseen: boolean): void {
    if (isWatched(effect))
      this.#marks[effect.slot] = (this.#marks[effect.slot] & Mark.far) | (isUnseen ? 0 : Mark.seen);
  }

  /** Whether its clock runs on while it sleeps, leaving time to be made up. */
  keepsTime(effect: EffectState): boolean {
    return effect.terms.offscreen === 'catchUp' || isOneShot(effect);
  }

  /** A view is about to draw these watched effects, given by slot. Those that it sees are woken first. */
  look(camera: Camera, hasPlace: boolean, slots: Int32Array, length: number): void {
    this.hasLooked = true;
    this.#hasPlace = hasPlace;
    this.#frustum.use(camera.planes);
    for (let i = 0; i < length; i++) {
      i = this.#frustum.skip(slots, i, length, this.#marks, 0, Mark.boxed, this.#boxes);
      if (i === length) break;
      const slot = slots[i];
      if (this.#marks[slot] & Mark.boxed && this.#frustum.excludes(this.#boxes, 6 * slot)) continue;
      const effect = this.#effects[slot];
      if (effect?.visible && this.#sees(camera, effect)) {
        this.#marks[slot] |= Mark.seen;
        if (effect.asleep) this.#world.calls.act(() => this.rouse(effect));
      }
    }
  }

  /** At the start of an update: if views have looked since the last, what none of them saw falls asleep. */
  settle(): void {
    if (this.views === 0 && this.#sleepers > 0) for (const effect of this.#world.list) this.rouse(effect);
    if (this.hasLooked && this.views > 0) this.#drowsy.drain(this.#settle);
    this.hasLooked = false;
  }

  /** At the end of a step. */
  ringAlarms(): void {
    if (this.#alarmCount === 0) return;
    const { effectClocks } = this.#world;
    for (let slot = 0; slot < this.#effects.length; slot++) {
      if (!(this.#alarms[slot] > 0 && this.#alarms[slot] <= effectClocks.times[slot])) continue;
      const effect = this.#effects[slot] as EffectState;
      this.rouse(effect);
      if (effect.disposed) continue;
      effect.review();
      this.fallAsleep(effect, effect.time);
    }
  }

  /** @param since - Its `time` when its emitters last stepped. */
  fallAsleep(effect: EffectState, since: number): void {
    const { slot } = effect;
    effect.asleepSince = since;
    this.#sleepers++;
    this.#marks[slot] = (this.#marks[slot] & Mark.far) | Mark.asleep;
    effect.sync();
    if (!isOneShot(effect)) return;
    let wait = Number.POSITIVE_INFINITY;
    for (const { segment, plan } of effect.emitters)
      if (segment.isBusy) wait = Math.min(wait, segment.secondsToNextEnd() / plan.settings.timeScale);
    if (!Number.isFinite(wait)) return;
    this.#alarms[slot] = Math.max(since + wait, Number.MIN_VALUE);
    this.#alarmCount++;
  }

  /** Wakes it, if it is asleep, and makes up the time that it is owed. */
  rouse(effect: EffectState): void {
    const { asleepSince } = effect;
    if (asleepSince === undefined || effect.disposed) return;
    this.forget(effect);
    effect.sync();
    if (effect.time > asleepSince) catchUp(effect, effect.time - asleepSince);
  }

  /** Wakes it with nothing made up, as its state is about to be replaced. The caller must `sync` it. */
  forget(effect: EffectState): void {
    if (!effect.asleep) return;
    const { slot } = effect;
    effect.asleepSince = undefined;
    this.#sleepers--;
    if (this.#alarms[slot] > 0) this.#alarmCount--;
    this.#alarms[slot] = 0;
    this.#marks[slot] &= ~(Mark.asleep | Mark.boxed);
    this.#drowsy.add(effect);
  }

  readonly #settle = (effect: EffectState): void => {
    if (effect.asleep) return;
    if (this.#marks[effect.slot] & Mark.seen) {
      this.#marks[effect.slot] &= ~Mark.seen;
      this.#drowsy.add(effect);
    } else {
      this.fallAsleep(effect, effect.time);
    }
  };

  #sees(camera: Camera, effect: EffectState): boolean {
    const { slot, emitters } = effect;
    const { frame } = effect.placement;
    const boxes = this.#boxes;
    const at = 6 * slot;
    if (!(this.#marks[slot] & Mark.boxed)) {
      for (let axis = 0; axis < 3; axis++) boxes[at + axis] = boxes[at + 3 + axis] = frame[12 + axis];
      // Where its own position settles the matter, its particles need not be measured.
      if (this.#frustum.excludes(boxes, at) || this.#isFar(camera, effect)) {
        effect.widenToDrawn(boxes, at);
        if (effect.asleep) this.#marks[slot] |= Mark.boxed;
      }
    }
    const isFar = this.#isFar(camera, effect);
    if (isFar || this.#marks[slot] & Mark.far) {
      this.#marks[slot] = isFar ? this.#marks[slot] | Mark.far : this.#marks[slot] & ~Mark.far;
      for (let i = 0; i < emitters.length; i++) this.#world.machine.directory.mark(emitters[i].slot, Sight.far, isFar);
    }
    return !isFar && !this.#frustum.excludes(boxes, at);
  }

  #isFar({ position }: Camera, { slot, terms: { maxDistance } }: EffectState): boolean {
    if (maxDistance === undefined || !this.#hasPlace) return false;
    let square = 0;
    for (let axis = 0, at = 6 * slot; axis < 3; axis++, at++) {
      const gap = Math.max(this.#boxes[at] - position[axis], position[axis] - this.#boxes[at + 3], 0);
      square += gap * gap;
    }
    return square > maxDistance * maxDistance;
  }
}
