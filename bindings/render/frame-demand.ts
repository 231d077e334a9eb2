// For frame loops that stop while nothing moves.
import { worldStates } from '../core/api/insides.js';
import type { ParticleWorld, Unsubscribe } from '../index.js';

/** After a rest, the time since the last frame is no part of the effect that ended it. */
const FIRST_FRAME = 1 / 60;

/** Updates a world, and asks for another frame while anything plays, or when a call may have changed the picture. */
export class FrameDemand {
  readonly dispose: Unsubscribe;
  readonly #world: ParticleWorld;
  readonly #request: () => void;
  #isUpdating = false;
  #isResting = true;

  constructor(world: ParticleWorld, request: () => void) {
    this.#world = world;
    this.#request = request;
    const watchers = worldStates.get(world)?.calls.watchers;
    const watcher = () => {
      if (!this.#isUpdating) request();
    };
    watchers?.push(watcher);
    this.dispose = () => {
      if (watchers?.includes(watcher)) watchers.splice(watchers.indexOf(watcher), 1);
    };
  }

  update(elapsed: number): void {
    this.#isUpdating = true;
    try {
      this.#world.update(this.#isResting ? Math.min(elapsed, FIRST_FRAME) : elapsed);
    } finally {
      this.#isUpdating = false;
      this.#isResting = !isPlaying(this.#world);
      if (!this.#isResting) this.#request();
    }
  }

  /** In place of `update`, for a frame in which time stands still. */
  rest(): void {
    this.#isResting = true;
  }
}

function isPlaying({ effects }: ParticleWorld): boolean {
  for (let i = 0; i < effects.length; i++) {
    const { paused, timeScale, finished } = effects[i];
    if (!paused && timeScale > 0 && !finished) return true;
  }
  return false;
}
