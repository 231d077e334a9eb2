// Parameters as a file declares them, and the terms that stand in checked settings wherever a field is bound to one.
import { type Checker, check, checkFields } from '../checks/check.js';
import { cubicPieces, extentOf, PIECE_NUMBERS, toRgba } from '../checks/curves.js';
import { describe, expected, MotesError } from '../checks/errors.js';
import type { Field } from '../checks/fields.js';
import { childPath, isObject, type JsonObject } from '../checks/json.js';
import { MAX_MAGNITUDE } from '../checks/limits.js';
import { suggest } from '../checks/nearest.js';
import type { Color, Curve } from '../checks/types.js';
import { bindingFields } from './effect-fields.js';
import type { ParamDefinition } from './types.js';

/** Each parameter has this many numbers in a list of values, whatever its type. */
export const PARAM_LANES = 4;

const WIDTHS = { number: 1, vector: 3, color: 4 };

export interface Param {
  readonly name: string;
  readonly path: string;
  readonly type: ParamDefinition['type'];
  readonly index: number;
  readonly width: number;
  readonly min: number | undefined;
  readonly max: number | undefined;
  /** The bounds that its values are clamped to. */
  readonly low: number;
  readonly high: number;
}

export interface Params {
  readonly byName: ReadonlyMap<string, Param>;
  readonly defaults: readonly number[];
}

const NO_PARAMS: Params = { byName: new Map(), defaults: [] };

/** @param declared - Already checked against `paramFields`. */
export function checkParams(declared: Record<string, ParamDefinition> | undefined, checker: Checker): Params {
  if (!declared) return NO_PARAMS;
  const byName = new Map<string, Param>();
  const defaults: number[] = [];
  for (const [name, { type, min, max, default: given }] of Object.entries(declared)) {
    const path = childPath('params', name);
    const [low, high] = [min ?? -MAX_MAGNITUDE, max ?? MAX_MAGNITUDE];
    if (type !== 'number' && (min ?? max) !== undefined)
      checker.report(
        expected(`nothing, for a ${type}`, min ?? max, childPath(path, min === undefined ? 'max' : 'min')),
      );
    if (low > high) throw expected(`no more than max, which is ${max}`, min, `${path}.min`);
    const fallback = { number: Math.min(Math.max(0, low), high), vector: [0, 0, 0], color: '#fff' }[type];
    const value = check({ kind: type, default: fallback, min, max }, given, `${path}.default`, checker) ?? fallback;
    const parts = type === 'color' ? toRgba(value as Color) : [value as number].flat();
    for (let lane = 0; lane < PARAM_LANES; lane++) defaults.push(parts[lane] ?? 0);
    byName.set(name, { name, path, type, index: byName.size, width: WIDTHS[type], min, max, low, high });
  }
  return { byName, defaults };
}

export function checkBinding({ byName }: Params, field: Field, input: JsonObject, path: string, checker: Checker) {
  const { param: name, curve } = checkFields(bindingFields(field), input, path, checker) as Partial<JsonObject>;
  if (typeof name !== 'string') return undefined;
  const param = byName.get(name);
  if (!param) throw unknownParam(name, byName, 'invalid-value', `${path}.param`);
  const needed = field.kind === 'vector' ? 'vector' : /color/i.test(field.kind) ? 'color' : 'number';
  if (param.type !== needed && !(field.uniform && param.type === 'number')) {
    const reason = `expected a ${needed} parameter, and ${describe(name)} is a ${param.type}.`;
    throw new MotesError('invalid-value', reason, { path: `${path}.param` });
  }
  if (curve !== undefined && !(param.type === 'number' && (param.min ?? 0) < (param.max ?? 1))) {
    const reason = `a curve runs from a number's min to its max, 0 and 1 by default, and ${describe(name)} has no such span.`;
    throw new MotesError('invalid-value', reason, { path: `${path}.curve` });
  }
  return new Term(param, field, WIDTHS[needed], curve as Curve | undefined);
}

export function unknownParam(name: string, known: Params['byName'], code: MotesError['code'], path: string) {
  const hint = known.size > 0 ? suggest(name, [...known.keys()]) : 'The effect declares none in "params".';
  return new MotesError(code, `no parameter is named ${describe(name)}. ${hint}`, { path });
}

/** Where `Term.evaluate` leaves its result, since a double that is returned may be boxed. */
export const evaluated = new Float64Array(PARAM_LANES);

