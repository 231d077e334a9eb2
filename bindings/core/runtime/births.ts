// Births on demand: by `emit`, and by sub-emitters.
import { badArgument, checkOptions, type Point, readPoint } from '../checks/arguments.js';
import { Override } from '../memory/generated/layout.js';
import { placeOrder, SourceRow } from '../memory/sources.js';
import type { Action } from './calls.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';

/** What `emit` may override. Vectors are in the emitter's space. */
export interface EmitOptions {
  /** Replaces the emitter's own place. Shapes still add their offsets. */
  readonly position?: Point;
  /** Replaces the direction, and keeps the spread and the speed. */
  readonly direction?: Point;
  /** The exact velocity, in place of direction, spread, speed and any that is inherited. */
  readonly velocity?: Point;
  /** Your own number for these particles, from 0 to 2³² − 1. Events and children carry it. */
  readonly tag?: number;
}

const OPTION_KEYS = ['position', 'direction', 'velocity', 'tag'];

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

  read(options: EmitOptions | undefined, flat: boolean): void {
    const { source } = this;
    this.overrides = 0;
    source.tag[0] = 0;
    if (options === undefined) return;
    checkOptions(options, OPTION_KEYS);
    const { position, direction, velocity, tag = 0 } = options;
    this.#readPoint(position, source.position, Override.position, 'position');
    this.#readPoint(direction, source.direction, Override.direction, 'direction');
    this.#readPoint(velocity, source.velocity, Override.velocity, 'velocity');
    if (direction) {
      const parts = source.direction;
      if (flat) parts[2] = 0;
      const longest = Math.max(Math.abs(parts[0]), Math.abs(parts[1]), Math.abs(parts[2]));
      if (longest === 0)
        throw badArgument(`a direction with some x${flat ? ' or y' : ', y or z'}`, direction, 'direction');
      // The kernels square it, which would take a tiny one to zero.
      for (let axis = 0; axis < 3; axis++) parts[axis] /= longest;
    }
    if (typeof tag !== 'number' || tag >>> 0 !== tag)
      throw badArgument('a whole number from 0 to 4294967295', tag, 'tag');
    source.tag[0] = tag;
  }

  run(): number {
    const emitter = this.emitter as EmitterState;
    if (emitter.effect.asleep) emitter.world.calls.now(() => emitter.world.sleep.rouse(emitter.effect));
    if (emitter.disposed || !emitter.plan.settings.enabled) return this.release();
    const { effect, world } = emitter;
    this.source.copyTo(emitter.segment.arena);
    placeOrder(emitter.segment.arena, this);
    const { overrides } = this;
    this.release();

    world.calls.enter();
    world.calls.simulating = true;
    try {
      const born = bear(emitter, 1, overrides);
      if (effect.plan.hasLinks) spawnChildren(effect);
      effect.handFed = true;
      if (born > 0) effect.announced = false;
      return born;
    } finally {
      world.calls.resume();
      world.calls.leave();
    }
  }

  release(): 0 {
    this.emitter = undefined;
    spareRequests[spareCount++] = this;
    return 0;
  }

  #readPoint(point: Point | undefined, into: Float32Array, override: Override, name: string): void {
    if (point === undefined) return;
    readPoint(into, 0, point, name);
    this.overrides |= override;
  }
}

export function emit(emitter: EmitterState, count: number, options: EmitOptions | undefined): number {
  if (!(Number.isInteger(count) && count >= 0 && count <= MOST_BIRTHS))
    throw badArgument('a whole number of at least 0', count, 'count');
  const request = spareCount > 0 ? (spareRequests[--spareCount] as EmitRequest) : new EmitRequest();
  request.read(options, emitter.effect.plan.dimensions === 2);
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
      for (kept.next = 0; kept.next < kept.count && child.plan.settings.enabled; ) {
        const rows = kept.copyToSources(child.segment.arena, link.on);
        placeOrder(child.segment.arena, link);
        if (rows > 0) bear(child, rows, link.overrides);
      }
    }
    kept.count = 0;
  }
}

/** Gives birth from the source rows in the emitter's arena. Returns how many fitted. */
function bear(emitter: EmitterState, rows: number, overrides: number): number {
  const { segment } = emitter;
  const first = segment.count;
  emitter.wake();
  emitter.world.machine.emit(segment, rows, overrides);
  emitter.noteDrops();
  return segment.count - first;
}
