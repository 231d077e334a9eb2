// Gives effects their plans, at first and on each live edit. All the memory is set aside before
// anything changes, so a refusal leaves everything as it was.
import { MotesError } from '../checks/errors.js';
import { isSameJson } from '../checks/json.js';
import { customColumn } from '../memory/columns.js';
import { MeshPose, meshPoseColumn } from '../memory/mesh-pose.js';
import { type Needs, type Reservation, Segment } from '../memory/segment.js';
import { capacityAfterEdit, crowdingOf } from './edited-capacity.js';
import type { EffectState } from './effect-state.js';
import { EmitterState } from './emitter-state.js';
import { startingRoom } from './lean.js';
import type { EffectPlan, EmitterPlan } from './plan.js';
import type { Steering } from './steering.js';
import type { WorldState } from './world-state.js';

export interface Change {
  readonly effect: EffectState;
  readonly plan: EffectPlan;
  /** For each emitter of the plan, the one whose particles it keeps. */
  readonly survivors: readonly (EmitterState | undefined)[];
  /** Replaces the effect's own, and must suit the plan. */
  readonly steering?: Steering;
  /** From a snapshot: each emitter's exact capacity, and custom attributes that it has besides the plan's. */
  readonly shapes?: readonly {
    readonly capacity: number;
    readonly count: number;
    readonly custom: readonly string[];
    readonly meshNumbers?: number;
  }[];
  /** An emitter that needs room for vertices of its own. */
  readonly posed?: EmitterState;
}

export function configure(world: WorldState, changes: readonly Change[]): void {
  const undo: (() => void)[] = [];
  let commits: (() => EmitterState)[][];
  try {
    for (const { effect, plan } of changes)
      if (plan.hasLinks && effect.emitters.length === 0) keepTogether(world, plan);
    commits = changes.map((change) => change.plan.emitters.map((_, index) => prepare(change, index, undo)));
  } catch (error) {
    for (const cancel of undo.reverse()) cancel();
    world.machine.heap.trim();
    throw error;
  }

  for (const [at, { effect, plan, steering }] of changes.entries()) {
    const before = effect.emitters;
    effect.open();
    effect.plan = plan;
    effect.steering = steering ?? effect.steering;
    effect.emitters = commits[at].map((commit) => commit());
    effect.firstSegment = effect.emitters[0]?.segment;
    for (const emitter of before) if (!effect.emitters.includes(emitter)) emitter.dispose();
    if (before.length !== effect.emitters.length || before.some((emitter, i) => emitter !== effect.emitters[i])) {
      effect.handles = Object.freeze(effect.emitters.map(({ handle }) => handle));
    }
    effect.sync();
    world.reshaped(effect);
    world.warnOf(plan);
  }
  world.machine.heap.trim();
}

/** Each arena has a cost of its own, so a large family should not be spread over several. */
function keepTogether({ machine }: WorldState, { emitters }: EffectPlan): void {
  let bytes = 0;
  for (const plan of emitters) bytes += Segment.bytesFor(startingRoom(machine.heap, plan, plan.capacity), plan);
  machine.heap.expect(bytes);
}

function prepare(change: Change, index: number, undo: (() => void)[]): () => EmitterState {
  const { effect } = change;
  const { heap } = effect.world.machine;
  const plan = change.plan.emitters[index];
  const old = change.survivors[index];
  const path = `emitters[${index}].capacity`;
  const shape = change.shapes?.[index];
  if (old?.plan === plan && old.index === index && !shape && !change.steering && old !== change.posed) return () => old;
  // Its clocks are about to be read.
  if (old && old.idleRow >= 0) old.wake();
  const capacity =
    shape?.capacity ??
    (old ? capacityAfterEdit(old, plan, crowdingOf(change.plan.emitters, change.survivors, index)) : plan.capacity);

  const kept = shape?.custom ?? (plan.awaitsPlugins ? old?.segment.optional.custom.map(({ name }) => name) : undefined);
  const keepsPose = old?.meshPose && isSameJson(old.plan.mesh?.positions, plan.mesh?.positions);
  const mesh = (shape ? shape.meshNumbers : keepsPose || (old && old === change.posed)) ? plan.mesh : undefined;
  const more = mesh ? [...(kept ?? []).map(customColumn), meshPoseColumn(mesh, capacity)] : kept?.map(customColumn);
  const needs: Needs = more ? { program: plan.program, columns: [...plan.columns, ...more] } : plan;

  const wanted = Math.max(startingRoom(heap, plan, capacity), old?.segment.capacity ?? 0, shape?.count ?? 0);
  const room = old?.isSeenWhole || more?.length ? capacity : Math.min(wanted, capacity);
  const staying = old?.segment.capacity === room;
  let reservation = staying ? old.segment.reserve(needs, path) : undefined;
  if (staying && !reservation && old.views.length > 0) {
    const reason = `this needs more room beside the emitter's arrays, and moving them would detach the views in use. ${
      shape
        ? 'Dispose of the effect first, and the restore makes it afresh.'
        : 'Change the capacity too, in one call of set, or add the effect afresh.'
    }`;
    throw new MotesError('out-of-memory', reason, { path: `emitters[${index}]` });
  }
  const segment = old && reservation ? old.segment : new Segment(heap, room, needs, path);
  if (segment !== old?.segment) undo.push(() => segment.free());
  reservation ??= segment.reserve(needs, path);
  if (!reservation) throw new MotesError('out-of-memory', 'could not find room beside the emitter.', { path });
  undo.push(reservation.cancel);

  return () => {
    const emitter = old ?? new EmitterState(effect, index, plan, segment);
    const vertices = keepsPose ? old.meshPose?.vertices.slice() : undefined;
    emitter.index = index;
    emitter.capacity = capacity;
    if (old) edit(old, plan, segment, reservation);
    else create(emitter, reservation);
    emitter.meshPose = mesh && new MeshPose(segment, mesh);
    if (mesh) emitter.meshPose?.set(vertices ?? mesh.positions);
    effect.steering?.applyTo(emitter);
    return emitter;
  };
}

function create(emitter: EmitterState, reservation: Reservation): void {
  const { segment } = emitter;
  reservation.use();
  segment.markVarying(emitter.plan.varying);
  segment.fillUniformColumns();
  emitter.rewind();
}

function edit(emitter: EmitterState, plan: EmitterPlan, segment: Segment, reservation: Reservation): void {
  const before = emitter.plan;
  const moves = segment !== emitter.segment;
  reservation.use(moves ? emitter.segment : undefined);
  if (moves) emitter.moveTo(segment);
  emitter.plan = plan;
  emitter.contactViews = undefined;
  for (const column of emitter.views.keys()) if (!segment.has(column)) emitter.views[column] = undefined;

  // The living keep the old value, so a changed constant is a constant no more.
  segment.markVarying(
    plan.constants.reduce<number>(
      (bits, value, column) => bits | (Number(value !== before.constants[column]) << column),
      plan.varying,
    ),
  );
  if (moves) segment.fillUniformColumns();

  segment.settle();
  emitter.effect.placement.aim(segment, false);
  if (plan.settings.space !== before.settings.space) segment.changeSpace();
  const { loop, duration, delay } = plan.settings;
  const { loopTime } = segment;
  if (loop && loopTime >= duration) segment.loopTime = loopTime % duration;
  // It has yet to start, so a new delay still counts.
  if (loopTime <= 0 && segment.loopNumber === 0)
    segment.loopTime = Math.min(loopTime + (before.settings.delay - delay), 0);
  emitter.identify();
}
