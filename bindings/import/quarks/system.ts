// What every part of the conversion needs to know of one particle system.
import type { Value } from '../../index.js';
import { type Axes, dot, type Frame, ORIGIN } from '../toolkit/frame.js';
import type { Source } from '../toolkit/source.js';
import { FRAME, type Lag, lagOf } from '../toolkit/stepping.js';
import { readValue } from './generators.js';
import { type Release, releaseOf } from './release.js';
import { checkVersion, type Node } from './scene.js';
import { type Schedule, schedule } from './schedule.js';

/** In the order of three.quarks' `RenderMode`. */
const MODES = ['billboard', 'stretched', 'mesh', 'trail', 'flat', 'upright'] as const;

const BEHAVIORS = [
  'ApplyCollision',
  'ApplyForce',
  'ChangeEmitDirection',
  'ColorBySpeed',
  'ColorOverLife',
  'EmitSubParticleSystem',
  'ForceOverLife',
  'FrameOverLife',
  'GravityForce',
  'LimitSpeedOverLife',
  'Noise',
  'OrbitOverLife',
  'Rotation3DOverLife',
  'RotationBySpeed',
  'RotationOverLife',
  'SizeBySpeed',
  'SizeOverLife',
  'SpeedOverLife',
  'TurbulenceField',
  'WidthOverLength',
] as const;

export type BehaviorType = (typeof BEHAVIORS)[number];

export interface Behavior {
  readonly type: BehaviorType;
  readonly source: Source;
}

/** An emitter's frame, taken apart. */
export interface Placement {
  readonly position: readonly number[];
  readonly rotation: Axes;
  readonly scale: readonly number[];
  readonly meanScale: number;
  readonly isEven: boolean;
  /** In world space, three.quarks scales places and sizes, but no speed. */
  readonly speedScale: number;
  /** The frame in which its forces are given. */
  readonly forceFrame: Frame;
}

export interface System extends Node {
  readonly file: Source;
  readonly images: Source;
  readonly release: Release;
  readonly timing: Schedule['timing'];
  readonly retimed: Schedule['retimed'];
  readonly mode: (typeof MODES)[number];
  readonly isLocal: boolean;
  readonly space: 'local' | 'world';
  readonly speed: Value;
  /** A frame, as a share of a life. Behaviours read the age that a particle had as the frame began. */
  readonly lag: Lag;
  /** For what Motes reads in the middle of a step. */
  readonly halfLag: Lag;
  readonly behaviors: readonly Behavior[];
  readonly placement: Placement;
}

export function setUp(node: Node, file: Source, images: Source, asSaved: boolean): System {
  const { ps } = node;
  checkVersion(ps.get('version'), 3);
  // Neither changes what is drawn.
  for (const key of ['autoDestroy', 'maxParticle']) ps.get(key);
  const isLocal = !ps.get('worldSpace').boolean(false);
  const mode = MODES[ps.get('renderMode').number(0)];
  if (!mode) ps.get('renderMode').drop('this is not a mode that Motes knows, so particles are billboards.');
  const behaviors = ps
    .get('behaviors')
    .optionalItems()
    .flatMap((source) => {
      const type = source.get('type').oneOf(BEHAVIORS);
      if (!type) source.drop(`Motes has nothing for the behaviour "${source.get('type').text()}".`);
      return type ? [{ type, source }] : [];
    });
  const release = asSaved ? releaseOf(ps) : 'latest';
  const { timing, youth, retimed } = schedule({ ...node, release });
  return {
    ...node,
    file,
    images,
    release,
    timing,
    retimed,
    mode: mode ?? 'billboard',
    isLocal,
    space: isLocal ? 'local' : 'world',
    speed: retimed(readValue(ps.get('startSpeed'))),
    lag: lagOf(FRAME - youth, timing.lifetime),
    halfLag: lagOf(FRAME / 2 - youth, timing.lifetime),
    behaviors,
    placement: place(node.frame, isLocal, ps),
  };
}

export function place(frame: Frame, isLocal: boolean, ps: Source): Placement {
  const scale = frame.axes.map((axis) => Math.sqrt(dot(axis, axis)));
  const [x, y, z] = frame.axes.map((axis, i) => (scale[i] > 0 ? axis.map((part) => part / scale[i]) : ORIGIN.axes[i]));
  const across = [0, 1, 2].map((i) => y[(i + 1) % 3] * z[(i + 2) % 3] - y[(i + 2) % 3] * z[(i + 1) % 3]);
  if (dot(across, x) < 0.999)
    ps.approximate('its transform mirrors or shears it, and only the rotation and scale are kept.');
  const meanScale = (scale[0] + scale[1] + scale[2]) / 3;
  return {
    position: frame.position,
    rotation: [across, y, z],
    scale,
    meanScale,
    isEven: scale.every((length) => Math.abs(length - meanScale) <= 0.005 * meanScale),
    speedScale: isLocal ? meanScale : 1,
    forceFrame: isLocal ? frame : ORIGIN,
  };
}

export function behaviorsOf({ behaviors }: System, ...types: BehaviorType[]): Behavior[] {
  return behaviors.filter(({ type }) => types.includes(type));
}

/** Of behaviours that set the same thing, only the last has any effect. */
export function lastOf(system: System, ...types: BehaviorType[]): Behavior | undefined {
  const found = behaviorsOf(system, ...types);
  for (const { source } of found.slice(0, -1)) source.settle();
  return found.at(-1);
}

/** For behaviours that do nothing in this system. */
export function ignore(system: System, ...types: BehaviorType[]): void {
  for (const { source } of behaviorsOf(system, ...types)) source.settle();
}
