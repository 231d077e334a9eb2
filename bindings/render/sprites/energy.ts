// Blades, spells and lightning, all white or grey.
import { clouds, smooth } from './noise.js';
import { bell, type Painter, radius } from './painters.js';

/** The angle from +x, in turns from −0.5 to 0.5. */
const turns = (x: number, y: number) => Math.atan2(y, x) / (2 * Math.PI);

/** A crescent round the centre, which cuts anticlockwise: sharp outside, and frayed inside and at the tail. */
export const slash: Painter = (x, y, _, ink) => {
  const depth = 0.95 - radius(x, y);
  const along = (turns(x, y) + 0.36) / 0.6;
  ink.grey = 0.55 + 0.45 * smooth(0.13, 0.02, depth);
  if (depth < 0 || along < 0 || along > 1) return 0;
  const width = 0.46 * Math.sin(Math.PI * along ** 1.9) + 1e-3;
  const fibres = clouds(0.16 * along, 2.2 * depth);
  const body = 1 - depth / width + 0.6 * fibres * smooth(0, 0.1, depth);
  return smooth(0, 0.012, depth) * smooth(0, 1, body) * smooth(0, 0.6, along) * smooth(1, 0.8, depth / width);
};

/** Arms of mist that wind into the centre, and gather at the rim. */
export const swirl: Painter = (x, y, _, ink) => {
  const r = radius(x, y);
  const mist = clouds(turns(x, y) + 0.62 * r, 0.55 * r);
  const veins = smooth(0.3, 0, Math.abs(mist));
  ink.grey = 0.6 + 0.4 * veins;
  return (0.7 * smooth(-0.2, 0.7, mist) + 0.85 * veins) * smooth(0.02, 0.8, r) * smooth(0.98, 0.8, r);
};

/** A magic circle: two squares inside a band of runes. */
export const sigil: Painter = (x, y) => {
  const r = radius(x, y);
  if (r > 1) return 0;
  const angle = turns(x, y) + 1;
  /** How far round the point is from the nearest of some even spokes, in radians. */
  const fromSpoke = (spokes: number, phase: number) => ((((angle * spokes + phase) % 1) - 0.5) * 2 * Math.PI) / spokes;
  const square = (phase: number) => Math.abs(r * Math.cos(fromSpoke(4, phase)) - 0.495);
  const node = Math.abs(radius(r - 0.3, r * fromSpoke(4, 0)) - 0.19);
  let gap = Math.min(square(0), square(0.5), node, Math.abs(r - 0.3), Math.abs(r - 0.7), Math.abs(r - 0.74));
  gap = Math.min(gap, Math.abs(r - 0.92) - 0.005, rune(Math.floor(angle * 30), r * fromSpoke(30, 0), r - 0.83));
  return (smooth(0.011, 0.003, gap) + 0.22 * bell(gap / 0.035)) * smooth(1, 0.96, r);
};

/** The distance to a stave with two twigs, which its index chooses. */
function rune(index: number, x: number, y: number): number {
  const twig = (root: number, slope: number) => Math.abs(y - root - slope * x) / radius(1, slope);
  const twigs = Math.min(twig(0.025, ((index * 7) % 3) - 1), twig(-0.02, (((index * index) % 5) - 2) * 0.6));
  const side = index % 4 === 0 ? Math.abs(x) : index % 2 ? Math.max(x, 0.035 - x) : Math.max(-x, 0.035 + x);
  return Math.max(Math.min(Math.abs(x), Math.max(twigs, side - 0.035)), Math.abs(y) - 0.052);
}

/** Where each fork leaves the trunk, where it ends, and its slope. The first is the trunk. */
const FORKS = [
  [-1, 0.98, 0],
  [-0.55, 0.35, 0.62],
  [-0.15, 0.7, -0.6],
  [0.3, 0.85, 0.55],
] as const;

/** Forked lightning, from the middle of the left edge towards +x. */
export const bolt: Painter = (x, y) => {
  const wander = (at: number, row: number) => 0.2 * clouds(0.3 * at, row) + 0.065 * clouds(1.3 * at, row + 0.5);
  const trunk = (at: number) => wander(at, 0.1) * smooth(-1, -0.7, at);
  let light = 0;
  for (const [from, to, slope] of FORKS) {
    if (x < from || x > to) continue;
    const gap = y - trunk(x) - slope * (x - from + wander(x, slope) - wander(from, slope));
    const strength = Math.sqrt((to - x) / 2);
    light = Math.max(
      light,
      (bell(gap / (0.008 + 0.016 * strength)) + 0.16 * bell(gap / 0.08)) * smooth(0, 0.7, strength),
    );
  }
  return light * smooth(-1, -0.96, x);
};
