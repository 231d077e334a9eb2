// How much room an effect takes, which is what a camera has to show.
import type { Sample } from './sample.js';
import { dot, type Triple } from './vectors.js';

/** The share of each emitter that may fall outside each edge, so that a few strays do not shrink the rest. */
const STRAYS = 0.002;
const ORIGIN: Triple = [0, 0, 0];

export type Reach = (direction: Triple) => number;

/** How far the effect extends along a direction. */
export function reachOf(groups: readonly Sample[][]): Reach {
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

/** The corners of the box around it. */
export function boundsOf(reach: Reach): { readonly min: Triple; readonly max: Triple } {
  return {
    min: [-reach([-1, 0, 0]), -reach([0, -1, 0]), -reach([0, 0, -1])],
    max: [reach([1, 0, 0]), reach([0, 1, 0]), reach([0, 0, 1])],
  };
}

/** Whether something of this size lies so flat that it is best seen from above. */
export function isDisc([x, y, z]: Triple): boolean {
  return y < 0.25 * Math.min(x, z);
}
