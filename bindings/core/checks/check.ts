// Checks JSON against fields, and fills in their defaults.
import { describe, expected, MotesError } from './errors.js';
import { choice, color, curve, type Field, type Fields, gradient, required } from './fields.js';
import { childPath, isObject, type JsonObject } from './json.js';
import { MAX_KEYS, MAX_MAGNITUDE, overLimit } from './limits.js';
import { suggest } from './nearest.js';

export interface Checker {
  /** Throws to stop at the first fault, or returns to hear of the others too. */
  report(fault: MotesError): void;
  /** Checks a `module` field, whose own fields depend on its type. */
  module?(input: unknown, path: string): unknown;
  /** Checks a `{ param }` in a bindable field. */
  binding?(field: Field, input: JsonObject, path: string): unknown;
}

export const FAIL_FAST: Checker = {
  report(fault) {
    throw fault;
  },
};

const HEX_COLOR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const SHARE: Field = { kind: 'number', default: 0, min: 0, max: 1 };
export const INTERPOLATION = choice('linear', ['linear', 'smooth', 'step'], 'How to get from one key to the next.');

/** After a fault that the checker lets pass, the result is not to be used. */
export function check(field: Field, input: unknown, path: string, checker: Checker): unknown {
  try {
    if (input !== undefined) return checkGiven(field, input, path, checker);
    if (field.required) throw new MotesError('missing-value', `missing; expected ${expectation(field)}.`, { path });
    return field.default === undefined ? undefined : checkGiven(field, field.default, path, checker);
  } catch (fault) {
    if (!(fault instanceof MotesError)) throw fault;
    checker.report(fault);
    return undefined;
  }
}

export function checkFields(fields: Fields, input: unknown, path: string, checker: Checker): JsonObject {
  if (!isObject(input)) throw expected('an object', input, path);
  const names = Object.keys(fields);
  for (const key of Object.keys(input)) {
    if (Object.hasOwn(fields, key)) continue;
    checker.report(
      new MotesError('unknown-key', `unknown key. ${suggest(key, names)}`, { path: childPath(path, key) }),
    );
  }
  const checked: JsonObject = {};
  for (const name of names) {
    checked[name] = check(
      fields[name],
      Object.hasOwn(input, name) ? input[name] : undefined,
      childPath(path, name),
      checker,
    );
  }
  return checked;
}

/** The fields of the object form that `input` is written in: a range, a curve's long form and so on. */
export function objectFormOf(field: Field, keys: readonly string[]): Fields | undefined {
  const has = (key: string) => keys.includes(key);
  if (field.kind === 'value' && !has('keys') && !has('interpolation')) {
    const side = required({ ...curve(0, ''), ...field, kind: 'curve' });
    return { min: side, max: side };
  }
  if (field.kind === 'startColor') {
    const side = required(color('', '', { bindable: field.bindable }));
    return has('min') || has('max') ? { min: side, max: side } : { gradient: required(gradient([], '')) };
  }
  if (field.kind === 'value' || field.kind === 'curve' || field.kind === 'gradient') {
    return {
      keys: required({ ...field, kind: field.kind === 'gradient' ? 'gradient' : 'curve' }),
      interpolation: INTERPOLATION,
    };
  }
  return field.fields;
}

/** The form of an `either` field that takes this JSON type. */
export function formOf(field: Field, input: unknown): Field | undefined {
  return field.forms?.find(({ kind }) => {
    if (typeof input === 'string') return kind === 'string' || kind === 'choice';
    if (typeof input === 'number') return kind === 'number' || kind === 'value';
    if (typeof input === 'boolean') return kind === 'boolean';
    return Array.isArray(input)
      ? kind === 'vector' || kind === 'list' || kind === 'value'
      : kind === 'value' || kind === 'object';
  });
}

function checkGiven(field: Field, input: unknown, path: string, checker: Checker): unknown {
  const { kind } = field;
  if (kind === 'json') return input;
  if (kind === 'module') return checker.module?.(input, path);
  if (kind === 'record' && isObject(input)) return checkRecord(field, input, path, checker);
  if (kind !== 'object' && isObject(input) && Object.hasOwn(input, 'param')) {
    if (field.bindable && checker.binding) return checker.binding(field.forms?.[0] ?? field, input, path);
    throw new MotesError('invalid-value', `this cannot be bound to a parameter. Give ${expectation(field)}.`, { path });
  }
  if (kind === 'either') {
    const form = formOf(field, input);
    if (form && (form.kind !== 'choice' || form.choices?.includes(input as string)))
      return checkGiven(form, input, path, checker);
  } else if (typeof input === 'number') {
    if (kind === 'number' || kind === 'curve' || kind === 'value') return checkNumber(field, input, path);
    if (field.uniform) return checkVector(field, [input, input, input], path);
  } else if (typeof input === 'string') {
    if (kind === 'string' || field.choices?.includes(input)) return input;
    if ((kind === 'color' || kind === 'startColor') && HEX_COLOR.test(input)) return input;
    if (field.choices)
      throw new MotesError('invalid-value', `unknown choice ${describe(input)}. ${suggest(input, field.choices)}`, {
        path,
      });
  } else if (typeof input === 'boolean') {
    if (kind === 'boolean') return input;
  } else if (Array.isArray(input)) {
    // The copy has no holes, which `map` would pass over.
    const checked = checkArray(field, [...input], path, checker);
    if (checked) return checked;
  } else if (isObject(input)) {
    const fields = objectFormOf(field, Object.keys(input));
    if (fields) return checkObject(field, fields, input, path, checker);
  }
  throw expected(expectation(field), input, path);
}

