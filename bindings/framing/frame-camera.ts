// Places the camera so that the effect fills the picture.
import { type Axes, Camera, orbitAxes, SCREEN_AXES } from './camera.js';
import { boundsOf, isDisc, reachOf } from './reach.js';
import type { Sample } from './sample.js';
import { dot, moved, scaled, type Triple } from './vectors.js';

export interface View {
  readonly width: number;
  readonly height: number;
  readonly dimensions: 2 | 3;
  readonly view?: readonly number[];
  readonly camera?: Triple;
  readonly target?: Triple;
  readonly fov?: number;
  readonly zoom: number;
}

export const DEFAULT_FOV = 40;
/** The share of the picture that the effect spans. */
const FILL = 0.92;

/** @param groups - Samples of each emitter, at each moment that must fit. */
export function frameCamera(groups: readonly Sample[][], view: View): Camera {
  const reach = reachOf(groups);
  const { min, max } = boundsOf(reach);
  const centre = view.target ?? scaled(moved(min, max, 1), 0.5);
  const axes = chooseAxes(view, centre, moved(max, min, -1));
  const { right, up, forward } = axes;
  const fov = view.fov ?? (view.dimensions === 2 ? 0 : DEFAULT_FOV);
  const focal = fov > 0 ? view.height / 2 / Math.tan((fov * Math.PI) / 360) : 0;
  if (view.camera && fov > 0) return new Camera(axes, view.camera, focal * view.zoom, true);

  // Each pair of opposite sides of the view is slid in until it touches the effect.
  const fixed = view.camera ?? view.target;
  const [across, down] = [[right, view.width] as const, [up, view.height] as const].map(([axis, pixels]) => {
    const half = (FILL * pixels) / 2;
    const slope = fov > 0 ? half / focal : 0;
    const [high, low] = [1, -1].map((side) => reach(moved(scaled(axis, side), forward, -slope)));
    const offset = fixed ? dot(fixed, axis) : (high - low) / 2;
    const extent = Math.max(high - offset, low + offset);
    return { offset, depth: -extent / slope, scale: half / extent };
  });
  const onAxis = moved(scaled(right, across.offset), up, down.offset);
  if (fov > 0)
    return new Camera(axes, moved(onAxis, forward, Math.min(across.depth, down.depth)), focal * view.zoom, true);
  // Without perspective, the eye only decides the order of depth, so it stands well back.
  const scale = Math.min(across.scale, down.scale);
  const back = -reach(scaled(forward, -1)) - (20 * view.height) / scale;
  return new Camera(axes, moved(onAxis, forward, back), scale * view.zoom, false);
}

function chooseAxes({ view, camera, dimensions }: View, centre: Triple, size: Triple): Axes {
  if (view) return orbitAxes(view[0], view[1]);
  if (dimensions === 2) return SCREEN_AXES;
  if (camera) {
    const [x, y, z] = moved(camera, centre, -1);
    return orbitAxes(degrees(Math.atan2(x, z)), degrees(Math.atan2(y, Math.hypot(x, z))));
  }
  // A disc is seen from above, a jet along Z from its side, and anything else from the front.
  if (isDisc(size)) return orbitAxes(0, 50);
  return orbitAxes(size[2] > 2 * size[0] ? 90 : 0, 12);
}

function degrees(radians: number): number {
  return (radians * 180) / Math.PI;
}
