// Turns curves, values and gradients into what the kernels sample.
import { channelsOf, extentOf, interpolationOf, keysOf, sampleCurve, sidesOf } from '../checks/curves.js';
import type { Curve, Gradient, Value, Vector3 } from '../checks/types.js';
import { magnitude } from '../math/portable.js';
import { Curve as CurveStruct, TABLE_CELLS, Value as ValueStruct } from '../memory/generated/layout.js';
import { type Packed, packed } from '../memory/struct.js';

export const RADIANS_PER_DEGREE = Math.PI / 180;

export function constantOf(value: Value): number | undefined {
  if (typeof value === 'number') return value;
  const [low, high] = extentOf(value);
  return low === high ? low : undefined;
}

/** The greatest magnitude that it takes. */
export function peakOf(value: Value): number {
  return Math.max(...extentOf(value).map(Math.abs));
}

export function packValue(value: Value, factor = 1): Packed {
  const [low, high] = sidesOf(constantOf(value) ?? value).map((side) => packCurve(side, factor));
  return packed(ValueStruct, { low, high });
}

/** Colours at evenly spaced times, with `alpha` multiplied in. */
export function gradientTable(gradient: Gradient, alpha: number | Curve = 1): Float32Array {
  const channels = channelsOf(gradient);
  const table = new Float32Array(4 * TABLE_CELLS);
  for (let entry = 0; entry < TABLE_CELLS; entry++) {
    const t = entry / (TABLE_CELLS - 1);
    for (let channel = 0; channel < 4; channel++) table[4 * entry + channel] = sampleCurve(channels[channel], t);
    table[4 * entry + 3] *= sampleCurve(alpha, t);
  }
  return table;
}

/** A gradient and an alpha value as the colour kernels take them: only a range stays apart. */
export function packTint(gradient: Gradient, alpha: Value): { gradient: Float32Array; alpha: Packed | undefined } {
  const [low, high] = sidesOf(alpha);
  if (high === undefined) return { gradient: gradientTable(gradient, low), alpha: undefined };
  return { gradient: gradientTable(gradient), alpha: packValue(alpha) };
}

export function unit([x, y, z]: Vector3): Vector3 {
  const length = magnitude(x, y, z) || 1;
  return [x / length, y / length, z / length];
}

export function packTurn(fields: { axis: Vector3; angle: Value; evenlySpaced: boolean }, flat: boolean) {
  const { axis, angle, evenlySpaced } = fields;
  return { axis: unit(flat ? [0, 0, 1] : axis), angle: packValue(angle, 1 / 360), evenlySpaced };
}

export function packCurve(curve: number | Curve, factor: number): Packed {
  const level = (base: number, table?: Float32Array) =>
    packed(CurveStruct, { table, base, rise: 0, fall: 0, start: 0, knee: 0, end: 0 });
  const constant = constantOf(curve);
  if (constant !== undefined) return level(constant * factor);

  const keyed = curve as Curve;
  const keys = keysOf(keyed);
  // A narrow segment's slope would be too steep for float32.
  const isGentle = keys.every(([t], i) => i === 0 || t - keys[i - 1][0] >= 1 / 64);
  if (keys.length > 3 || !isGentle || interpolationOf(keyed) !== 'linear') {
    return level(0, curveTable(keyed, factor));
  }
  const [[start, first], [knee, second], [end, third] = keys[1]] = keys;
  const rise = (factor * (second - first)) / (knee - start);
  const fall = end > knee ? (factor * (third - second)) / (end - knee) : 0;
  return packed(CurveStruct, {
    table: undefined,
    base: factor * first - rise * start - fall * knee,
    rise,
    fall,
    start,
    knee,
    end,
  });
}

/** Pairs of (value, change to the next cell). */
export function curveTable(curve: number | Curve, factor: number): Float32Array {
  const table = new Float32Array(2 * (TABLE_CELLS + 1));
  for (let cell = 0; cell <= TABLE_CELLS; cell++) table[2 * cell] = factor * sampleCurve(curve, cell / TABLE_CELLS);
  if (typeof curve === 'number' || interpolationOf(curve) === 'step') return table;
  for (let cell = 0; cell < TABLE_CELLS; cell++) table[2 * cell + 1] = table[2 * cell + 2] - table[2 * cell];
  // Blending across a jump would give values that the curve never takes.
  const keys = keysOf(curve);
  for (const [i, [t]] of keys.entries()) {
    if (t > 0 && t === keys[i + 1]?.[0]) table[2 * (Math.ceil(t * TABLE_CELLS) - 1) + 1] = 0;
  }
  return table;
}
