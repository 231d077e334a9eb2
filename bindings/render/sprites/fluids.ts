// Fire and water. Fire has colours of its own, since no one tint runs from yellow through red to soot.
import { clouds, lumps, smooth } from './noise.js';
import { type Ink, type Painter, radius } from './painters.js';

/** Red at a heat of 0, orange at a half, and pale yellow at 1. */
function burn(ink: Ink, heat: number): void {
  ink.grey = 0.62 + 0.38 * smooth(-0.1, 0.7, heat);
  ink.green = 0.27 + 0.58 * smooth(-0.15, 1.15, heat);
  ink.blue = 0.06 + 0.42 * smooth(0.3, 1.35, heat);
}

/** One lick of flame, which stretches, tears and burns away. */
export const fire: Painter = (x, y, time, ink) => {
  const up = (y + 1) / 2;
  const rise = 0.24 * y - 0.34 * time;
  const across = x + (0.12 + 0.4 * up) * clouds(0.17 * x + 0.13, rise);
  const folds = clouds(0.62 * across + 0.21, 0.7 * rise - 0.1 * time + 0.62);
  const waist = -0.35 + 0.35 * time;
  const along = (y - waist) / (y < waist ? 0.6 + 0.2 * time : 1.3 - 0.35 * time);
  const body = 1 - radius(across / (0.78 - 0.42 * up), along);
  const fuel = body + (0.25 + 0.75 * up + 0.3 * time) * folds * smooth(-0.3, 0.3, body) - 0.1 - 0.7 * time * time;
  // The sheet of a flame is brightest where it is seen edge on.
  const sheets = smooth(0.22, 0, Math.abs(fuel - 0.24));
  burn(ink, 1.05 * fuel + 0.12 * sheets + 0.1 - 0.2 * time);
  const edge = smooth(0, 0.22 + 0.6 * smooth(0.45, 0, up), fuel);
  return (
    edge * (0.62 + 0.2 * sheets + 0.38 * smooth(0.2, 0.8, fuel)) * smooth(1, 0.85, Math.max(Math.abs(x), Math.abs(y)))
  );
};

/** A ball of burning gas. Its heads cool to soot first, and the creases between them glow longest. */
export const fireball: Painter = (x, y, time, ink) => {
  const r = radius(x, y);
  const zoom = (0.26 + 0.07 * r * r) / (1 + 0.45 * time);
  const u = zoom * x + 0.022 * clouds(0.4 * x + 0.1 * time, 0.4 * y + 0.7) + 0.62;
  const v = zoom * y + 0.022 * clouds(0.4 * x + 0.2, 0.4 * y - 0.1 * time) + 0.4;
  const height = lumps(u, v);
  const detail = clouds(2.2 * u, 2.2 * v - 0.12 * time);
  const density = 1 - (r / 0.8) ** 2 + 0.45 * height + (0.1 + 0.3 * time) * detail;
  const heat =
    0.5 - 1.4 * time + 0.5 * (1 - 1.9 * r * r) + (0.45 - 2.2 * time * (1 - 0.5 * time)) * height + 0.34 * detail;
  burn(ink, heat);
  const glow = smooth(-0.4, 0.35, heat);
  const soot = 0.15 + 0.1 * (height - lumps(u - 0.01, v + 0.03)) + 0.03 * height;
  ink.grey = soot + (ink.grey - soot) * glow;
  const tinge = smooth(0, 0.25, glow);
  ink.green += (1 - tinge) * (0.95 - ink.green);
  ink.blue += (1 - tinge) * (0.9 - ink.blue);
  return smooth(0, 0.3 + 0.8 * time, density - 0.3 * time * time) * smooth(1, 0.88, r);
};

/** White water, torn into threads and drops along x. */
export const spray: Painter = (x, y, _, ink) => {
  const threads = clouds(0.09 * x + 0.55, 1.1 * y + 0.04 * clouds(0.4 * x, 0.4 * y));
  const drops = clouds(0.8 * x, 2.1 * y);
  const body = 1 - x * x - y * y;
  ink.grey = 0.9 + 0.16 * threads + 0.1 * drops;
  return smooth(0.15, 1.25, 0.85 * body + 0.65 * threads + 0.3 * drops) * smooth(0, 0.4, body);
};
