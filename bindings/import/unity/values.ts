// Unity's vectors, curves and gradients, as every version has saved them.
import type { Curve, Value } from '../../index.js';
import { channelsAt, curveOf, type Key, MOST_KEYS } from '../toolkit/keys.js';
import { clamp, round } from '../toolkit/numbers.js';
import { type Paint, plainPaint, WHITE } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { either, mapped, traced } from '../toolkit/values.js';

/** For the fields that take no more than a million either way. */
export const bounded = (value: Value) => mapped(value, (number) => clamp(number, -1e6, 1e6));

export const mirrored = ([x, y, z]: readonly number[]) => [x, y, 0 - z];

export function readVector(source: Source, fallback = 0): number[] {
  return [...'xyz'].map((axis) => source.get(axis).number(fallback));
}

export function readColor(source: Source): number[] {
  if (!source.has('rgba')) return [...'rgba'].map((channel) => source.get(channel).number(1));
  const packed = source.get('rgba').number(undefined, 0, 2 ** 32);
  return [0, 8, 16, 24].map((shift) => ((packed >>> shift) & 255) / 255);
}

/** `names` are in the order of their numbers. One that is newer than these is taken as the fallback. */
export function readEnum<const Name extends string>(source: Source, names: readonly Name[], fallback = 0): Name {
  const name = names[source.number(fallback)];
  if (!name) source.drop(`Motes does not know the choice ${source.value}, so it is taken as ${names[fallback]}.`);
  return name ?? names[fallback];
}

/** An empty list may be saved as nothing at all. */
export const itemsOf = (source: Source) => (source.value ? source.items() : []);

/** A `MinMaxCurve` or, from before the setting became one, a number. */
export function readValue(source: Source, fallback: number): Value {
  if (typeof source.value !== 'object') return source.number(fallback);
  const mode = readEnum(source.get('minMaxState'), ['constant', 'curve', 'two curves', 'two constants']);
  const scalar = source.get('scalar').number(fallback);
  if (mode === 'constant') return scalar;
  if (mode === 'curve') return readCurve(source.get('maxCurve'), scalar);
  const sides = [source.get('minCurve'), source.get('maxCurve')];
  if (mode === 'two curves') return either(sides.map((side) => readCurve(side, scalar)));
  if (source.has('minScalar')) return either([source.get('minScalar').number(), scalar]);
  // Before 5.6, each constant was the first key of a curve.
  return either(sides.map((side) => round(scalar * (readKeyframes(side)[0]?.value ?? 0))));
}

interface Handle {
  /** Infinite for a step. */
  readonly slope: number;
  /** Its length, as a share of the time to the neighbouring key. */
  readonly weight: number;
}

interface Keyframe {
  readonly time: number;
  readonly value: number;
  readonly before: Handle;
  readonly after: Handle;
}

/** How many straight pieces a stretch between two keys is cut into, before those that are not needed go. */
const PIECES = 32;

function readKeyframes(curve: Source): Keyframe[] {
  const keys = itemsOf(curve.get('m_Curve')).map((key): Keyframe => {
    const weighted = key.get('weightedMode').number(0);
    const handle = (side: string, bit: number): Handle => {
      const slope = key.get(`${side}Slope`);
      return {
        slope: /inf|∞/i.test(String(slope.value)) ? Number.POSITIVE_INFINITY : slope.number(0, -1e30, 1e30),
        weight: weighted & bit ? key.get(`${side}Weight`).number(1 / 3, 0, 1) : 1 / 3,
      };
    };
    return {
      time: key.get('time').number(0),
      value: key.get('value').number(0),
      before: handle('in', 1),
      after: handle('out', 2),
    };
  });
  return keys.sort((a, b) => a.time - b.time);
}

