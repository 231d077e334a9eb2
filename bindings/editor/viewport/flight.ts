// A path to fly the effect round, so that what depends on its movement shows.
import { Matrix4, Vector3 } from 'three';
import type { EmitterSettings } from '../../index.js';

/** Each gives a point across and along, for an angle that goes once round in a lap. */
const PATHS = {
  circle: (angle: number) => [Math.cos(angle), -Math.sin(angle)],
  figureOfEight: (angle: number) => [Math.sin(angle), Math.sin(2 * angle) / 2],
  backAndForth: (angle: number) => [Math.sin(angle), 0],
};

export type PathName = keyof typeof PATHS;
export const PATH_NAMES = Object.keys(PATHS) as PathName[];

export interface Flight {
  readonly path: PathName;
  readonly radius: number;
  /** Seconds. */
  readonly lap: number;
  /** It faces the way that it goes: along −Z, or +X on a screen. */
  readonly turns: boolean;
  readonly isFlat: boolean;
}

export function usualFlight(isFlat: boolean): Flight {
  return { path: 'circle', radius: isFlat ? 200 : 3, lap: 3, turns: !isFlat, isFlat };
}

function pointAt({ path, radius, lap, isFlat }: Flight, time: number): Vector3 {
  const [across, along] = PATHS[path]((2 * Math.PI * time) / lap);
  return (isFlat ? new Vector3(across, along, 0) : new Vector3(across, 0, along)).multiplyScalar(radius);
}

export function poseAt(flight: Flight, time: number): Matrix4 {
  const point = pointAt(flight, time);
  const { x, y, z } = pointAt(flight, time + flight.lap / 1000).sub(point);
  const pose = new Matrix4();
  if (flight.turns && flight.isFlat) pose.makeRotationZ(Math.atan2(y, x));
  else if (flight.turns) pose.makeRotationY(Math.atan2(-x, -z));
  return pose.setPosition(point);
}

export function outlineFlight(flight: Flight): Vector3[] {
  return Array.from({ length: 97 }, (_, i) => pointAt(flight, (flight.lap * i) / 96));
}

/** Whether an emitter has something that shows only while the effect moves. */
export function needsMotion({
  enabled,
  rate,
  bursts,
  rateOverDistance,
  speed,
  space,
  render,
  modules,
}: EmitterSettings): boolean {
  const isCarried =
    speed === 0 && modules.every(({ type }) => !['orbit', 'path', 'velocityOverLife', 'noise'].includes(type));
  const hasShape = modules.some(({ type }) =>
    ['line', 'circle', 'sphere', 'box', 'cone', 'cylinder', 'mesh'].includes(type),
  );
  const leavesTrail = modules.some((module) => module.type === 'trail' && module.enabled && module.worldSpace);
  const isDrawnOut = isCarried && (space === 'local' ? leavesTrail : render.mode === 'ribbon' && !hasShape);
  return enabled && (isDrawnOut || (rateOverDistance > 0 && rate === 0 && bursts.length === 0));
}
