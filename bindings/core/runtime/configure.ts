// Gives effects their plans, at first and on each live edit. All the memory is set aside before
// anything changes, so a refusal leaves everything as it was.
import { MotesError } from '../checks/errors.js';
import { EmitterAt } from '../memory/generated/layout.js';
import { type Reservation, Storage } from '../memory/storage.js';
import { CustomAttributes } from './custom-attributes.js';
import { capacityAfterEdit } from './edited-capacity.js';
import type { EffectState } from './effect-state.js';
import { EmitterState } from './emitter-state.js';
import type { EffectPlan, EmitterPlan } from './plan.js';
import type { WorldState } from './world-state.js';

export interface Change {
  readonly effect: EffectState;
  readonly plan: EffectPlan;
  /** For each emitter of the plan, the one whose particles it keeps. */
  readonly survivors: readonly (EmitterState | undefined)[];
  /** From a snapshot: each emitter's exact capacity, and custom attributes that it has besides the plan's. */
  readonly shapes?: readonly { readonly capacity: number; readonly custom: readonly string[] }[];
}

export function configure(world: WorldState, changes: readonly Change[]): void {
  const undo: (() => void)[] = [];
  let commits: (() => EmitterState)[][];
  try {
    commits = changes.map((change) => change.plan.emitters.map((_, index) => prepare(change, index, undo)));
  } catch (error) {
    for (const cancel of undo.reverse()) cancel();
    world.heap.trim();
    throw error;
  }

  for (const [at, { effect, plan }] of changes.entries()) {
    const before = effect.emitters;
    effect.plan = plan;
    effect.emitters = commits[at].map((commit) => commit());
    for (const emitter of before) if (!effect.emitters.includes(emitter)) emitter.dispose();
    if (before.length !== effect.emitters.length || before.some((emitter, i) => emitter !== effect.emitters[i])) {
      effect.handles = Object.freeze(effect.emitters.map(({ handle }) => handle));
    }
    world.warnOf(plan);
  }
  world.heap.trim();
}

function prepare(change: Change, index: number, undo: (() => void)[]): () => EmitterState {
  const { effect } = change;
  const { heap } = effect.world;
  const plan = change.plan.emitters[index];
  const old = change.survivors[index];
  const path = `emitters[${index}].capacity`;
  const shape = change.shapes?.[index];
  const capacity = shape?.capacity ?? (old ? capacityAfterEdit(old, plan) : plan.capacity);

  const staying = old?.storage.capacity === capacity;
  let reservation = staying ? old.storage.reserve(plan) : undefined;
  if (staying && !reservation && old.views.length > 0) {
    const reason = `this needs more room beside the emitter's arrays, and moving them would detach the views in use. ${
      shape
        ? 'Dispose of the effect first, and the restore makes it afresh.'
        : 'Change the capacity too, in one call of set, or add the effect afresh.'
    }`;
    throw new MotesError('out-of-memory', reason, { path: `emitters[${index}]` });
  }
  const storage = old && reservation ? old.storage : new Storage(heap, capacity, plan, path);
  if (storage !== old?.storage) undo.push(() => storage.free());
  reservation ??= storage.reserve(plan) as Reservation;
  undo.push(reservation.cancel);

  const oldCustom = old?.custom ?? CustomAttributes.NONE;
  const inherited = shape?.custom ?? (plan.awaitsPlugins ? oldCustom.names : []);
  const custom = oldCustom.reshaped([...plan.attributes, ...inherited], capacity, heap, path);
  undo.push(() => custom.freeAllBut(oldCustom));

  return () => {
    const emitter = old ?? new EmitterState(effect, index, plan, storage);
    oldCustom.freeAllBut(custom);
    emitter.custom = custom;
    emitter.index = index;
    if (old) edit(old, plan, storage, reservation);
    else create(emitter, reservation);
    return emitter;
  };
}

function create(emitter: EmitterState, reservation: Reservation): void {
  const { storage } = emitter;
  reservation.use();
  storage.markVarying(emitter.plan.varying);
  storage.kernels.fillUniformColumns(storage.address);
  emitter.start();
}

function edit(emitter: EmitterState, plan: EmitterPlan, storage: Storage, reservation: Reservation): void {
  const before = emitter.plan;
  const oldStorage = emitter.storage;
  const moves = storage !== oldStorage;
  if (moves) storage.adopt(oldStorage);
  reservation.use();
  emitter.plan = plan;
  emitter.storage = storage;
  emitter.contactViews = undefined;

  // The living keep the old value, so a changed constant is a constant no more.
  storage.markVarying(
    plan.constants.reduce<number>(
      (bits, value, column) => bits | (Number(value !== before.constants[column]) << column),
      plan.varying,
    ),
  );
  if (moves) {
    storage.kernels.fillUniformColumns(storage.address);
    oldStorage.free();
    emitter.views = [];
    emitter.instances?.attach(storage);
  }

  storage.kernels.settle(storage.address);
  emitter.effect.placement.aim(storage, false);
  if (plan.settings.space !== before.settings.space) storage.kernels.changeSpace(storage.address);
  const { loop, duration, delay } = plan.settings;
  const loopTime = storage.double(EmitterAt.loopTime);
  if (loop && loopTime >= duration) storage.setDouble(EmitterAt.loopTime, loopTime % duration);
  // It has yet to start, so a new delay still counts.
  if (loopTime <= 0 && storage.double(EmitterAt.loopNumber) === 0)
    storage.setDouble(EmitterAt.loopTime, Math.min(loopTime + (before.settings.delay - delay), 0));
  emitter.sync();
}