function readCurve(source: Source, factor: number): number | Curve {
  const keys = readKeyframes(source);
  if (keys.length < 2) return round(factor * (keys[0]?.value ?? 0));
  const [first, last] = [keys[0], keys[keys.length - 1]];
  const wraps = ['m_PreInfinity', 'm_PostInfinity'].map((name) => source.get(name).number(2));
  const repeats = (first.time > 0 && wraps[0] !== 2) || (last.time < 1 && wraps[1] !== 2);
  const span = last.time - first.time;

  function at(t: number): number {
    const wrap = t < first.time ? wraps[0] : t > last.time ? wraps[1] : 2;
    const laps = (t - first.time) / span;
    const share = wrap === 1 ? laps - Math.floor(laps) : Math.abs(laps - 2 * Math.round(laps / 2));
    const time = wrap < 2 && span > 0 ? first.time + share * span : t;
    const next = keys.findIndex((key) => key.time > time);
    return next > 0 ? between(keys[next - 1], keys[next], time) : (keys.at(next) as Keyframe).value;
  }

  const cuts = (from: number, to: number, count: number) =>
    Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
  const pieces = Math.min(PIECES, Math.ceil((2 * MOST_KEYS) / keys.length));
  const corners = repeats
    ? cuts(0, 1, MOST_KEYS)
    : keys.slice(1).flatMap(({ time }, i) => cuts(keys[i].time, time, pieces));
  return curveOf(
    traced(
      (t) => [at(t)],
      corners.map((t) => Math.round(t * 1e13) / 1e13),
    ),
    factor,
  );
}

/** A cubic Bézier in both time and value, which with the usual weights is Hermite's curve. */
function between(from: Keyframe, to: Keyframe, time: number): number {
  if (!Number.isFinite(from.after.slope + to.before.slope)) return from.value;
  const span = to.time - from.time;
  const bezier = (a: number, b: number, c: number, d: number, s: number) =>
    (1 - s) ** 3 * a + 3 * s * (1 - s) * ((1 - s) * b + s * c) + s ** 3 * d;
  const [lead, tail] = [from.after.weight, to.before.weight];
  let s = 0.5;
  for (let step = 0.25; step > 1e-10; step /= 2)
    s += bezier(0, lead, 1 - tail, 1, s) < (time - from.time) / span ? step : -step;
  return bezier(
    from.value,
    from.value + from.after.slope * lead * span,
    to.value - to.before.slope * tail * span,
    to.value,
    s,
  );
}

const COLOR_MODES = ['color', 'gradient', 'two colors', 'two gradients', 'random color'] as const;

export const colorMode = (source: Source) => readEnum(source.get('minMaxState'), COLOR_MODES);

/** A `MinMaxGradient`. */
export function readPaint(source: Source): Paint {
  if (!source.isGiven) return WHITE;
  const mode = colorMode(source);
  if (mode === 'color') return plainPaint(readColor(source.get('maxColor')));
  if (mode === 'two colors') return plainPaint(readColor(source.get('minColor')), readColor(source.get('maxColor')));
  const gradient = readGradient(source.get('maxGradient'));
  return [mode === 'two gradients' ? readGradient(source.get('minGradient')) : gradient, gradient];
}

/** Its colours and its alphas have times of their own, but share the numbered keys. */
function readGradient(source: Source): Key[] {
  const mode = readEnum(source.get('m_Mode'), ['blend', 'fixed', 'perceptual']);
  if (mode === 'perceptual') source.get('m_Mode').approximate('colours are blended by channel, not perceptually.');
  const track = (count: string, time: string) =>
    Array.from(
      { length: source.get(count).number(2, 1, 8) },
      (_, i): Key => [source.get(time + i).number(0, 0, 65535) / 65535, readColor(source.get(`key${i}`))],
    ).sort(([a], [b]) => a - b);
  const [colors, alphas] = [track('m_NumColorKeys', 'ctime'), track('m_NumAlphaKeys', 'atime')];
  // A fixed key's colour reaches back to the key before it.
  const at = (keys: Key[], t: number) =>
    mode === 'fixed' ? (keys.find(([end]) => end >= t) ?? keys[keys.length - 1])[1] : channelsAt(keys, t);
  return traced(
    (t) => [...at(colors, t).slice(0, 3), at(alphas, t)[3]],
    [...colors, ...alphas].map(([t]) => t),
  );
}

export function multiplied(paint: Paint, tint: readonly number[]): Paint {
  const times = (keys: readonly Key[]) =>
    keys.map(([t, color]): Key => [t, color.map((channel, i) => channel * tint[i])]);
  return [times(paint[0]), times(paint[1])];
}

/** The colour halfway between the two gradients. */
export function middleOf([one, other]: Paint): Key[] {
  const at = (t: number) => channelsAt(one, t).map((channel, i) => (channel + channelsAt(other, t)[i]) / 2);
  return traced(
    at,
    [...one, ...other].map(([t]) => t),
  );
}
