import type { Effect, Emitter } from '../index.js';
import { moved, type Triple } from './vectors.js';

/** One visible particle, which stands for `weight` of them, counting faint ones for less. */
export interface Sample {
  readonly position: Triple;
  readonly radius: number;
  readonly weight: number;
}

/** An even selection of what would be drawn now: at most `most` from each emitter. */
export function sampleEffect(effect: Effect, most: number): Sample[][] {
  return effect.emitters.map((emitter) => {
    const { mode, stretch, stretchLength, stretchBySize, pivot } = emitter.settings.render;
    const stretched = mode === 'stretched';
    const { count, positionSize, color, velocity, scale } = emitter.instances({ velocity: stretched });
    // A stretched sprite stands in by its two ends.
    const ends = stretched ? [-stretch / 2, stretch / 2] : [0];
    const stride = Math.max(count / most, 1);
    const samples = sampleStrips(emitter, most);
    for (let place = 0; place < count && mode !== 'ribbon' && mode !== 'none'; place += stride) {
      const at = 4 * Math.floor(place);
      const centre: Triple = [positionSize[at], positionSize[at + 1], positionSize[at + 2]];
      const [x = 1, y = 1, z = 1] = scale.subarray((3 * at) / 4, (3 * at) / 4 + 3);
      const longest = Math.max(x * (stretched ? stretchLength : 1), y, mode === 'mesh' ? z : 0);
      const radius = positionSize[at + 3] * longest * (0.5 + Math.hypot(...pivot));
      const weight = (stride * color[at + 3]) / 255 / ends.length;
      for (const end of ends) {
        const seconds = stretchBySize ? end * positionSize[at + 3] : end;
        const position = stretched
          ? moved(centre, [velocity[at], velocity[at + 1], velocity[at + 2]], seconds)
          : centre;
        if (weight > 0 && radius > 0 && Number.isFinite(position[0] + position[1] + position[2] + radius))
          samples.push({ position, radius, weight });
      }
    }
    return samples;
  });
}

function sampleStrips(emitter: Emitter, most: number): Sample[] {
  const { count, starts, positionWidth, color } = emitter.strips();
  const stride = Math.max(starts[count] / most, 1);
  const samples: Sample[] = [];
  for (let place = 0; place < starts[count]; place += stride) {
    const at = 4 * Math.floor(place);
    const [x, y, z, width] = positionWidth.subarray(at, at + 4);
    const weight = (stride * color[at + 3]) / 255;
    if (weight > 0 && width > 0 && Number.isFinite(x + y + z + width))
      samples.push({ position: [x, y, z], radius: width / 2, weight });
  }
  return samples;
}
