// Up to 0.10.8, a sphere filled its volume evenly, and slowed each launch by the share of the radius that it began at.
import { extentOf, sidesOf } from '../../core/checks/curves.js';
import type { Curve, ModuleDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { either, fitted, isCurved, times } from '../toolkit/values.js';

const SAMPLES = 256;

/** A shell whose distances vary by less than this share can pass for a surface. */
const THIN = 0.05;

/** Motes draws speeds apart from places, so each gets the mean and the variance that it had. */
export function earlySphere(source: Source, radius: number, arc: number | undefined, speed: Value) {
  const thickness = source.get('thickness').number(1);
  const shareAt = (t: number) => Math.abs(Math.cbrt(1 - thickness * (1 - t)));
  const shares = Array.from({ length: SAMPLES }, (_, i) => shareAt((i + 0.5) / SAMPLES));
  const [mean, square] = [1, 2].map((power) => shares.reduce((sum, share) => sum + share ** power, 0) / SAMPLES);
  const surface = (at: number): ModuleDefinition => ({ type: 'sphere', radius: at, innerRadius: at, arc });
  if (thickness > 1 && arc !== undefined)
    source.get('thickness').approximate('above 1, some particles start opposite the arc. Here all keep to it.');

  // Those that fly inward reach the centre together, whatever their depth, as they would from one surface.
  if (extentOf(speed)[0] < 0) {
    const typical = Math.sqrt(square);
    if (square - mean * mean > (THIN * mean) ** 2)
      source.get('thickness').approximate('particles that fly inward all start at the typical depth.');
    return { modules: [surface(round(radius * typical))], speed: times(speed, typical) };
  }
  const modules: ModuleDefinition[] =
    thickness >= 0 && thickness <= 1
      ? [{ type: 'sphere', radius, innerRadius: round(radius * shareAt(0)), arc }]
      : [surface(radius), { type: 'shapeFill', distance: fitted(shareAt) }];
  if (isCurved(speed))
    return { modules, speed: either(rangeWith(mean, square).map((share) => times(speed, share) as Curve)) };
  const [low, high = low] = sidesOf(speed) as number[];
  const range = rangeWith((mean * (low + high)) / 2, (square * (low * low + low * high + high * high)) / 3);
  return { modules, speed: either(range) };
}

/** The uniform range with this mean square and, as far as keeping above 0 allows, this mean. */
function rangeWith(mean: number, square: number): number[] {
  const half = Math.sqrt(3 * Math.max(square - mean * mean, 0));
  return (half < mean ? [mean - half, mean + half] : [0, Math.sqrt(3 * square)]).map(round);
}
