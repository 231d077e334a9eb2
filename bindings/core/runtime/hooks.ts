import { evaluated } from '../definition/params.js';
import type { EmitterSettings } from '../definition/types.js';
import { FRACTION } from '../math/fraction.js';
import { mix } from '../math/hash.js';
import { updateForHook } from '../modules/plugin-fields.js';
import { disposedError } from './calls.js';
import type { EmitterState } from './emitter-state.js';
import type { Hook } from './plan.js';

export function runUpdateHooks(emitter: EmitterState): void {
  const { updateHooks } = emitter.plan;
  for (let i = 0; i < updateHooks.length; i++) {
    const { plugin } = updateHooks[i];
    try {
      plugin.update?.(contextOf(emitter, true), fieldsOf(updateHooks[i], emitter));
    } catch (cause) {
      emitter.world.calls.fail(`The update hook of "${plugin.type}"`, cause);
    }
    emitter.world.profiler?.lap('plugins', plugin.type);
  }
}

export function runEmitHooks(emitter: EmitterState, first: number, count: number, inStep: boolean): void {
  const { emitHooks } = emitter.plan;
  for (let i = 0; i < emitHooks.length; i++) {
    const { plugin } = emitHooks[i];
    if (!inStep) emitter.world.profiler?.start();
    try {
      plugin.onEmit?.(contextOf(emitter, inStep), fieldsOf(emitHooks[i], emitter), first, count);
    } catch (cause) {
      emitter.world.calls.fail(`The onEmit hook of "${plugin.type}"`, cause);
    }
    emitter.world.profiler?.lap('plugins', plugin.type);
  }
}

function fieldsOf({ fields, bound }: Hook, { effect }: EmitterState): object {
  for (let i = 0; i < bound.length; i++) {
    const { name, term } = bound[i];
    term.evaluate(effect.steer().values);
    updateForHook(fields, name, term.field, evaluated);
  }
  return fields;
}

function contextOf(emitter: EmitterState, inStep: boolean): HookContext {
  emitter.hookContext ??= new HookContext(emitter);
  const context = emitter.hookContext;
  const { segment } = emitter;
  const { position, space } = emitter.plan.settings;
  context.deltaTime = inStep ? segment.dt : 0;
  context.time = segment.time;
  context.space = space;
  context.settings = emitter.settings;
  context.params = emitter.effect.steer().forHooks;
  // Outside a step, births happen at the latest transform.
  segment.locate(context.emitterPosition, position, inStep);
  return context;
}

/** The public `ModuleContext`. */
export class HookContext {
  deltaTime = FRACTION;
  time = FRACTION;
  space: 'world' | 'local' = 'world';
  settings: EmitterSettings;
  params = {};
  readonly emitterPosition: [number, number, number] = [FRACTION, FRACTION, FRACTION];
  readonly particles: object;
  readonly emitter: object;
  readonly world: object;
  readonly random: SeededRandom;

  constructor(emitter: EmitterState) {
    this.settings = emitter.settings;
    this.particles = emitter.particles;
    this.emitter = emitter.handle;
    this.world = emitter.world.handle;
    this.random = new SeededRandom(emitter);
  }
}

/** Its only state is a counter in the emitter's record, so restarts, loops and snapshots all cover it. */
class SeededRandom {
  readonly #emitter: EmitterState;

  constructor(emitter: EmitterState) {
    this.#emitter = emitter;
  }

  next(): number {
    if (this.#emitter.disposed) throw disposedError('emitter');
    const { segment } = this.#emitter;
    return (mix(segment.nextPluginDraw(), segment.seed) >>> 2) / 0x4000_0000;
  }

  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }
}
