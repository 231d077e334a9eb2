// How particles are turned. Unity applies Ry · Rx · Rz after the frame that they align with, and Motes Rx · Ry · Rz alone.
import { extentOf } from '../../core/checks/curves.js';
import type { ModuleDefinition, Value } from '../../index.js';
import { type Axes, dot, ORIGIN, turned } from '../toolkit/frame.js';
import { clamp, RADIANS_PER_DEGREE, round } from '../toolkit/numbers.js';
import { about, fromEuler, product, toEuler } from '../toolkit/rotations.js';
import type { Source } from '../toolkit/source.js';
import { either, inDegrees, isCurved, isRange, mapped, meanOf, times, valueAt } from '../toolkit/values.js';
import { moduleOf, type Part, type System } from './system.js';
import { readEnum, readValue } from './values.js';

const [X, Y, Z] = ORIGIN.axes;

export const renderMode = ({ renderer }: System) =>
  renderer.isGiven
    ? readEnum(renderer.get('m_RenderMode'), ['billboard', 'stretched', 'flat', 'upright', 'mesh', 'none'])
    : 'none';

/** What particles are turned with, before their own angles. Only billboards and meshes have the choice. */
export function alignment(system: System) {
  const mode = renderMode(system);
  if (mode !== 'billboard' && mode !== 'mesh') return 'view';
  if (moduleOf(system.source, 'ShapeModule')?.get('alignToDirection').boolean(false)) return 'launch';
  return readEnum(
    system.renderer.get('m_RenderAlignment'),
    ['view', 'world', 'local', 'facing', 'velocity'],
    mode === 'mesh' ? 2 : 0,
  );
}

export const followsLaunch = (system: System) => /launch|velocity/.test(alignment(system));

/** @param isMesh - A sprite's positive angle is clockwise, and a mesh's is not. */
export function rotation(system: System, isMesh: boolean): Part {
  const mode = renderMode(system);
  if (mode === 'none') return {};
  const { angles, spins, spinSource } = readTurns(system);
  if (mode === 'stretched') {
    if (system.renderer.get('m_FreeformStretching').boolean(false))
      system.renderer.get('m_FreeformStretching').drop('stretched sprites lie along their velocity, and do not turn.');
    return {};
  }
  // Seen from above, our angle in the ground runs clockwise too.
  const roll = isMesh || mode === 'flat' ? 1 : -1;
  const [start, spin] = [angles, spins].map((values) =>
    values.map((value, axis) => times(value, axis === 2 ? roll : -1)),
  );
  const aligned = alignment(system);
  const isFacing = aligned === 'view' || aligned === 'facing';
  const isTilted =
    (mode === 'billboard' || mode === 'mesh') &&
    [...start.slice(0, 2), ...spin.slice(0, 2)].some((value) => value !== 0);
  if (isMesh && isFacing)
    system.renderer.get('m_RenderAlignment').approximate('meshes align with the world, not the camera.');
  const rolling: Part = isCurved(spin[2])
    ? { modules: [{ type: 'spinOverLife', curve: spin[2] }] }
    : { angularVelocity: spin[2] };
  if (isFacing && !isTilted) return { ...rolling, rotation: start[2] };

  // What faces the velocity is +X in Motes, and forward in Unity.
  const frame = followsLaunch(system)
    ? about(Y, -Math.PI / 2)
    : aligned === 'local'
      ? system.node.rotation
      : ORIGIN.axes;
  const facing: ModuleDefinition[] = followsLaunch(system)
    ? [{ type: 'faceVelocity', atBirth: aligned === 'launch' || undefined }]
    : [];
  if (spin.slice(0, 2).some(isCurved)) spinSource.approximate('about X and Y, each particle spins at its mean rate.');
  const steady = spin.map((value) => (isCurved(value) ? meanOf(value) : value));
  return {
    ...rolling,
    ...reordered(frame, start, steady, system.main.get('rotation3D')),
    inheritRotation: aligned === 'local' && system.space === 'world',
    modules: [...facing, ...(rolling.modules ?? [])],
  };
}

