import type { Color, Curve, Gradient, Interpolation, Keyed, Keys, Rgba, Value } from './types.js';

export function keysOf<T>(keyed: Keyed<T>): Keys<T> {
  return Array.isArray(keyed) ? keyed : (keyed as { keys: Keys<T> }).keys;
}

export function interpolationOf<T>(keyed: Keyed<T>): Interpolation {
  return (keyed as { interpolation?: Interpolation }).interpolation ?? 'linear';
}

/** The one or two curves that a value lies between. */
export function sidesOf(value: Value): (number | Curve)[] {
  return typeof value === 'object' && 'min' in value ? [value.min, value.max] : [value];
}

/** The least and the most that a value can be. No curve passes its keys. */
export function extentOf(value: Value): [number, number] {
  if (typeof value === 'number') return [value, value];
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (const side of sidesOf(value)) {
    for (const number of typeof side === 'number' ? [side] : keysOf(side).map((key) => key[1])) {
      least = Math.min(least, number);
      most = Math.max(most, number);
    }
  }
  return [least, most];
}

/** A curve's value at t. At a jump, the later key holds. */
export function sampleCurve(curve: number | Curve, t: number): number {
  if (typeof curve === 'number') return curve;
  const keys = keysOf(curve);
  const index = lastKeyBy(keys, t);
  if (index < 0) return keys[0][1];
  const interpolation = interpolationOf(curve);
  const start = keys[index];
  if (index === keys.length - 1 || interpolation === 'step') return start[1];

  const width = keys[index + 1][0] - start[0];
  const rise = keys[index + 1][1] - start[1];
  const u = (t - start[0]) / width;
  if (interpolation === 'linear') return start[1] + rise * u;
  const bend = (1 - u) * tangent(keys, index) - u * tangent(keys, index + 1);
  return start[1] + rise * u * u * (3 - 2 * u) + width * u * (1 - u) * bend;
}

export const PIECE_NUMBERS = 6;

/** For sampling with no calls: each key's t, its distance to the next, and the cubic over that distance, constant first. */
export function cubicPieces(curve: number | Curve): Float64Array {
  const keyed: Curve = typeof curve === 'number' ? [[0, curve]] : curve;
  const keys = keysOf(keyed);
  const interpolation = interpolationOf(keyed);
  const pieces = keys.flatMap(([t, value], i) => {
    if (i === keys.length - 1 || interpolation === 'step') return [t, 1, value, 0, 0, 0];
    const [width, rise] = [keys[i + 1][0] - t, keys[i + 1][1] - value];
    if (interpolation === 'linear') return [t, width, value, rise, 0, 0];
    const [from, to] = [width * tangent(keys, i), width * tangent(keys, i + 1)];
    return [t, width, value, from, 3 * rise - 2 * from - to, from + to - 2 * rise];
  });
  return Float64Array.from(pieces);
}

/** Red, green, blue and alpha as curves of their own. */
export function channelsOf(gradient: Gradient): Curve[] {
  const keys = keysOf(gradient).map(([t, color]) => [t, toRgba(color)] as const);
  const interpolation = interpolationOf(gradient);
  return [0, 1, 2, 3].map((channel) => ({ keys: keys.map(([t, rgba]) => [t, rgba[channel]] as const), interpolation }));
}

/** A gradient's colour at t. */
export function sampleGradient(gradient: Gradient, t: number): Rgba {
  return channelsOf(gradient).map((channel) => sampleCurve(channel, t)) as Rgba;
}

/** A colour in any of its forms, as four numbers from 0 to 1. */
export function toRgba(color: Color): Rgba {
  if (typeof color !== 'string') return [color[0], color[1], color[2], color[3] ?? 1];
  const digits = color.length <= 5 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
  const word = Number.parseInt(digits.padEnd(8, 'f'), 16);
  return [(word >>> 24) / 255, ((word >>> 16) & 255) / 255, ((word >>> 8) & 255) / 255, (word & 255) / 255];
}

function lastKeyBy(keys: Keys<number>, t: number): number {
  let low = -1;
  for (let high = keys.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (keys[middle][0] <= t) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Level at the ends and at every peak, and otherwise the harmonic mean of the two slopes, which cannot overshoot. */
function tangent(keys: Keys<number>, index: number): number {
  if (index === 0 || index === keys.length - 1) return 0;
  const before = (keys[index][1] - keys[index - 1][1]) / (keys[index][0] - keys[index - 1][0]);
  const after = (keys[index + 1][1] - keys[index][1]) / (keys[index + 1][0] - keys[index][0]);
  const product = before * after;
  return product > 0 && product < Number.POSITIVE_INFINITY ? (2 * product) / (before + after) : 0;
}
