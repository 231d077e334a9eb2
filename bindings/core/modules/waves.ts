// The plane waves of the fast noise, as assembly/modules/forces/waves.ts reads them.
import { WAVES } from '../memory/generated/layout.js';

/** Cycles for each unit. They share no period, and give swirls of the size that the standard noise has. */
const CYCLES = [0.863, 1.777, 1.291, 1.579, 0.997, 1.153];

/** Makes the root mean square of the waves' sum 1. */
const HEIGHT = /* @__PURE__ */ 16 / Math.sqrt((8 / 15) * WAVES);

/** An icosahedron's corner is at (0, ±SHORT, LONG). */
const SHORT = 0.5257311121;
const LONG = 0.8506508084;

type Triple = readonly number[];

function turned([x, y, z]: Triple, cosine: number, sine: number): Triple {
  return [x * cosine - y * sine, x * sine + y * cosine, z];
}

/** A wave's way and its push. The ways are as far apart as six can be: an icosahedron's axes, or 30° in a plane. */
function waveOf(index: number, flat: boolean): Triple[] {
  if (flat) {
    let way: Triple = [1, 0, 0];
    for (let i = 0; i < index; i++) way = turned(way, Math.sqrt(0.75), 0.5);
    return [way, turned(way, 0, 1)];
  }
  const side = index < 3 ? 1 : -1;
  return [
    [0, side * SHORT, LONG],
    [0, side * LONG, -SHORT],
  ].map((vector) => vector.map((_, axis) => vector[(axis + index) % 3]));
}

export function waveTable(octaves: number, flat: boolean): Float32Array {
  const table = new Float32Array(8 * WAVES * octaves);
  for (let wave = 0; wave < WAVES; wave++) {
    let vectors = waveOf(wave, flat);
    for (let octave = 0; octave < octaves; octave++) {
      // Each octave is turned, so that its waves line up with neither the axes nor those of the last.
      vectors = vectors.map((vector) => turned(vector, 0.28, 0.96));
      const at = 8 * (octave * WAVES + wave);
      table.set(
        vectors[0].map((part) => part * CYCLES[wave]),
        at,
      );
      table.set(
        vectors[1].map((part) => (part * HEIGHT) / (1 << octave)),
        at + 4,
      );
    }
  }
  return table;
}
