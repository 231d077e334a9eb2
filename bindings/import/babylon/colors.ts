import type { EmitterDefinition, ModuleDefinition } from '../../index.js';
import { channelsAt, type Key, sampled, simplified } from '../toolkit/keys.js';
import { clamp } from '../toolkit/numbers.js';
import { dimmed, isSteady, overLife, type Paint, startOf } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { halfStepOf } from './schedule.js';
import { factorsOf, readDrawn, readGradients } from './values.js';

const WHITE = [1, 1, 1, 1];

/** A ramp colours each texel by its alpha. This one stands for them all. */
const TYPICAL_ALPHA = 0.7;

type Colors = Pick<EmitterDefinition, 'color'> & { readonly modules: ModuleDefinition[]; readonly intensity: number };

export function colors(system: Source): Colors {
  const dead = system.get('colorDead').numbers([0, 0, 0, 1]);
  const fading = (key: string): Key[] => [
    [0, system.get(key).numbers(WHITE)],
    [1, dead],
  ];
  const plain: Paint = [fading('color1'), fading('color2')];
  const gradients = readDrawn(
    system.get('colorGradients'),
    (key) => {
      const first = key.get('color1').numbers(WHITE);
      return [first, key.get('color2').numbers(first)];
    },
    halfStepOf(system),
  );
  const { paint, intensity } = dimmed(
    ramped(gradients ?? plain, system),
    system.get(gradients ? 'colorGradients' : 'color1'),
  );
  return isSteady(paint)
    ? { color: startOf(paint), modules: [], intensity }
    : { modules: [overLife(paint)], intensity };
}

function ramped(paint: Paint, system: Source): Paint {
  const sources = ['rampGradients', 'colorRemapGradients', 'alphaRemapGradients'].map((key) => system.get(key));
  const [ramp] = readGradients(sources[0], (key) => Array(2).fill(key.get('color').numbers([1, 1, 1]))) ?? [];
  if (!system.get('useRampGradients').boolean(false) || !ramp) return paint;
  sources[0].approximate(
    'Babylon.js colours each texel by its alpha, and Motes colours the whole sprite by a typical one.',
  );
  const [byColor, byAlpha] = sources.slice(1).map((source) => {
    const sides = readGradients(source, factorsOf);
    return (alpha: number, t: number) => {
      const [from, to] = sides?.map((keys) => channelsAt(keys, t)[0]) ?? [0, 1];
      return clamp((alpha - from) / (to - from || 1e-6), 0, 1);
    };
  });
  const apply = (keys: readonly Key[]) =>
    simplified(
      sampled((t) => {
        const color = channelsAt(keys, t);
        const alpha = color[3] * TYPICAL_ALPHA;
        const tint = channelsAt(ramp, 1 - byColor(alpha, t));
        return [...tint.map((channel, i) => channel * color[i]), Math.min(byAlpha(alpha, t) / TYPICAL_ALPHA, 1)];
      }),
    );
  return [apply(paint[0]), apply(paint[1])];
}
