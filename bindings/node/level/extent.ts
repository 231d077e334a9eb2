// Where a level's solids are, for a camera to take them in.
import { moved, type Triple } from '../../framing/vectors.js';
import type { Solid } from './level.js';

type Box = readonly [min: Triple, max: Triple];

/** The options that decide a solid's extent, with the defaults of `Colliders`. */
interface Form {
  readonly radius?: number;
  readonly height?: number;
  readonly columns: number;
  readonly size?: number | readonly number[];
  readonly tileSize?: number | readonly number[];
  readonly cellSize?: number | readonly number[];
  readonly tiles: readonly number[];
  readonly heights: readonly number[];
  readonly positions: ArrayLike<number>;
  readonly transform: readonly number[];
}

/** The corners of a box round a solid. A plane has none, and what has no end along Z is taken as flat. */
export function cornersOf({ type, options }: Solid): Triple[] {
  const form = options as unknown as Form;
  if (type === 'plane') return [];
  const box = BOXES[type](form);
  const [x, y, z, origin] = [0, 4, 8, 12].map((at) => form.transform.slice(at, at + 3) as unknown as Triple);
  return Array.from({ length: 8 }, (_, corner) =>
    [x, y, z].reduce((point, axis, index) => moved(point, axis, box[(corner >> index) & 1][index]), origin),
  );
}

const BOXES: Readonly<Record<Exclude<Solid['type'], 'plane'>, (form: Form) => Box>> = {
  sphere: ({ radius = 1 }) => centred([2 * radius, 2 * radius, 2 * radius]),
  box: ({ size = 1 }) => centred(sidesOf(size)),
  capsule: ({ radius = 0.5, height = 2 }) => centred([2 * radius, Math.max(height, 2 * radius), 2 * radius]),
  tileGrid({ tiles, columns, tileSize = 1 }) {
    const [width, height] = sidesOf(tileSize);
    return [ORIGIN, [width * columns, (height * tiles.length) / columns, 0]];
  },
  heightfield({ heights, columns, cellSize = 1 }) {
    const [width, depth] = sidesOf(cellSize);
    const [lowest, highest] = rangeOf(heights, 0, 1);
    return [
      [0, lowest, 0],
      [width * (columns - 1), highest, depth * (heights.length / columns - 1)],
    ];
  },
  mesh({ positions }) {
    const [x, y, z] = [0, 1, 2].map((axis) => rangeOf(positions, axis, 3));
    return [
      [x[0], y[0], z[0]],
      [x[1], y[1], z[1]],
    ];
  },
};

const ORIGIN: Triple = [0, 0, 0];

function centred(size: Triple): Box {
  return [moved(ORIGIN, size, -0.5), moved(ORIGIN, size, 0.5)];
}

function sidesOf(size: number | readonly number[]): Triple {
  return typeof size === 'number' ? [size, size, size] : [size[0], size[1], size[2] ?? 0];
}

function rangeOf(numbers: ArrayLike<number>, first: number, stride: number): [low: number, high: number] {
  let [low, high] = [numbers[first] ?? 0, numbers[first] ?? 0];
  for (let at = first; at < numbers.length; at += stride) {
    low = Math.min(low, numbers[at]);
    high = Math.max(high, numbers[at]);
  }
  return [low, high];
}