/** What one bound field makes of its parameter. */
export class Term {
  readonly param: Param;
  readonly field: Field;
  readonly width: number;
  /** The field's own bounds. */
  readonly low: number;
  readonly high: number;
  /** It is always the parameter's own value, and so needs no evaluating. */
  readonly isDirect: boolean;
  readonly #isWhole: boolean;
  readonly #curve: Curve | undefined;
  readonly #pieces: Float64Array | undefined;
  readonly #start: number;
  readonly #span: number;

  constructor(param: Param, field: Field, width: number, curve: Curve | undefined) {
    this.param = param;
    this.field = field;
    this.width = width;
    this.low = field.min ?? -MAX_MAGNITUDE;
    this.high = field.max ?? MAX_MAGNITUDE;
    this.#isWhole = field.integer === true;
    const isWithinBounds = this.low <= param.low && param.high <= this.high;
    this.isDirect = curve === undefined && !this.#isWhole && width === param.width && isWithinBounds;
    this.#curve = curve;
    this.#pieces = curve === undefined ? undefined : cubicPieces(curve);
    this.#start = param.min ?? 0;
    this.#span = (param.max ?? 1) - this.#start;
  }

  /** Nothing in the file says how large it may get. */
  get isOpen(): boolean {
    return this.#curve === undefined && this.param.max === undefined;
  }

  evaluate(values: readonly number[]): void {
    const { param } = this;
    for (let lane = 0; lane < this.width; lane++) {
      evaluated[lane] = values[PARAM_LANES * param.index + (param.width > 1 ? lane : 0)];
      this.convert(evaluated, lane, lane);
    }
  }

  /** From one lane of the parameter to one of the field. */
  convert(numbers: Float64Array, from: number, to: number): void {
    const pieces = this.#pieces;
    let value = numbers[from];
    if (pieces !== undefined) {
      const t = Math.min(Math.max((value - this.#start) / this.#span, 0), 1);
      let at = 0;
      while (at + PIECE_NUMBERS < pieces.length && pieces[at + PIECE_NUMBERS] <= t) at += PIECE_NUMBERS;
      const u = t > pieces[at] ? (t - pieces[at]) / pieces[at + 1] : 0;
      value = pieces[at + 2] + u * (pieces[at + 3] + u * (pieces[at + 4] + u * pieces[at + 5]));
    }
    if (this.#isWhole) value = Math.round(value);
    numbers[to] = Math.min(Math.max(value, this.low), this.high);
  }

  /** As checked settings hold it. A direction of zero is none, and the field's default stands in. */
  valueAt(values: readonly number[]): unknown {
    this.evaluate(values);
    const parts = Array.from(evaluated.subarray(0, this.width));
    if (this.field.nonZero && parts.every((part) => Math.abs(part) < 1e-15)) return this.field.default;
    return this.width > 1 ? parts : parts[0];
  }

  /** The least and the most that a number can be. @param ceiling - Stands in for the max of an open one. */
  extent(ceiling: number): number[] {
    const ends = this.#curve === undefined ? [this.param.low, this.param.max ?? ceiling] : extentOf(this.#curve);
    return ends.map((end) => Math.min(Math.max(end, this.low), this.high));
  }

  /** The end of its extent that is further from 0, of those that something bounds. */
  peak(ceiling: number): number {
    const [least, most] = this.extent(ceiling);
    return -least > Math.abs(most) && (this.#curve !== undefined || this.param.min !== undefined) ? least : most;
  }
}

/** No other list holds a term, and some are long. */
const LISTS_WITH_TERMS = ['modules', 'points', 'scale', 'rotation3d', 'angularVelocity3d'];

/** Checked settings with a value in place of each term. Whatever holds no term keeps its identity. */
export function substitute<T>(settings: T, valueFor: (term: Term) => unknown): T {
  if (settings instanceof Term) return valueFor(settings) as T;
  if (!isObject(settings)) return settings;
  let result = settings;
  for (const key of Object.keys(settings)) {
    const old = settings[key];
    const mayHoldTerms = Array.isArray(old) && LISTS_WITH_TERMS.includes(key);
    const items = mayHoldTerms ? old.map((each) => substitute(each, valueFor)) : undefined;
    const value = items?.some((each, i) => each !== (old as [])[i]) ? items : substitute(old, valueFor);
    if (value !== old) result = { ...result, [key]: value };
  }
  return result;
}

export function termsIn(settings: unknown): Term[] {
  const terms: Term[] = [];
  substitute(settings, (term) => terms.push(term));
  return terms;
}

export function isBound(setting: unknown): boolean {
  return isObject(setting) && termsIn(setting).length > 0;
}
