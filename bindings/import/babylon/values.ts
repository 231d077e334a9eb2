// Babylon.js' vectors, ranges and gradients.
import type { Value } from '../../index.js';
import { channelsAt, curveOf, type Key } from '../toolkit/keys.js';
import type { Source } from '../toolkit/source.js';
import { either, traced } from '../toolkit/values.js';

/** What all the systems of a file share. */
export interface Setting {
  /** Multiplies Z. */
  readonly mirror: number;
  readonly images: Source;
  readonly names: Set<string>;
}

export function readVector(source: Source, { mirror }: Setting, fallback = [0, 0, 0]): number[] {
  const [x, y, z] = source.numbers(fallback);
  return [x, y, z * mirror + 0];
}

/** From the keys `min…` and `max…`. */
export function readRange(system: Source, name: string, fallback: number): Value {
  return either(['min', 'max'].map((end) => system.get(end + name).number(fallback)));
}

/**
 * The lower and the upper keys of a list of gradients, or undefined with none.
 *
 * @param newborn - The share of a life for which a particle shows what it was born with: the first key's value.
 */
export function readGradients(
  source: Source,
  read: (key: Source) => number[][],
  newborn = 0,
): [Key[], Key[]] | undefined {
  const stops = source
    .optionalItems()
    .map((key) => ({ t: key.get('gradient').number(), sides: read(key) }))
    .sort((a, b) => a.t - b.t);
  if (stops.length === 0) return undefined;
  const [first, second = first] = stops;
  if (newborn > 0 && first.t > newborn && String(first.sides) !== String(second.sides))
    source.approximate(
      "until its first key, Babylon.js gives the second key's value. Motes softens that jump a little.",
    );
  const side = (index: number) => {
    const keys = stops.map(({ t, sides }): Key => [t, sides[index]]);
    // Before the first key, Babylon.js gives the value of the second.
    const at = (t: number) => (t >= newborn && t < keys[0][0] ? (keys[1] ?? keys[0])[1] : channelsAt(keys, t));
    return traced(at, [newborn, ...keys.map(([t]) => t)]);
  };
  return [side(0), side(1)];
}

export function factorsOf(key: Source): number[][] {
  const first = key.get(key.has('factor1') ? 'factor1' : 'factor').number();
  return [[first], [key.get('factor2').number(first)]];
}

/** Reads gradients that each particle draws from. */
export function readDrawn(source: Source, read: (key: Source) => number[][], newborn = 0): [Key[], Key[]] | undefined {
  const sides = readGradients(source, read, newborn);
  if (sides && source.items().filter((key) => new Set(read(key).map(String)).size > 1).length > 1)
    source.approximate('Babylon.js draws again at each key, and Motes keeps one place in the range for life.');
  return sides;
}

export function readFactors(source: Source, newborn = 0): Value | undefined {
  const sides = readDrawn(source, factorsOf, newborn);
  return sides && either(sides.map((keys) => curveOf(keys)));
}

/** Reads factors that are drawn once for the whole system, over its `targetStopDuration`. */
export function readOverDuration(system: Source, name: string) {
  const source = system.get(name);
  const sides = readGradients(source, factorsOf);
  if (!sides || !hasDuration(system, source)) return undefined;
  if (String(sides[0]) !== String(sides[1]))
    source.approximate('Babylon.js draws its ranges once for each run, and Motes uses their means.');
  const middle = (key: Source) => Array(2).fill([(factorsOf(key)[0][0] + factorsOf(key)[1][0]) / 2]);
  return curveOf((readGradients(source, middle) as Key[][])[0]);
}

export function hasDuration(system: Source, gradients: Source): boolean {
  if (system.get('targetStopDuration').number(0, 0) > 0) return true;
  gradients.drop('it needs a targetStopDuration to run over.');
  return false;
}