function checkRecord({ item, maxItems }: Field, input: JsonObject, path: string, checker: Checker): JsonObject {
  const entries = Object.entries(input);
  if (maxItems && entries.length > maxItems) throw overLimit(maxItems, 'entries', path);
  return Object.fromEntries(
    entries.map(([key, entry]) => [key, check(item as Field, entry, childPath(path, key), checker)]),
  );
}

function checkObject(field: Field, fields: Fields, input: JsonObject, path: string, checker: Checker): JsonObject {
  if (fields.keys && field.kind !== 'object' && input.keys !== undefined && !Array.isArray(input.keys)) {
    throw expected('a list of [t, value] keys', input.keys, childPath(path, 'keys'));
  }
  const checked = checkFields(fields, input, path, checker);
  const { min, max } = checked;
  if (field.kind === 'value' && typeof min === 'number' && typeof max === 'number' && min > max) {
    throw expected(`no more than max, which is ${max}`, min, childPath(path, 'min'));
  }
  return checked;
}

function checkArray(field: Field, input: unknown[], path: string, checker: Checker): unknown[] | undefined {
  switch (field.kind) {
    case 'vector':
      return input.length === 2 || input.length === 3 ? checkVector(field, input, path) : undefined;
    case 'color':
    case 'startColor':
      return input.length === 3 || input.length === 4
        ? input.map((part, i) => checkNumber(SHARE, part, childPath(path, i)))
        : undefined;
    case 'curve':
    case 'value':
      return checkKeys({ ...field, kind: 'number', bindable: false }, input, path, checker);
    case 'gradient':
      return checkKeys(color('', ''), input, path, checker);
    case 'list':
      if (field.minItems && (input.length < field.minItems || input.length > (field.maxItems as number)))
        return undefined;
      if (input.length > (field.maxItems ?? input.length)) throw overLimit(field.maxItems as number, 'entries', path);
      return input.map((entry, i) => check(field.item as Field, entry, childPath(path, i), checker));
    default:
      return undefined;
  }
}

function checkNumber(field: Field, input: unknown, path: string): number {
  const { min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE } = field;
  if (typeof input === 'number' && input >= min && input <= max && (!field.integer || Number.isInteger(input)))
    return input;
  if (typeof input === 'number' && Math.abs(input) > Math.max(MAX_MAGNITUDE, max) && Number.isFinite(input)) {
    throw new MotesError('limit', `${input} is over the limit of ±${Math.max(MAX_MAGNITUDE, max).toExponential()}.`, {
      path,
    });
  }
  throw expected(numberExpectation(field), input, path);
}

function checkVector(field: Field, input: unknown[], path: string): number[] {
  const parts = input.map((part, i) => checkNumber(field, part, childPath(path, i)));
  if (field.nonZero && parts.every((part) => Math.abs(part) < 1e-15)) {
    throw new MotesError('invalid-value', 'expected a direction, got a zero vector.', { path });
  }
  return [parts[0], parts[1], parts[2] ?? 0];
}

function checkKeys(valueField: Field, input: unknown[], path: string, checker: Checker): unknown[] {
  if (input.length === 0) throw expected('at least one [t, value] key', input, path);
  if (input.length > MAX_KEYS) throw overLimit(MAX_KEYS, 'keys in a curve', path);
  let previous = 0;
  return input.map((key, i) => {
    const keyPath = childPath(path, i);
    if (!Array.isArray(key) || key.length !== 2) throw expected('a [t, value] key', key, keyPath);
    const t = checkNumber(SHARE, key[0], childPath(keyPath, 0));
    if (t < previous) throw expected(`keys in order, so a t of at least ${previous}`, t, childPath(keyPath, 0));
    previous = t;
    return [t, checkGiven(valueField, key[1], childPath(keyPath, 1), checker)];
  });
}

function numberExpectation({ min, max, integer }: Field): string {
  const noun = integer ? 'a whole number' : 'a number';
  const hasMin = min !== undefined && min > -MAX_MAGNITUDE;
  if (max === undefined || max >= MAX_MAGNITUDE) return hasMin ? `${noun} of at least ${min}` : noun;
  return hasMin ? `${noun} from ${min} to ${max}` : `${noun} of at most ${max}`;
}

function expectation(field: Field): string {
  const colors = 'a colour such as "#ff8800" or [1, 0.5, 0]';
  const phrases: Partial<Record<Field['kind'], string>> = {
    number: numberExpectation(field),
    boolean: 'true or false',
    string: 'text',
    choice: field.choices?.map((word) => `"${word}"`).join(' or '),
    vector: '[x, y, z] or [x, y]',
    color: colors,
    startColor: `${colors}, { min, max } or { gradient }`,
    curve: 'a number or a curve such as [[0, 1], [1, 0]]',
    value: `a ${field.integer ? 'whole ' : ''}number, a curve or { min, max }`,
    gradient: 'a gradient such as [[0, "#fff"], [1, "#f000"]]',
    list: field.minItems ? `a list of ${field.minItems} to ${field.maxItems} entries` : 'a list',
    either: field.forms?.map(expectation).join(', or '),
  };
  return phrases[field.kind] ?? 'an object';
}
