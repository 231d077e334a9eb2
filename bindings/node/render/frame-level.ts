// Places the camera so that a picture shows the particles among the solids that they may hit.

import type { Colliders } from '../../colliders/index.js';
import type { Camera } from '../../framing/camera.js';
import { frameCamera, type View } from '../../framing/frame-camera.js';
import { boundsOf, reachOf } from '../../framing/reach.js';
import type { Sample } from '../../framing/sample.js';
import { dot, moved, scaled, type Triple } from '../../framing/vectors.js';
import { MotesError } from '../../index.js';
import { cornersOf } from '../level/extent.js';
import type { Solid } from '../level/level.js';
import type { Simulation } from '../scene/simulation.js';

/** The nearest solid is shown from up to this many times the effect's own size away. */
const FARTHEST = 10;
/** Tried in turn when the level is in the way: azimuth and elevation. */
const OTHER_VIEWS = [
  [0, 45],
  [180, 20],
  [-90, 20],
  [90, 20],
  [0, 80],
];
/** Shares of the particles in sight: enough to look no further, and so few that the user is told. */
const [ENOUGH, TOO_FEW] = [0.6, 0.05];
const SIGHT_LINES = 200;

/** As `frameCamera`, but it takes in the solids nearby, and goes round any that hide the effect. */
export function frameInLevel(groups: readonly Sample[][], view: View, { scene, level }: Simulation): Camera {
  if (!level || !scene.level || view.camera) return frameCamera(groups, view);
  const solids = scene.level.solids.filter(({ options }) => !options.trigger);
  const landmarks = (view.target ? [] : landmarksOf(solids, groups, view, level.colliders)).map(
    ([x, y, z]): Sample[] => [{ position: [x, y, view.dimensions === 2 ? 0 : z], radius: 0, weight: 1 }],
  );
  if (view.dimensions === 2) return frameCamera([...groups, ...landmarks], view);

  const angles = view.view ? [view.view] : [undefined, ...OTHER_VIEWS];
  const tried: { camera: Camera; seen: number }[] = [];
  // Close to the particles, the camera may be inside a room that it would otherwise see from outside.
  for (const shown of [[...groups, ...landmarks], groups]) {
    for (const angle of angles) {
      const camera = frameCamera(shown, { ...view, view: angle });
      const seen = shareInSight(groups.flat(), camera, level.colliders);
      if (seen >= ENOUGH) return camera;
      tried.push({ camera, seen });
    }
  }
  const best = tried.reduce((most, each) => (each.seen > most.seen + TOO_FEW ? each : most));
  if (best.seen < TOO_FEW) {
    const reason = 'it hides the particles from the fitted camera. Give the camera a position with a clear view.';
    scene.onWarning(new MotesError('approximated', reason, { path: 'scene' }));
  }
  return best.camera;
}

/** The corners of each solid near the effect. Of one too large to show whole, only its nearest part. */
function landmarksOf(
  solids: readonly Solid[],
  groups: readonly Sample[][],
  { dimensions }: View,
  colliders: Colliders,
): Triple[] {
  const all = solids.map(cornersOf).filter((corners) => corners.length > 0);
  if (groups.every((samples) => samples.length === 0)) return outermost(all.flat());
  const { min, max } = boundsOf(reachOf(groups));
  const centre = scaled(moved(min, max, 1), 0.5);
  const distanceTo = (point: Triple) => Math.hypot(...moved(point, nearestIn([min, max], point), -1));
  // A volley is small, but the way that it has come sets the scale.
  const size = Math.max(Math.hypot(...moved(max, min, -1)), Math.hypot(...centre));
  const nearest = all.map((corners) => nearestIn(corners, centre));
  const gap = nearest.reduce((least, point) => Math.min(least, distanceTo(point)), Number.POSITIVE_INFINITY);
  const range = gap < FARTHEST * size ? size + gap : size;
  const isNear = (point: Triple) => distanceTo(point) <= range;
  const floor = colliders.raycast(centre, [0, dimensions === 2 ? 1 : -1, 0])?.point;
  const points = all.flatMap((corners, index) => (corners.every(isNear) ? corners : [nearest[index]]));
  return outermost([...points, ...(floor ? [floor] : [])].filter(isNear));
}

/** The nearest point of the box round some corners. */
function nearestIn(corners: readonly Triple[], point: Triple): Triple {
  const [x, y, z] = point.map((part, axis) => {
    const along = corners.map((corner) => corner[axis]);
    return Math.min(Math.max(part, Math.min(...along)), Math.max(...along));
  });
  return [x, y, z];
}

/** Those that stand out furthest in each of 26 directions, since a level may have thousands. */
function outermost(points: readonly Triple[]): Triple[] {
  if (points.length === 0) return [];
  return Array.from({ length: 27 }, (_, index) => {
    const way: Triple = [(index % 3) - 1, (Math.floor(index / 3) % 3) - 1, Math.floor(index / 9) - 1];
    return points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best));
  });
}

function shareInSight(samples: readonly Sample[], camera: Camera, colliders: Colliders): number {
  const stride = Math.ceil(samples.length / SIGHT_LINES);
  const chosen = samples.filter((_, index) => index % stride === 0);
  const seen = chosen.filter(({ position, radius }) => {
    const eye = camera.flatness ? moved(position, camera.axes.forward, -camera.depthOf(position)) : camera.eye;
    const way = moved(position, eye, -1);
    const maxDistance = Math.hypot(...way) - radius;
    return !(maxDistance > 0 && colliders.raycast(eye, way, { maxDistance }));
  });
  return chosen.length > 0 ? seen.length / chosen.length : 1;
}
