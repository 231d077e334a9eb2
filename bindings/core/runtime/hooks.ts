import type { ModuleContext, Random } from '../api/define-module.js';
import type { Emitter } from '../api/emitter.js';
import type { Particles } from '../api/particles.js';
import type { ParticleWorld } from '../api/world.js';
import type { EmitterSettings } from '../definition/types.js';
import { mix } from '../math/hash.js';
import { EmitterAt, END_FRAME, FrameAt, TARGET_FRAME } from '../memory/generated/layout.js';
import { disposedError } from './calls.js';
import type { EmitterState } from './emitter-state.js';

export function runUpdateHooks(emitter: EmitterState): void {
  const { updateHooks } = emitter.plan;
  for (let i = 0; i < updateHooks.length; i++) {
    const { plugin, fields } = updateHooks[i];
    try {
      plugin.update?.(contextOf(emitter, true), fields);
    } catch (cause) {
      emitter.world.calls.fail(`The update hook of "${plugin.type}"`, cause);
    }
    emitter.world.profiler?.lap('plugins', plugin.type);
  }
}

export function runEmitHooks(emitter: EmitterState, first: number, count: number, inStep: boolean): void {
  const { emitHooks } = emitter.plan;
  for (let i = 0; i < emitHooks.length; i++) {
    const { plugin, fields } = emitHooks[i];
    if (!inStep) emitter.world.profiler?.start();
    try {
      plugin.onEmit?.(contextOf(emitter, inStep), fields, first, count);
    } catch (cause) {
      emitter.world.calls.fail(`The onEmit hook of "${plugin.type}"`, cause);
    }
    emitter.world.profiler?.lap('plugins', plugin.type);
  }
}

function contextOf(emitter: EmitterState, inStep: boolean): HookContext {
  emitter.hookContext ??= new HookContext(emitter);
  const context = emitter.hookContext;
  const { arena, address } = emitter.storage;
  const { position, space } = emitter.plan.settings;
  context.deltaTime = inStep ? arena.f64[(address + EmitterAt.dt) >> 3] : 0;
  context.time = arena.f64[(address + EmitterAt.time) >> 3];
  context.space = space;
  context.settings = emitter.settings;
  // Outside a step, births happen at the latest transform.
  const frame = (address + (inStep ? END_FRAME : TARGET_FRAME)) >> 2;
  for (let row = 0; row < 3; row++) {
    let sum = arena.f32[frame + (FrameAt.origin >> 2) + row];
    for (let axis = 0; axis < 3; axis++) sum += arena.f32[frame + (FrameAt.x >> 2) + 4 * axis + row] * position[axis];
    context.emitterPosition[row] = sum;
  }
  return context;
}

export class HookContext implements ModuleContext {
  deltaTime = 0.5;
  time = 0.5;
  space: 'world' | 'local' = 'world';
  settings: EmitterSettings;
  readonly emitterPosition: [number, number, number] = [0.5, 0.5, 0.5];
  readonly particles: Particles;
  readonly emitter: Emitter;
  readonly world: ParticleWorld;
  readonly random: Random;

  constructor(emitter: EmitterState) {
    this.settings = emitter.settings;
    this.particles = emitter.handle.particles;
    this.emitter = emitter.handle;
    this.world = emitter.world.handle;
    this.random = new SeededRandom(emitter);
  }
}

/** Its only state is a counter in the emitter's record, so restarts, loops and snapshots all cover it. */
class SeededRandom implements Random {
  readonly #emitter: EmitterState;

  constructor(emitter: EmitterState) {
    this.#emitter = emitter;
  }

  next(): number {
    if (this.#emitter.disposed) throw disposedError('emitter');
    const { arena, address } = this.#emitter.storage;
    const draw = arena.i32[(address + EmitterAt.pluginDraws) >> 2]++;
    return (mix(draw, arena.i32[(address + EmitterAt.seed) >> 2]) >>> 2) / 0x4000_0000;
  }

  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }
}
