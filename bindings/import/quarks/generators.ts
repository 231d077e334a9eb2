// three.quarks' generators of numbers and colours.
import { isObject } from '../../core/checks/json.js';
import type { Value } from '../../index.js';
import { channelsAt, curveOf, type Key } from '../toolkit/keys.js';
import { type Paint, plainPaint, WHITE } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { either, isRange, meanOf, traced } from '../toolkit/values.js';
import { type Release, upTo } from './release.js';

/** Where each piece of a Bézier curve is looked at, before the keys that add nothing are left out. */
const STEPS = 64;

export function typeOf<Type extends string>(source: Source, types: readonly Type[]): Type | undefined {
  return isObject(source.value) ? source.get('type').oneOf(types) : undefined;
}

export function readValue(source: Source, fallback?: number): Value {
  if (!isObject(source.value)) return source.number(fallback);
  switch (typeOf(source, ['ConstantValue', 'IntervalValue', 'PiecewiseBezier'])) {
    case 'ConstantValue':
      return source.get('value').number();
    case 'IntervalValue':
      return either([source.get('a').number(), source.get('b').number()]);
    case 'PiecewiseBezier':
      return curveOfPieces(readPieces(source.get('functions')));
    default:
      source.drop(`"${source.get('type').text()}" is not a kind of number that Motes knows, so it is taken as 0.`);
      return 0;
  }
}

/** A number that a behaviour asks for in every frame. Older releases drew from an interval each time. */
export function readEachFrame(source: Source, system: { readonly release: Release }): Value {
  const value = readValue(source);
  if (!upTo(system, '0.11') || !isRange(value)) return value;
  source.approximate('the release that saved it draws again in every frame, and Motes uses the mean.');
  return meanOf(value);
}

/** A curve with no approximation, for where a rounding decides. Undefined for any other kind of number. */
export function readExactCurve(source: Source): ((t: number) => number) | undefined {
  if (!typeOf(source, ['PiecewiseBezier'])) return undefined;
  const pieces = readPieces(source.get('functions'));
  return (t) => bezierAt(pieces, t);
}

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly points: readonly number[];
}

function readPieces(source: Source): Piece[] {
  return source.items().map((piece, i, all) => ({
    start: piece.get('start').number(),
    end: all[i + 1]?.get('start').number() ?? 1,
    points: ['p0', 'p1', 'p2', 'p3'].map((key) => {
      const point = piece.get('function').get(key);
      // An infinite slope is saved as null, which three.quarks counts as 0 too.
      return point.isGiven ? point.number() : 0;
    }),
  }));
}

function bezierAt(pieces: readonly Piece[], t: number): number {
  const piece = pieces.find(({ start, end }) => t >= start && t <= end && start < end);
  if (!piece) return 0;
  const [a, b, c, d] = piece.points;
  const u = (t - piece.start) / (piece.end - piece.start);
  const v = 1 - u;
  return a * v * v * v + 3 * u * v * (b * v + c * u) + d * u * u * u;
}

function curveOfPieces(pieces: readonly Piece[]): Value {
  const corners = pieces.flatMap(({ start, end }) =>
    Array.from({ length: STEPS }, (_, i) => start + ((end - start) * i) / STEPS),
  );
  return curveOf(traced((t) => [bezierAt(pieces, t)], corners));
}

/** One value, or one for each axis. */
export function readSize(source: Source): Value[] {
  if (!typeOf(source, ['Vector3Function'])) return [readValue(source)];
  return [...'xyz'].map((axis) => readValue(source.get(axis)));
}

/** @param rangeFades - A `ColorRange` runs from its first colour to its second, rather than being a random choice. */
export function readPaint(source: Source, rangeFades: boolean): Paint {
  if (!source.isGiven) source.refuse('a colour');
  switch (
    source.get('type').oneOf(['ConstantColor', 'ColorRange', 'RandomColor', 'Gradient', 'RandomColorBetweenGradient'])
  ) {
    case 'ConstantColor':
      return plainPaint(readColor(source.get('color')));
    case 'ColorRange':
    case 'RandomColor': {
      const [a, b] = [readColor(source.get('a')), readColor(source.get('b'))];
      const fade = [a, b].map((color, t): Key => [t, color]);
      return rangeFades && typeOf(source, ['ColorRange']) ? [fade, fade] : plainPaint(a, b);
    }
    case 'Gradient': {
      const keys = readGradient(source);
      return [keys, keys];
    }
    case 'RandomColorBetweenGradient':
      return [readGradient(source.get('gradient1')), readGradient(source.get('gradient2'))];
    default:
      source.drop(`"${source.get('type').text()}" is not a kind of colour that Motes knows, so it is taken as white.`);
      return WHITE;
  }
}

function readColor(source: Source, channels = 'rgba'): number[] {
  return [...channels].map((channel) => source.get(channel).number());
}

function readGradient(source: Source): Key[] {
  source.get('type');
  const tracks = source.has('functions')
    ? [readRanges(source.get('functions'))]
    : [
        readTrack(source.get('color'), (value) => readColor(value, 'rgb')),
        readTrack(source.get('alpha'), (value) => [value.number()]),
      ];
  return traced(
    (t) => tracks.flatMap((keys) => channelsAt(keys, t)),
    tracks.flat().map(([t]) => t),
  );
}

function readTrack(source: Source, read: (value: Source) => number[]): Key[] {
  for (const key of ['type', 'subType']) source.get(key);
  return source
    .get('keys')
    .items(1)
    .map((key) => [key.get('pos').number(), read(key.get('value'))]);
}

/** The older gradient is a chain of ranges, each of which fades. */
function readRanges(source: Source): Key[] {
  source.settle();
  return source.items(1).flatMap((piece, i, all): Key[] => [
    [piece.get('start').number(), readColor(piece.get('function').get('a'))],
    [all[i + 1]?.get('start').number() ?? 1, readColor(piece.get('function').get('b'))],
  ]);
}
