// What JavaScript does between the phases of a step, when the kernels ask.
import type { Arena } from '../memory/arena.js';
import { type Lap, LapTable } from '../memory/generated/layout.js';
import type { Runtime } from '../memory/machine.js';
import type { EmitterState } from './emitter-state.js';
import { runEmitHooks, runUpdateHooks } from './hooks.js';
import type { WorldState } from './world-state.js';

const LAPS = /* @__PURE__ */ Object.keys(LapTable) as (keyof typeof LapTable)[];

export class PhaseCalls implements Runtime {
  readonly #world: WorldState;

  constructor(world: WorldState) {
    this.#world = world;
  }

  runUpdateHooks(slot: number): void {
    const emitter = this.#enter(slot);
    runUpdateHooks(emitter);
    emitter.stepping = false;
  }

  runEmitHooks(slot: number, first: number, end: number, inStep: boolean): void {
    const emitter = this.#enter(slot);
    emitter.segment.clearCustom(first, end);
    runEmitHooks(emitter, first, end - first, inStep);
    emitter.stepping = false;
  }

  askProviders(slot: number, substep: number, substeps: number): void {
    const emitter = this.#enter(slot);
    this.#world.contactFinder.collide(emitter, substep, substeps);
    emitter.stepping = false;
  }

  takeEvent(slot: number, kinds: number, arena: Arena, row: number): void {
    (this.#world.emitters[slot] as EmitterState).log.take(kinds, arena, row);
  }

  lap(lap: Lap): void {
    this.#world.profiler?.lap(LAPS[lap]);
  }

  hear(slot: number, status: number): void {
    (this.#world.emitters[slot] as EmitterState).hear(status);
  }

  #enter(slot: number): EmitterState {
    const emitter = this.#world.emitters[slot] as EmitterState;
    emitter.stepping = true;
    return emitter;
  }
}
