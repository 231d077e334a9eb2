// Pixi's values over a particle's life, and the eases that bend their time.
import { blend, type Key, MOST_KEYS, sampled, simplified } from '../toolkit/keys.js';
import { channelsOfHex, clamp } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';

export type Ease = (t: number) => number;

export interface Timeline {
  readonly source: Source;
  readonly keys: readonly Key[];
  readonly isStepped?: boolean;
  readonly ease?: Ease;
}

type ReadValue = (source: Source) => readonly number[];

export const readNumber: ReadValue = (source) => [source.number()];

export function readColor(source: Source): number[] {
  const written = typeof source.value === 'number' ? source.value.toString(16).padStart(6, '0') : source.text();
  const [, alpha, rgb] =
    /^(?:#|0x)?([\da-f]{2})?([\da-f]{6})$/i.exec(written) ?? source.refuse('a colour like "ff8000"');
  if (alpha && !/ff/i.test(alpha)) source.drop('the first two of eight digits are an alpha, which Pixi ignores too.');
  return channelsOfHex(rgb);
}

export function constant(source: Source, read: ReadValue): Timeline {
  return { source, keys: [[0, read(source)]] };
}

/** Either `{ start, end }` or `{ list: [{ time, value }], isStepped, ease }`. */
export function readTimeline(source: Source, read: ReadValue): Timeline {
  if (!source.has('list')) {
    const start = read(source.get('start'));
    const end = source.has('end') ? read(source.get('end')) : start;
    return {
      source,
      keys: [
        [0, start],
        [1, end],
      ],
    };
  }
  const items = source.get('list').items(1);
  if (items.length > MOST_KEYS / 2) source.get('list').refuse(`at most ${MOST_KEYS / 2} keys`);
  const keys: Key[] = [];
  for (const item of items)
    keys.push([item.get('time').number(undefined, keys.at(-1)?.[0] ?? 0), read(item.get('value'))]);
  const isStepped = source.get('isStepped').boolean(false);
  const ease = readEase(source.get('ease'));
  // When the second key is at the end, Pixi blends the two over the whole life, even in a stepped list.
  if (keys[1]?.[0] >= 1)
    return {
      source,
      ease,
      keys: [
        [0, keys[0][1]],
        [1, keys[1][1]],
      ],
    };
  // A step at the very end is never reached.
  return { source, keys: isStepped ? keys.filter(([t], i) => t < 1 || i === 0) : keys, isStepped, ease };
}

/** Quadratic segments of equal length or, from a config in code, a function. */
export function readEase(source: Source): Ease | undefined {
  const { value } = source;
  if (typeof value === 'function')
    return (t) => {
      const eased = value.length === 4 ? value(t, 0, 1, 1) : value(t);
      return Number.isFinite(eased) ? eased : source.refuse('a function that returns finite numbers');
    };
  if (!source.isGiven) return undefined;
  const segments = source.items().map((item) => ['s', 'cp', 'e'].map((key) => item.get(key).number()));
  if (segments.length === 0) return undefined;
  return (t) => {
    const index = clamp(Math.floor(t * segments.length), 0, segments.length - 1);
    const [start, control, end] = segments[index];
    const u = t * segments.length - index;
    return (1 - u) * (1 - u) * start + 2 * u * (1 - u) * control + u * u * end;
  };
}

/** Keys to be joined by straight lines, from 0 to `max`, with steps and both eases worked in. */
export function flatten(
  timeline: Timeline,
  lifeEase: Ease | undefined,
  max = Number.POSITIVE_INFINITY,
): readonly Key[] {
  const { keys, isStepped, ease } = timeline;
  const bound = (channels: readonly number[]) => channels.map((channel) => clamp(channel, 0, max));
  if (keys.length === 1) return [[0, bound(keys[0][1])]];
  const isInRange = keys.every(([t, channels]) => t <= 1 && channels.every((value) => value >= 0 && value <= max));
  if (!ease && !lifeEase && isInRange && keys[0][0] === 0)
    return isStepped ? keys.flatMap((key, i): Key[] => (i > 0 ? [[key[0], keys[i - 1][1]], key] : [key])) : keys;
  return simplified(
    sampled((age) => {
      const eased = lifeEase?.(age) ?? age;
      return bound(valueAt(timeline, ease?.(eased) ?? eased));
    }),
  );
}

/** An ease may overshoot, and then the first or last segment is carried on. */
function valueAt({ keys, isStepped }: Timeline, t: number): readonly number[] {
  const next = keys.findIndex(([time], i) => i > 0 && t <= time);
  const last = keys[keys.length - 1];
  if (next < 0) return isStepped || last[0] < 1 ? last[1] : blend(keys[keys.length - 2], last, t);
  return isStepped ? keys[next - 1][1] : blend(keys[next - 1], keys[next], t);
}
