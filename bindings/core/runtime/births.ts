// Births on demand: by `emit`, and by sub-emitters.
import { badArgument, checkOptions, type Point, readPoint } from '../checks/arguments.js';
import { EVENT_CAPACITY, EVENTS, EventRowAt, Override, Stage, TICK, TickAt } from '../memory/generated/layout.js';
import type { Action } from './calls.js';
import type { EffectState } from './effect-state.js';
import type { EmitterState } from './emitter-state.js';
import { ROW_WORDS } from './events.js';
import type { Link } from './plan.js';
import { runKernels, welcome } from './stages.js';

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
  /** One source row, as the kernels read it. */
  readonly words = new Int32Array(ROW_WORDS);
  readonly floats = new Float32Array(this.words.buffer);
  emitter: EmitterState | undefined;
  count = 0;
  overrides = 0;

  read(options: EmitOptions | undefined, flat: boolean): void {
    this.overrides = 0;
    this.words[EventRowAt.tag >> 2] = 0;
    if (options === undefined) return;
    checkOptions(options, OPTION_KEYS);
    const { position, direction, velocity, tag = 0 } = options;
    this.#readPoint(position, EventRowAt.position, Override.position, 'position');
    this.#readPoint(direction, EventRowAt.normal, Override.direction, 'direction');
    this.#readPoint(velocity, EventRowAt.velocity, Override.velocity, 'velocity');
    const { floats } = this;
    const at = EventRowAt.normal >> 2;
    if (direction) {
      if (flat) floats[at + 2] = 0;
      const longest = Math.max(Math.abs(floats[at]), Math.abs(floats[at + 1]), Math.abs(floats[at + 2]));
      if (longest === 0)
        throw badArgument(`a direction with some x${flat ? ' or y' : ', y or z'}`, direction, 'direction');
      // The kernels square it, which would take a tiny one to zero.
      for (let axis = 0; axis < 3; axis++) floats[at + axis] /= longest;
    }
    if (typeof tag !== 'number' || tag >>> 0 !== tag)
      throw badArgument('a whole number from 0 to 4294967295', tag, 'tag');
    this.words[EventRowAt.tag >> 2] = tag;
  }

  run(): number {
    const emitter = this.emitter as EmitterState;
    if (emitter.disposed || !emitter.plan.settings.enabled) return this.release();
    const { effect, world } = emitter;
    const { arena } = emitter.storage;
    arena.i32.set(this.words, EVENTS >> 2);
    arena.f64[(TICK + TickAt.births) >> 3] = this.count;
    arena.f32[(TICK + TickAt.inheritedShare) >> 2] = 0;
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

  #readPoint(point: Point | undefined, field: EventRowAt, override: Override, name: string): void {
    if (point === undefined) return;
    readPoint(this.floats, field >> 2, point, name);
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
    const { events } = parent;
    if (!events || events.rowCount === 0) continue;
    const { links } = parent.plan;
    for (let at = 0; at < links.length; at++)
      follow(links[at], events.rows, events.rowCount, effect.emitters[links[at].child]);
    events.rowCount = 0;
  }
}

function follow(link: Link, rows: Int32Array, rowCount: number, child: EmitterState): void {
  if (!child.plan.settings.enabled) return;
  const { i32, f32, f64 } = child.storage.arena;
  for (let row = 0; row < rowCount; ) {
    let copied = 0;
    for (; row < rowCount && copied < EVENT_CAPACITY; row++) {
      const from = row * ROW_WORDS;
      if (!(rows[from + (EventRowAt.kinds >> 2)] & link.on)) continue;
      const to = (EVENTS >> 2) + copied++ * ROW_WORDS;
      for (let word = 0; word < ROW_WORDS; word++) i32[to + word] = rows[from + word];
    }
    f64[(TICK + TickAt.births) >> 3] = link.count;
    f32[(TICK + TickAt.inheritedShare) >> 2] = link.inheritVelocity;
    if (copied > 0) bear(child, copied, link.overrides);
  }
}

/** Gives birth from the source rows in the emitter's arena. Returns how many fitted. */
function bear(emitter: EmitterState, rows: number, overrides: number): number {
  const { storage } = emitter;
  const first = storage.count;
  storage.kernels.emit(storage.address, rows, overrides);
  const end = storage.count;
  if (end > first) {
    emitter.stepping = true;
    welcome(emitter, first, end, false);
    emitter.stepping = false;
    runKernels(emitter, Stage.turn, first, end);
  }
  emitter.noteDrops();
  return end - first;
}
