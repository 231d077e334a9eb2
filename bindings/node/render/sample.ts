import type { Effect } from '../../index.js';
import type { Triple } from './vectors.js';

/** One visible particle, which stands for `weight` of them, counting faint ones for less. */
export interface Sample {
  readonly position: Triple;
  readonly radius: number;
  readonly weight: number;
}

/** An even selection of what would be drawn now: at most `most` from each emitter. */
export function sampleEffect(effect: Effect, most: number): Sample[][] {
  return effect.emitters.map((emitter) => {
    const { count, positionSize, color } = emitter.instances();
    const stride = Math.max(count / most, 1);
    const samples: Sample[] = [];
    for (let place = 0; place < count; place += stride) {
      const at = 4 * Math.floor(place);
      const position: Triple = [positionSize[at], positionSize[at + 1], positionSize[at + 2]];
      const radius = positionSize[at + 3] / 2;
      if (color[at + 3] > 0 && radius > 0 && Number.isFinite(position[0] + position[1] + position[2] + radius))
        samples.push({ position, radius, weight: (stride * color[at + 3]) / 255 });
    }
    return samples;
  });
}
