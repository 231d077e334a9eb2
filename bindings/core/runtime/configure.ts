// Gives effects their plans, at first and on each live edit. All the memory is set aside before
// anything changes, so a refusal leaves everything as it was.
import { MotesError } from '../checks/errors.js';
import { isSameJson } from '../checks/json.js';
import { customColumn } from '../memory/columns.js';
import { MeshPose, meshPoseColumn, type Triangles } from '../memory/mesh-pose.js';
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

/** The memory that has been set aside for one emitter. */
interface Fitting {
  readonly segment: Segment;
  readonly isNewSegment: boolean;
  readonly reservation: Reservation;
  readonly capacity: number;
  /** When it has vertices of its own. */
  readonly mesh: Triangles | undefined;
  readonly keepsPose: boolean;
}

export function configure(world: WorldState, changes: readonly Change[]): void {
  const fittings = prepareAll(world, changes);
  let next = 0;
  for (const change of changes) {
    const { effect, plan, steering, survivors } = change;
    effect.open();
    effect.plan = plan;
    effect.steering = steering ?? effect.steering;
    const emitters = plan.emitters.map((_, index) => {
      const fitting = fittings[next++];
      return fitting ? commit(change, index, fitting) : (survivors[index] as EmitterState);
    });
    effect.takeEmitters(emitters);
    effect.sync();
    world.reshaped(effect);
    world.warnOf(plan);
  }
  world.machine.heap.trim();
}

/** For each emitter of each change in turn. */
function prepareAll(world: WorldState, changes: readonly Change[]): (Fitting | undefined)[] {
  const fittings: (Fitting | undefined)[] = [];
  try {
    for (const { effect, plan } of changes)
      if (plan.hasLinks && effect.emitters.length === 0) keepTogether(world, plan);
    for (const change of changes)
      for (let index = 0; index < change.plan.emitters.length; index++) fittings.push(prepare(change, index));
    return fittings;
  } catch (error) {
    for (const fitting of fittings.reverse()) {
      fitting?.segment.cancel(fitting.reservation);
      if (fitting?.isNewSegment) fitting.segment.free();
    }
    world.machine.heap.trim();
    throw error;
  }
}

/** Each arena has a cost of its own, so a large family should not be spread over several. */
function keepTogether({ machine }: WorldState, { emitters }: EffectPlan): void {
  let bytes = 0;
  for (const plan of emitters) bytes += Segment.bytesFor(startingRoom(machine.heap, plan, plan.capacity), plan);
  machine.heap.expect(bytes);
}

/** Undefined for an emitter that stays as it is. */
function prepare(change: Change, index: number): Fitting | undefined {
  const { effect } = change;
  const { heap } = effect.world.machine;
  const plan = change.plan.emitters[index];
  const old = change.survivors[index];
  const shape = change.shapes?.[index];
  if (old?.plan === plan && old.index === index && !shape && !change.steering && old !== change.posed) return undefined;
  const path = `emitters[${index}].capacity`;
  // Its clocks are about to be read.
  if (old && old.idleRow >= 0) old.wake();
  const capacity =
    shape?.capacity ??
    (old ? capacityAfterEdit(old, plan, crowdingOf(change.plan.emitters, change.survivors, index)) : plan.capacity);

  const kept = shape?.custom ?? (plan.awaitsPlugins ? old?.segment.optional.custom.map(({ name }) => name) : undefined);
  const keepsPose = old?.meshPose !== undefined && isSameJson(old.plan.mesh?.positions, plan.mesh?.positions);
  const mesh = (shape ? shape.meshNumbers : keepsPose || (old && old === change.posed)) ? plan.mesh : undefined;
  const more = mesh ? [...(kept ?? []).map(customColumn), meshPoseColumn(mesh, capacity)] : kept?.map(customColumn);
  const needs: Needs = more ? { program: plan.program, columns: [...plan.columns, ...more] } : plan;

  const wanted = Math.max(startingRoom(heap, plan, capacity), old?.segment.capacity ?? 0, shape?.count ?? 0);
  const room = old?.isSeenWhole || more?.length ? capacity : Math.min(wanted, capacity);
  const staying = old?.segment.capacity === room;
  const reservation = staying ? old.segment.reserve(needs, path) : undefined;
  if (staying && !reservation && old.views.length > 0) {
    const reason = `this needs more room beside the emitter's arrays, and moving them would detach the views in use. ${
      shape
        ? 'Dispose of the effect first, and the restore makes it afresh.'
        : 'Change the capacity too, in one call of set, or add the effect afresh.'
    }`;
    throw new MotesError('out-of-memory', reason, { path: `emitters[${index}]` });
  }
  if (old && reservation) return { segment: old.segment, isNewSegment: false, reservation, capacity, mesh, keepsPose };
  const segment = new Segment(heap, room, needs, path);
  return { segment, isNewSegment: true, reservation: segment.reserveOrFree(needs, path), capacity, mesh, keepsPose };
}

function commit(change: Change, index: number, fitting: Fitting): EmitterState {
  const { segment, reservation, capacity, mesh, keepsPose } = fitting;
  const { effect } = change;
  const plan = change.plan.emitters[index];
  const old = change.survivors[index];
  const emitter = old ?? new EmitterState(effect, index, plan, segment);
  const vertices = keepsPose ? old?.meshPose?.vertices.slice() : undefined;
  emitter.index = index;
  emitter.capacity = capacity;
  if (old) edit(old, plan, segment, reservation);
  else create(emitter, reservation);
  emitter.meshPose = mesh && new MeshPose(segment, mesh);
  if (mesh) emitter.meshPose?.set(vertices ?? mesh.positions);
  effect.steering?.applyTo(emitter);
  return emitter;
}

function create(emitter: EmitterState, reservation: Reservation): void {
  const { segment } = emitter;
  segment.use(reservation);
  segment.markVarying(emitter.plan.varying);
  segment.fillUniformColumns();
  emitter.rewind();
}

function edit(emitter: EmitterState, plan: EmitterPlan, segment: Segment, reservation: Reservation): void {
  const before = emitter.plan;
  const moves = segment !== emitter.segment;
  segment.use(reservation, moves ? emitter.segment : undefined);
  if (moves) emitter.moveTo(segment);
  emitter.plan = plan;
  emitter.contactViews = undefined;
  emitter.dropLostViews();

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
