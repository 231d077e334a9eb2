// Roblox's data types, in the forms that they take in JSON.

import { isObject } from '../../core/checks/json.js';
import { MOST_KEYS } from '../toolkit/keys.js';
import { channelsOfHex, type Range } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';

export interface Keypoint {
  readonly time: number;
  readonly value: readonly number[];
  readonly envelope: number;
}

/** A number, `[min, max]` or `{ Min, Max }`. */
export function readRange(source: Source, fallback: Range, least?: number): Range {
  if (!source.isGiven) return fallback;
  const [low, high] = typeof source.value === 'object' ? partsOf(source, ['Min', 'Max']) : [source, source];
  const min = low.number(undefined, least);
  return [min, high.number(undefined, min)];
}

/** A list, or an object with the names as keys. */
export function readVector(source: Source, names: string, least?: number, most?: number): number[] {
  if (!source.isGiven) return [...names].map(() => 0);
  return partsOf(source, [...names]).map((part) => part.number(undefined, least, most));
}

/** By name, full name or number. `names` are in the order of their numbers. */
export function readEnum<Name extends string>(source: Source, names: readonly Name[], fallback: NoInfer<Name>): Name {
  const { value = fallback } = source;
  const word =
    typeof value === 'object'
      ? ''
      : String(value)
          .trim()
          .replace(/^Enum\.\w+\./i, '');
  const name = /^\d+$/.test(word) ? names[Number(word)] : names.find((n) => n.toLowerCase() === word.toLowerCase());
  return name ?? source.refuse(`one of ${names.join(', ')}, or its number from 0 to ${names.length - 1}`);
}

/** A number, `[start, end]`, or keypoints. */
export function readNumberSequence(source: Source, fallback: number): Keypoint[] {
  const isSingle = (part: Source) => typeof part.value !== 'object';
  return readSequence(source, isSingle, (part) => [part.number(source.isGiven ? undefined : fallback)]);
}

/** A colour, `[start, end]`, or keypoints. */
export function readColorSequence(source: Source): Keypoint[] {
  const isChannel = (value: unknown) => typeof value !== 'object' && !/^\s*(#|[\da-f]{6}\s*$)/i.test(String(value));
  const isSingle = (part: Source) =>
    Array.isArray(part.value) ? part.value.every(isChannel) : !isObject(part.value) || part.has('R');
  return readSequence(source, isSingle, (part) => (source.isGiven ? readColor(part) : [1, 1, 1]));
}

function readColor(source: Source): number[] {
  if (typeof source.value === 'object') return readVector(source, 'RGB', 0, isBytes(source) ? 1 : undefined);
  const [, digits] = /^#?([\da-f]{6})$/i.exec(source.text()) ?? source.refuse('"#rrggbb", or [r, g, b] from 0 to 1');
  return channelsOfHex(digits);
}

/** A colour may be brighter than white, but one that is typed as whole numbers to 255 is a slip. */
function isBytes({ value, clamps }: Source): boolean {
  const channels = Object.values(value as object).map(Number);
  return !clamps && channels.every(Number.isInteger) && channels.some((channel) => channel > 10);
}

function readSequence(
  source: Source,
  isSingle: (part: Source) => boolean,
  read: (part: Source) => number[],
): Keypoint[] {
  if (isSingle(source)) return [{ time: 0, value: read(source), envelope: 0 }];
  const items = (source.has('Keypoints') ? source.get('Keypoints') : source).items(1);
  if (items.length > MOST_KEYS) source.refuse(`at most ${MOST_KEYS} keypoints`);
  if (items.length === 2 && items.every(isSingle))
    return items.map((item, time) => ({ time, value: read(item), envelope: 0 }));
  let previous = 0;
  return items.map((item) => {
    const [time, value, envelope] = partsOf(item, ['Time', 'Value', 'Envelope'], 2);
    previous = time.number(undefined, previous, 1);
    return { time: previous, value: read(value), envelope: envelope?.number(0, 0) ?? 0 };
  });
}

function partsOf(source: Source, names: readonly string[], least = names.length): Source[] {
  const { value } = source;
  if (isObject(value)) return names.map((name) => source.get(name));
  const fits = Array.isArray(value) && value.length >= least && value.length <= names.length;
  return fits ? source.items() : source.refuse(`[${names.join(', ')}]`);
}
