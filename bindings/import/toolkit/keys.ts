import type { Curve } from '../../index.js';
import { round } from './numbers.js';

/** A time, and one number or the channels of a colour. */
export type Key = readonly [t: number, channels: readonly number[]];

/** The most keys that a curve may have. */
export const MOST_KEYS = 256;

/** The share of a channel's range by which leaving out a key may change it. */
const TOLERANCE = 0.001;

export function sampled(at: (t: number) => readonly number[]): Key[] {
  return Array.from({ length: MOST_KEYS }, (_, i) => [round(i / (MOST_KEYS - 1)), at(i / (MOST_KEYS - 1)).map(round)]);
}

export function blend([start, from]: Key, [end, to]: Key, t: number): number[] {
  const share = end > start ? (t - start) / (end - start) : 1;
  return from.map((channel, i) => channel + (to[i] - channel) * share);
}

/** The end values hold. */
export function channelsAt(keys: readonly Key[], t: number): readonly number[] {
  const next = keys.findIndex(([start]) => start > t);
  return next > 0 ? blend(keys[next - 1], keys[next], t) : (keys.at(next) as Key)[1];
}

/** Leaves out the keys that straight lines between the others pass through anyway. */
export function simplified(keys: readonly Key[]): Key[] {
  const slack = keys[0][1].map((_, channel) => {
    const values = keys.map((key) => key[1][channel]);
    return TOLERANCE * (Math.max(...values) - Math.min(...values));
  });
  const fits = (from: Key, to: Key, [t, channels]: Key) =>
    blend(from, to, t).every((value, channel) => Math.abs(value - channels[channel]) <= slack[channel]);
  const kept = [keys[0]];
  for (let from = 0, to = 2; to < keys.length; to++) {
    if (keys.slice(from + 1, to).every((key) => fits(keys[from], keys[to], key))) continue;
    from = to - 1;
    kept.push(keys[from]);
  }
  return [...kept, keys[keys.length - 1]];
}

export function isLevel(keys: readonly Key[]): boolean {
  return keys.every(([, channels]) => channels.every((channel, i) => channel === keys[0][1][i]));
}

/** The first channel, as a number when it never changes. */
export function curveOf(keys: readonly Key[], factor = 1): number | Curve {
  const pairs = keys.map(([t, [value]]) => [t, round(value * factor)] as const);
  return pairs.every(([, value]) => value === pairs[0][1]) ? pairs[0][1] : pairs;
}
