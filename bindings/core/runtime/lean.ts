// A sub-emitter's derived capacity allows for the worst that can happen, such as all its parents dying at once. That is
// rare, so its segment starts smaller, and grows before a birth could be dropped. Nothing but memory shows this: it takes
// its whole capacity before any of its arrays is handed out, since those must never detach.
import { MotesError } from '../checks/errors.js';
import type { Heap } from '../memory/heap.js';
import { Segment } from '../memory/segment.js';
import type { EmitterState } from './emitter-state.js';
import type { EmitterPlan } from './plan.js';

/** Below this, there is little to save. */
const SMALLEST = 2048;
const STARTING_SHARE = 1 / 3;
const GROWTH = 1.5;

/** The room that an emitter of this capacity starts with. Under a `maxBytes` it is all, since more could be refused. */
export function startingRoom(heap: Heap, plan: EmitterPlan, capacity: number): number {
  return capacity >= SMALLEST && heap.isUnbounded && canGrow(plan) ? Math.ceil(STARTING_SHARE * capacity) : capacity;
}

/** All its births pass through JavaScript, its steps run none of the user's code, and nothing else is sized by capacity. */
function canGrow({ widest, settings, asksProviders, mesh, poseStreams }: EmitterPlan): boolean {
  const isScheduled = widest.rate !== 0 || widest.rateOverDistance !== 0 || widest.bursts.length > 0;
  if (isScheduled || settings.capacity !== undefined || asksProviders || mesh || poseStreams.length > 0) return false;
  return settings.modules.every(({ type }) => type !== 'trail' && !type.includes('.'));
}

/** Before as many as this are born. If memory is refused, they are dropped as at any capacity. */
export function makeRoom(emitter: EmitterState, births: number): void {
  const { segment, capacity } = emitter;
  if (segment.capacity === capacity || segment.count + births <= segment.capacity) return;
  try {
    move(emitter, Math.min(Math.max(segment.count + births, Math.ceil(GROWTH * segment.capacity)), capacity));
  } catch (error) {
    if (!(error instanceof MotesError)) throw error;
  }
}

/** Before any of its arrays is handed out. */
export function takeAllRoom(emitter: EmitterState): void {
  if (emitter.segment.capacity < emitter.capacity) move(emitter, emitter.capacity);
  emitter.isSeenWhole = true;
}

function move(emitter: EmitterState, room: number): void {
  const { plan, world, effect } = emitter;
  const path = `emitters[${emitter.index}].capacity`;
  const segment = new Segment(world.machine.heap, room, plan, path);
  const reservation = segment.reserveOrFree(plan, path);
  emitter.resumeClocks();
  segment.use(reservation, emitter.segment);
  emitter.moveTo(segment);
  segment.fillUniformColumns();
  effect.steering?.applyTo(emitter);
  emitter.syncCalls();
  world.reshaped(effect);
}
