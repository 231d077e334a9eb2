// Places the camera so that the effect fills the picture.
import { type Axes, Camera, orbitAxes, SCREEN_AXES } from './camera.js';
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

const DEFAULT_FOV = 40;
/** The share of the picture that the effect spans. */
const FILL = 0.92;
/** The share of each emitter that may fall outside each edge, so that a few strays do not shrink the rest. */
const STRAYS = 0.002;
const ORIGIN: Triple = [0, 0, 0];

/** @param groups - Samples of each emitter, at each moment that must fit. */
export function frameCamera(groups: readonly Sample[][], view: View): Camera {
  const reach = reachOf(groups);
  const middle = (axis: Triple) => (reach(axis) - reach(scaled(axis, -1))) / 2;
  const centre = view.target ?? ([middle([1, 0, 0]), middle([0, 1, 0]), middle([0, 0, 1])] as const);
  const axes = chooseAxes(view, centre, reach);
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

type Reach = (direction: Triple) => number;

/** How far the effect extends along a direction. */
function reachOf(groups: readonly Sample[][]): Reach {
  const filled = groups.filter((samples) => samples.length > 0);
  if (filled.length === 0) filled.push([{ position: ORIGIN, radius: 1, weight: 1 }]);
  return (direction) => {
    const length = Math.hypot(...direction);
    const edges = filled.map((samples) =>
      edgeOf(samples, ({ position, radius }) => dot(position, direction) + radius * length),
    );
    return Math.max(...edges);
  };
}

/** The greatest measure, once the strays are left out. Faint particles count for less. */
function edgeOf(samples: readonly Sample[], measure: (sample: Sample) => number): number {
  const ranked = samples.map((sample) => ({ at: measure(sample), weight: sample.weight })).sort((a, b) => b.at - a.at);
  let spare = STRAYS * samples.reduce((sum, { weight }) => sum + weight, 0);
  let edge = 0;
  for (; spare >= ranked[edge].weight; edge++) spare -= ranked[edge].weight;
  return ranked[edge].at;
}

function chooseAxes({ view, camera, dimensions }: View, centre: Triple, reach: Reach): Axes {
  if (view) return orbitAxes(view[0], view[1]);
  if (dimensions === 2) return SCREEN_AXES;
  if (camera) {
    const [x, y, z] = moved(camera, centre, -1);
    return orbitAxes(degrees(Math.atan2(x, z)), degrees(Math.atan2(y, Math.hypot(x, z))));
  }
  const span = (axis: Triple) => reach(axis) + reach(scaled(axis, -1));
  const [x, y, z] = [span([1, 0, 0]), span([0, 1, 0]), span([0, 0, 1])];
  // A disc is seen from above, a jet along Z from its side, and anything else from the front.
  if (y < 0.25 * Math.min(x, z)) return orbitAxes(0, 50);
  return orbitAxes(z > 2 * x ? 90 : 0, 12);
}

function degrees(radians: number): number {
  return (radians * 180) / Math.PI;
}
