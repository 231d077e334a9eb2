// From an emitter's scale, orientation and way of drawing to its kernels' parameters, its columns and its reach.
import { extentOf } from '../checks/curves.js';
import { describe, expected, MotesError } from '../checks/errors.js';
import { suggest } from '../checks/nearest.js';
import type { Value } from '../checks/types.js';
import { hashText, mix } from '../math/hash.js';
import { magnitude } from '../math/portable.js';
import { type ColumnNeed, optionalColumn } from '../memory/columns.js';
import { Axes, Column, KeepHeading, Pose, Tumble } from '../memory/generated/layout.js';
import type { StreamName } from '../memory/streams.js';
import { type Packed, packed } from '../memory/struct.js';
import { findBuiltIn } from '../modules/built-ins.js';
import type { Compiled } from '../modules/descriptor.js';
import { mesh as meshShape } from '../modules/mesh.js';
import { packValue, peakOf, RADIANS_PER_DEGREE } from '../modules/parameters.js';
import type { Binder } from './binder.js';
import { SOLID_NAMES } from './pose-fields.js';
import { type CheckedEmitter, enabledModules, type RenderSettings } from './types.js';

const BUILT_IN = 'builtin:';

/** Of a cube of side 1. A view tells of any mesh of its own that is larger. */
export const SOLID_RADIUS = /* @__PURE__ */ Math.sqrt(0.75);

/** Drag halves a speed this many times, at the least, before it has no direction. */
const HALVINGS_TO_STOP = 20;

/** Forces that only add to a velocity, and so cannot hold a particle still. */
const PUSHES = ['force', 'noise', 'vortex', 'attractor'];

type Start = 'scale' | 'rotation3d' | 'angularVelocity3d';

type Settings = Omit<CheckedEmitter, 'capacity'>;

function scaleCurves(emitter: Settings) {
  return enabledModules(emitter as CheckedEmitter, 'sizeOverLife').filter(({ x, y, z }) => (x ?? y ?? z) !== undefined);
}

/** In local space, sprites turn with the effect anyway. */
export function inheritsRotation({ inheritRotation, space }: Settings): boolean {
  return inheritRotation && space === 'world';
}

/** A sprite is mirrored by a negative scale. */
function startingScale(emitter: Settings): Settings['scale'] {
  return emitter.scale ?? (inheritsRotation(emitter) ? [1, 1, 1] : undefined);
}

/** Which of the `scale` and `orientation` streams it has. */
export function poseStreams(emitter: Settings): StreamName[] {
  const { rotation3d, angularVelocity3d, render } = emitter;
  const scale = startingScale(emitter);
  const streams: StreamName[] = scale || scaleCurves(emitter).length > 0 ? ['scale'] : [];
  if (rotation3d || angularVelocity3d || render.mode === 'oriented' || render.mode === 'mesh')
    streams.push('orientation');
  return streams;
}

/** The name of the engine's own mesh that it draws, if it does. */
export function modelName({ mode, mesh }: RenderSettings): string | undefined {
  return mode === 'mesh' && typeof mesh === 'string' && mesh && !mesh.startsWith(BUILT_IN) ? mesh : undefined;
}

export function checkMesh({ mesh }: RenderSettings, path: string): MotesError | undefined {
  if (typeof mesh === 'object') {
    const count = (2 * mesh.positions.length) / 3;
    const areUvsWrong = mesh.uvs && mesh.uvs.length !== count;
    return (
      meshShape.check?.(mesh, path) ??
      (areUvsWrong ? expected(`${count} numbers, two for each vertex`, mesh.uvs, `${path}.uvs`) : undefined)
    );
  }
  const names = SOLID_NAMES.map((name) => BUILT_IN + name);
  if (!mesh?.startsWith(BUILT_IN) || names.includes(mesh)) return undefined;
  return new MotesError('invalid-value', `unknown solid ${describe(mesh)}. ${suggest(mesh, names)}`, { path });
}

