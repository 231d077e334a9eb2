import type { Curve } from '../../index.js';
import { blend, curveOf, sampled, simplified } from '../toolkit/keys.js';
import { clamp } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { parseFormula } from './formula.js';

/** The share of a path's width by which its keys may miss it without a warning. */
const TOLERANCE = 0.05;

/** Between two keys, but at no simple fraction, with which a wave could keep in step. */
const PROBE = 0.382;

const FARTHEST = 1e9;

/** How far to the side a path is, over its first `length` pixels. */
export function offsetCurve(source: Source, length: number): number | Curve {
  const formula = readFormula(source);
  let hasGaps = false;
  const offsetAt = (t: number) => {
    const offset = formula(t * length);
    hasGaps ||= !Number.isFinite(offset);
    return Number.isFinite(offset) ? clamp(offset, -FARTHEST, FARTHEST) : 0;
  };
  const keys = sampled((t) => [offsetAt(t)]);
  const offsets = keys.map(([, [offset]]) => offset);
  const slack = TOLERANCE * (Math.max(...offsets) - Math.min(...offsets)) + 0.01;
  const misses = keys.slice(1).some((key, i) => {
    const t = keys[i][0] + PROBE * (key[0] - keys[i][0]);
    return Math.abs(blend(keys[i], key, t)[0] - offsetAt(t)) > slack;
  });
  if (hasGaps) source.approximate('it has no value at some distances, where 0 is used.');
  else if (misses) source.approximate(`it has finer detail than ${keys.length} points over ${length} pixels can keep.`);
  return curveOf(simplified(keys));
}

function readFormula(source: Source): (x: number) => number {
  if (typeof source.value === 'function') return source.value as (x: number) => number;
  try {
    // Without a path, Pixi follows the diagonal.
    return parseFormula(source.text('') || 'x');
  } catch (fault) {
    if (!(fault instanceof SyntaxError)) throw fault;
    source.drop(`particles go straight, since the formula cannot be read: ${fault.message}.`);
    return () => 0;
  }
}
