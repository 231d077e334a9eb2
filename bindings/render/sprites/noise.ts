// Two small tiles of noise, made on first use. Reading them is far quicker than working noise out for each pixel.
import { mix } from '../../core/math/hash.js';

const SIZE = 128;

let cloudTile: Float32Array | undefined;
let lumpTile: Float32Array | undefined;

/** Smooth wisps, from about −1 to 1. It repeats every 1 in x and y. */
export function clouds(x: number, y: number): number {
  cloudTile ??= octaves(gradientNoise, [1.5, 0.75, 0.36, 0.16]);
  return read(cloudTile, x, y);
}

/** Round heads with creases between them, as on a cauliflower, from about −1 to 1. It repeats in the same way. */
export function lumps(x: number, y: number): number {
  lumpTile ??= octaves(cellNoise, [1.5, 0.7, 0.3]);
  return read(lumpTile, x, y);
}

/** 0 at `from` and 1 at `to`, either of which may be the greater. */
export function smooth(from: number, to: number, x: number): number {
  const t = Math.min(Math.max((x - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}

/** Noise at a point of a grid that wraps round after `cells`, and has a pair of random numbers in each. */
type Noise = (x: number, y: number, random: Float32Array, cells: number) => number;

function octaves(noise: Noise, weights: readonly number[]): Float32Array {
  const tile = new Float32Array(SIZE * SIZE);
  for (const [octave, weight] of weights.entries()) {
    const cells = 4 << octave;
    const random = new Float32Array(2 * cells * cells).map((_, i) => (mix(i + 1, cells) >>> 0) / 2 ** 32);
    for (let row = 0; row < SIZE; row++) addRow(tile, row, noise, random, cells, weight);
  }
  return tile;
}

/** Apart, since an engine optimises a short function that is called often sooner than one long loop. */
function addRow(tile: Float32Array, row: number, noise: Noise, random: Float32Array, cells: number, weight: number) {
  for (let column = 0; column < SIZE; column++)
    tile[row * SIZE + column] +=
      weight * noise(((column + 0.5) * cells) / SIZE, ((row + 0.5) * cells) / SIZE, random, cells);
}

const gradientNoise: Noise = (x, y, random, cells) => {
  let sum = 0;
  for (let corner = 0; corner < 4; corner++) {
    const column = (x | 0) + (corner & 1);
    const row = (y | 0) + (corner >> 1);
    const at = 2 * ((row & (cells - 1)) * cells + (column & (cells - 1)));
    const slope = (2 * random[at] - 1) * (x - column) + (2 * random[at + 1] - 1) * (y - row);
    sum += slope * smooth(1, 0, Math.abs(x - column)) * smooth(1, 0, Math.abs(y - row));
  }
  return sum;
};

const cellNoise: Noise = (x, y, random, cells) => {
  let nearest = 1;
  for (let row = (y | 0) - 1; row <= y + 1; row++) {
    for (let column = (x | 0) - 1; column <= x + 1; column++) {
      const at = 2 * ((row & (cells - 1)) * cells + (column & (cells - 1)));
      const dx = column + random[at] - x;
      const dy = row + random[at + 1] - y;
      nearest = Math.min(nearest, dx * dx + dy * dy);
    }
  }
  return 0.22 - nearest;
};

function read(tile: Float32Array, x: number, y: number): number {
  const column = Math.floor(x * SIZE);
  const row = Math.floor(y * SIZE);
  const across = x * SIZE - column;
  const left = column & (SIZE - 1);
  const right = (column + 1) & (SIZE - 1);
  const first = (row & (SIZE - 1)) * SIZE;
  const second = ((row + 1) & (SIZE - 1)) * SIZE;
  const near = tile[first + left] + (tile[first + right] - tile[first + left]) * across;
  const far = tile[second + left] + (tile[second + right] - tile[second + left]) * across;
  return near + (far - near) * (y * SIZE - row);
}