/** In degrees, about Unity's X, Y and Z. */
function readTurns({ source, main }: System): { angles: Value[]; spins: Value[]; spinSource: Source } {
  const read = (holder: Source, names: readonly string[], isByAxis: boolean) =>
    names.map((name, axis) => (isByAxis || axis === 2 ? inDegrees(readValue(holder.get(name), 0)) : 0));
  const angles = read(
    main,
    ['startRotationX', 'startRotationY', 'startRotation'],
    main.get('rotation3D').boolean(false),
  );
  const [byAge, bySpeed] = [moduleOf(source, 'RotationModule'), moduleOf(source, 'RotationBySpeedModule')];
  const spinOf = (module: Source) => read(module, ['x', 'y', 'curve'], module.get('separateAxes').boolean(false));
  let spins = byAge ? spinOf(byAge) : [0, 0, 0];
  if (bySpeed) {
    const [slow, fast] = [bySpeed.get('range').get('x').number(0), bySpeed.get('range').get('y').number(1)];
    const t = clamp((meanOf(readValue(main.get('startSpeed'), 5)) - slow) / (fast - slow) || 0, 0, 1);
    if (spinOf(bySpeed).some(isCurved) || byAge)
      bySpeed.approximate('particles keep the spin of their mean starting speed.');
    const added = spinOf(bySpeed).map((value) => valueAt(value, t));
    spins = spins.map((value, axis) =>
      value === 0 ? added[axis] : mapped(value, (rate) => rate + meanOf(added[axis])),
    );
  }

  const flip = main.get('randomizeRotationDirection');
  const flipped = flip.number(0, 0, 1);
  const bothWays = (value: Value) => {
    if (flipped === 0 || flipped === 1) return times(value, 1 - 2 * flipped);
    const most = Math.max(...extentOf(value).map(Math.abs));
    if (most > 0) flip.approximate('angles and spins are drawn evenly between the two ways.');
    return either([0 - most, most]);
  };
  return { angles: angles.map(bothWays), spins: spins.map(bothWays), spinSource: byAge ?? source };
}

/**
 * Finds our angles for the mean orientation, and gives what varies about each of Unity's axes to the one of ours that
 * lies along it. That is exact for the roll, and for one more axis when one does.
 */
function reordered(frame: Axes, start: readonly Value[], spin: readonly Value[], source: Source): Part {
  const means = start.map((value) => meanOf(value) * RADIANS_PER_DEGREE);
  const mean = product(frame, fromEuler(means, 'YXZ'));
  const theirs = [turned(product(frame, about(Y, means[1])), X), frame[1]];
  const moving = [0, 1].filter((axis) => typeof start[axis] !== 'number' || spin[axis] !== 0);

  let euler = toEuler(mean);
  if (moving.length > 0 && Math.abs(mean[2][0]) > 1 - 1e-6) {
    // With Z turned onto X, our first angle is free to put Y where it is needed.
    const first = Math.atan2(theirs[moving[0]][2], theirs[moving[0]][1]);
    const rest = product(about(X, -first), mean);
    euler = [first, euler[1], Math.atan2(rest[0][1], rest[1][1])];
  }
  const ours = [X, turned(about(X, euler[0]), Y), turned(mean, Z)];
  const angles: Value[] = euler.map((angle) => Math.round((1e4 * angle) / RADIANS_PER_DEGREE) / 1e4 + 0);
  const rates: Value[] = [0, 0, 0];
  const free = new Set([0, 1, 2]);
  let isExact = moving.length < 2;
  for (const axis of moving) {
    const along = (own: number) => dot(ours[own], theirs[axis]);
    const [own] = [...free].sort((a, b) => Math.abs(along(b)) - Math.abs(along(a)));
    const [base, sign] = [angles[own] as number, Math.sign(along(own)) || 1];
    free.delete(own);
    isExact &&= Math.abs(along(own)) > 0.999;
    angles[own] = mapped(start[axis], (angle) => base + sign * (angle - meanOf(start[axis])));
    rates[own] = times(spin[axis], sign);
  }
  const isAnyWay = start.slice(0, 2).every((value) => isRange(value) && extentOf(value)[1] - extentOf(value)[0] >= 180);
  if (!isExact && !isAnyWay)
    source.approximate('Motes takes its angles in another order, so particles tumble a little differently.');
  return {
    rotation3d: angles,
    angularVelocity3d: rates.some((rate) => rate !== 0) ? rates : undefined,
    rotation: typeof start[2] === 'number' ? 0 : mapped(start[2], (angle) => round(angle - meanOf(start[2]))),
  };
}
