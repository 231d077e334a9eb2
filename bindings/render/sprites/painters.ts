// What each plain built-in sprite looks like. All are white or grey, so that a particle's colour tints them.
import { clouds, lumps, smooth } from './noise.js';

/** A point's colour: its brightness, and the share of green and of blue that it keeps. */
export interface Ink {
  grey: number;
  green: number;
  blue: number;
}

/**
 * Returns the opacity at a point, with x and y from −1 to 1 and y up. `time` runs from 0 towards 1 through a
 * flipbook. One that is not white sets `ink` for every point.
 */
export type Painter = (x: number, y: number, time: number, ink: Ink) => number;

export const radius = (x: number, y: number) => Math.sqrt(x * x + y * y);
export const bell = (x: number) => Math.exp(-x * x);

export const glow: Painter = (x, y) => {
  const r = radius(x, y);
  return (0.45 * bell(r / 0.2) + 0.6 / (1 + 9 * r * r)) * smooth(1, 0.15, r);
};

export const dot: Painter = (x, y) => smooth(0.98, 0.88, radius(x, y));

export const square: Painter = () => 1;

/** A sharp front, with a wake inside it. */
export const ring: Painter = (x, y) => {
  const past = radius(x, y) - 0.86;
  if (past > 0) return bell(past / 0.04) * smooth(0.13, 0.08, past);
  return 0.6 * bell(past / 0.05) + 0.4 * Math.exp(past / 0.13) * smooth(-0.6, -0.2, past);
};

/** A hot needle along x, which is the way that stretched sprites fly. */
export const spark: Painter = (x, y) => {
  const taper = Math.max(1 - x * x, 1e-3);
  return 1.1 * bell(y / (0.24 * taper)) * taper + 0.3 * bell(radius(x, 1.4 * y) / 0.6) * smooth(1, 0.5, radius(x, y));
};

export const star: Painter = (x, y) => {
  const ray = (along: number, across: number) => {
    const left = Math.max(1 - Math.abs(along), 0);
    return left * bell(across / (0.012 + 0.075 * left ** 3));
  };
  const r = radius(x, y);
  const diagonals = ray(1.3 * (x + y), 0.9 * (x - y)) + ray(1.3 * (x - y), 0.9 * (x + y));
  return ray(x, y) + ray(y, x) + 0.45 * diagonals + (0.5 * smooth(0.9, 0, r)) / (1 + 22 * r * r);
};

/** A comet, with its head towards +x. */
export const streak: Painter = (x, y) => {
  const body = smooth(-1.1, 0.6, x);
  const r = radius(Math.max(x - 0.5, 0), y) / (0.07 + 0.15 * body);
  return body * (0.8 * bell(r) + 0.3 * bell(r / 1.8)) * smooth(1, 0.85, x);
};

/** A puff that swells, rolls outwards and thins to wisps. It is lit from above. */
export const billow: Painter = (x, y, time, ink) => {
  const r = radius(x, y);
  ink.grey = 0.75;
  if (r > 1) return 0;
  const zoom = 0.3 / (1 + 0.55 * time);
  const swirl = 0.025 + 0.06 * time;
  const u = zoom * x + swirl * clouds(0.25 * x + 0.1 * time, 0.25 * y + 0.4);
  const v = zoom * y + swirl * clouds(0.25 * x + 0.6, 0.25 * y - 0.12 * time) - 0.06 * time;
  const height = lumps(u + 0.3, v + 0.15);
  const wisps = clouds(1.3 * u + 0.2, 1.3 * v - 0.1 * time);
  const density = 1 - (r / (0.78 + 0.12 * time)) ** 2 + 0.42 * height + (0.16 + 0.5 * time) * wisps;
  const slope = height - lumps(u + 0.29, v + 0.18);
  ink.grey = 0.8 + (0.42 - 0.25 * time) * slope + 0.1 * height + 0.13 * y;
  const thinned = density - 0.4 * time * time;
  return smooth(-0.15, 0.85 + 0.6 * time, thinned) * (0.92 + 0.1 * height) * smooth(1, 0.8, r);
};

export const smoke: Painter = (x, y, _, ink) => billow(x, y, 0.35, ink);

/** Tongues that rise from a round base. It loops, since the noise scrolls by whole tiles. */
export const flame: Painter = (x, y, time) => {
  const up = (y + 1) / 2;
  const sway = clouds(0.22 * x + 0.13, 0.42 * up - time);
  const across = x + 0.5 * up * sway;
  const licks = clouds(0.55 * across + 0.5, 0.5 * up - time + 0.37);
  const along = up < 0.27 ? (0.27 - up) / 0.25 : (up - 0.27) / 0.72;
  const heat =
    1 - radius(across / (0.68 - 0.3 * up), along) + (0.06 + 0.75 * up) * licks * smooth(1, 0.5, Math.abs(across));
  const tapered = heat - up * up * (0.3 * up * up + 0.55 * Math.abs(across));
  const body = 0.38 * smooth(0, 0.16, tapered) + 0.62 * smooth(0.08, 0.9, tapered);
  return body * smooth(1, 0.86, up) * smooth(0, 0.14, up) * smooth(1, 0.85, Math.abs(x));
};

/** Soot, thrown out in rays. */
export const scorch: Painter = (x, y, _, ink) => {
  const r = radius(x, y) + 1e-6;
  const rays = clouds((0.75 * x) / r + 0.05 * x, (0.75 * y) / r + 0.05 * y);
  const grit = clouds(1.1 * x, 1.1 * y);
  ink.grey = 0.75 + 0.2 * grit + 0.25 * r;
  return smooth(0.92, 0.2, r * (1 + 0.3 * rays * smooth(0.1, 0.6, r)) + 0.2 * grit) * smooth(1, 0.8, r);
};

/** Half a turn about y, which loops since its two faces are alike. */
export const coin: Painter = (x, y, time, ink) => {
  const cosine = Math.cos(Math.PI * time);
  const width = Math.max(Math.abs(cosine), 0.02);
  const shift = 0.1 * Math.sin(Math.PI * time) * (cosine < 0 ? -1 : 1);
  const u = (x - shift) / width;
  const r = radius(u, y);
  const raised = (u: number, v: number) =>
    smooth(0.66, 0.74, radius(u, v)) + smooth(0.5, 0.42, 1.35 * Math.abs(u) + Math.abs(v));
  const bevel = raised(u + 0.03, y - 0.04) - raised(u - 0.03, y + 0.04);
  const glint = bell((u - y + 2.6 * Math.sin(2 * Math.PI * time) + 0.5) / 0.35);
  const face = 0.7 + 0.16 * raised(u, y) + 0.22 * bevel + 0.06 * y + 0.2 * glint;
  const edge = 0.55 + 0.05 * Math.sin(45 * y) + 0.1 * y;
  ink.grey = edge + (face - edge) * smooth(0.92, 0.88, r);
  const halfWidth = width * Math.sqrt(Math.max(0.83 - y * y, 0)) + Math.abs(shift);
  const outline = Math.abs(x) < Math.abs(shift) ? Math.abs(y) : radius((Math.abs(x) - Math.abs(shift)) / width, y);
  return Math.max(
    smooth(0.93, 0.89, outline),
    smooth(0.02, -0.02, Math.abs(x) - halfWidth) * smooth(0.85, 0.7, Math.abs(y)),
  );
};
