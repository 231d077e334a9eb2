// Births on demand: by `emit`, and by sub-emitters.
import { badArgument } from '../checks/arguments.js';
import { Override } from '../memory/generated/layout.js';
import { placeChildOrder, placeOrder, SourceRow } from '../memory/sources.js';
import type { Action } from './calls.js';
import type { EffectState } from './effect-state.js';
import { type EmitOptions, readEmitOptions } from './emit-options.js';
import type { EmitterState } from './emitter-state.js';
import { makeRoom } from './lean.js';

/** Far past any capacity, and far from overflowing the count of dropped births. */
const MOST_BIRTHS = 1e30;

/** Requests are reused, so that `emit` allocates nothing even when it has to wait. */
const spareRequests: (EmitRequest | undefined)[] = [];
let spareCount = 0;

class EmitRequest implements Action {
  readonly source = new SourceRow();
  readonly inheritVelocity = 0;
  emitter: EmitterState | undefined;
  count = 0;
  overrides = 0;

  run(): number {
    const emitter = this.emitter as EmitterState;
    if (emitter.effect.asleep) rouse(emitter.effect);
    if (emitter.disposed || !emitter.plan.settings.enabled) return this.release();
    const { effect, world } = emitter;
    makeRoom(emitter, this.count);
    this.source.copyTo(emitter.segment.arena);
    placeOrder(emitter.segment.arena, this);

    world.calls.enter();
    world.calls.simulating = true;
    try {
      const born = bear(emitter, 1, this.overrides, this.source);
      if (effect.plan.hasLinks) spawnChildren(effect);
      effect.handFed = true;
      if (born > 0) effect.announced = false;
      return born;
    } finally {
      this.release();
      world.calls.resume();
      world.calls.leave();
    }
  }

  release(): 0 {
    this.emitter = undefined;
    if (this.overrides & Override.each) this.source.closeColumns();
    spareRequests[spareCount++] = this;
    return 0;
  }
}

/** Apart, since a function that holds a closure allocates on every call. */
function rouse(effect: EffectState): void {
  effect.world.calls.now(() => effect.world.sleep.rouse(effect));
}

export function emit(emitter: EmitterState, count: number, options: EmitOptions | undefined): number {
  if (!(Number.isInteger(count) && count >= 0 && count <= MOST_BIRTHS))
    throw badArgument('a whole number of at least 0', count, 'count');
  const request = spareCount > 0 ? (spareRequests[--spareCount] as EmitRequest) : new EmitRequest();
  request.source.tag[0] = 0;
  request.overrides =
    options === undefined ? 0 : readEmitOptions(request.source, count, options, emitter.effect.plan.dimensions === 2);
  request.emitter = emitter;
  request.count = count;
  const { calls } = emitter.world;
  if (!calls.simulating) return request.run();
  calls.defer(request);
  return emitter.plan.settings.enabled ? count : 0;
}

/** Parents come first, so a child's own births are passed on in the same sweep. */
export function spawnChildren(effect: EffectState): void {
  const { order } = effect.plan;
  for (let i = 0; i < order.length; i++) {
    const parent = effect.emitters[order[i]];
    const kept = parent.events?.kept;
    if (!kept || kept.count === 0) continue;
    const { links } = parent.plan;
    for (let at = 0; at < links.length; at++) {
      const link = links[at];
      const child = effect.emitters[link.child];
      // Only the kernels know how many are left along a path.
      makeRoom(child, link.overrides & Override.path ? child.capacity : kept.count * link.count);
      for (kept.next = 0; kept.next < kept.count && child.plan.settings.enabled; ) {
        const rows = kept.copyToSources(child.segment.arena, link.on);
        placeChildOrder(child.segment.arena, link, parent.segment);
        if (rows > 0) bear(child, rows, link.overrides);
      }
    }
    kept.count = 0;
  }
}

/** Gives birth from the source rows in the emitter's arena. Returns how many fitted. */
function bear(emitter: EmitterState, rows: number, overrides: number, source?: SourceRow): number {
  const { segment } = emitter;
  const first = segment.count;
  emitter.wake();
  emitter.world.machine.emit(segment, rows, overrides, source);
  emitter.noteDrops();
  return segment.count - first;
}