/** @param bound - The same settings, with their parameters still in them. */
export function compilePose(emitter: CheckedEmitter, bound: Pick<CheckedEmitter, Start>, binder: Binder) {
  const start = (name: Start, factor: number) =>
    binder.bind({ [name]: bound[name] ?? [] }, (fields) => ({
      parameters: packAxes(fields[name], factor, hashText(name)),
    })).parameters;
  const { rotation3d, angularVelocity3d, render } = emitter;
  const scale = startingScale(emitter);
  const streams = poseStreams(emitter);
  const curves = scaleCurves(emitter);
  const columns: ColumnNeed[] = [];
  const steps: Compiled[] = [];
  if (scale) columns.push(optionalColumn(Column.scale));
  if (inheritsRotation(emitter)) columns.push(optionalColumn(Column.handedness));
  if (rotation3d || angularVelocity3d) columns.push(optionalColumn(Column.rotation3d));
  if (angularVelocity3d)
    steps.push({ parameters: packed(Tumble, {}), columns: [optionalColumn(Column.angularVelocity3d)] });
  // The other modes have a plane of their own, in which `rotation` gives the heading.
  if (streams.includes('orientation') && !['flat', 'upright', 'stretched'].includes(render.mode))
    columns.push(optionalColumn(Column.facing));
  if (render.mode === 'stretched' && canStop(emitter))
    steps.push({ parameters: packed(KeepHeading, {}), columns: [optionalColumn(Column.heading)] });

  const pose = packed(Pose, {
    pivot: render.pivot,
    isFreestanding: render.mode === 'oriented' || render.mode === 'mesh',
    scale: scale && start('scale', 1),
    angles: rotation3d && start('rotation3d', RADIANS_PER_DEGREE),
    spins: angularVelocity3d && start('angularVelocity3d', RADIANS_PER_DEGREE),
    scaleOverLife: curves.reduceRight<Packed | undefined>((next, module) => {
      // That of the module itself, so that with a period the axes keep in phase with its `curve`.
      const salt = mix(
        hashText(module.type),
        emitter.modules.filter(({ type }) => type === module.type).indexOf(module),
      );
      return packAxes([module.x, module.y, module.z], 1, salt, module.period, next);
    }, undefined),
  });
  const growth = curves.reduce((most, { x = 1, y = 1, z = 1 }) => most * Math.max(...[x, y, z].map(peakOf)), 1);
  return { pose: streams.length > 0 ? pose : undefined, columns, steps, streams, reach: growth * reachOf(render) };
}

function packAxes(values: readonly (Value | undefined)[], factor: number, salt: number, period = 0, next?: Packed) {
  const [x, y, z] = values.map((value) => (value === undefined ? undefined : packValue(value, factor)));
  return packed(Axes, { x, y, z, salt, period, next });
}

function canStop({ drag, lifetime, modules }: CheckedEmitter): boolean {
  if (drag > 0 && (lifetime === 'forever' || drag * extentOf(lifetime)[1] > HALVINGS_TO_STOP)) return true;
  return modules.some(({ type, enabled }) => {
    const stage = findBuiltIn(type)?.stage ?? 'plugin';
    return enabled && !PUSHES.includes(type) && (stage === 'force' || stage === 'collision' || stage === 'plugin');
  });
}

/** How far from a particle of size 1 its sprite or mesh reaches. */
function reachOf({ mode, mesh, pivot, stretchLength }: RenderSettings): number {
  const [x, y, z] = pivot.map(Math.abs);
  if (mode !== 'mesh') return magnitude((0.5 + x) * (mode === 'stretched' ? stretchLength : 1), 0.5 + y, z);
  let radius = typeof mesh === 'object' ? 0 : SOLID_RADIUS;
  const positions = typeof mesh === 'object' ? mesh.positions : [];
  for (let at = 0; at < positions.length; at += 3)
    radius = Math.max(radius, magnitude(positions[at], positions[at + 1], positions[at + 2]));
  return radius + magnitude(x, y, z);
}
