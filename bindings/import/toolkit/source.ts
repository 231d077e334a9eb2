import { unknownOption } from '../../core/checks/arguments.js';
import { describe } from '../../core/checks/errors.js';
import { childPath, isObject } from '../../core/checks/json.js';
import { DECIMAL, fold } from '../../core/checks/spelling.js';
import { MotesError } from '../../index.js';
import { clamp } from './numbers.js';

/** Far beyond any real setting, and small enough that products of two still fit an effect. */
const LARGEST = 1e7;

/** How programs print the floats that are no number. */
const NOT_FINITE = /^[+-]?(inf(inity)?|nan(\(\w+\))?)$/i;

/**
 * A value from another tool's file, and its path there. It notes what has been read, so that whatever
 * an importer does not ask for becomes a warning. Keys match in any letter case, and numbers may be quoted.
 */
export class Source {
  readonly value: unknown;
  readonly path: string;
  readonly warnings: MotesError[];
  readonly clamps: boolean;
  #children: Map<string, Source> | undefined;
  #isSettled = false;
  readonly #isNull: boolean;

  /** @param clamps - For a file that a program wrote: a number that is null or out of range gets a warning, rather than an error. */
  constructor(value: unknown, path = '', warnings: MotesError[] = [], clamps = false) {
    this.clamps = clamps;
    this.value = value ?? undefined;
    this.#isNull = clamps && value === null;
    this.path = path;
    this.warnings = warnings;
  }

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  has(name: string): boolean {
    return isObject(this.value) && (this.value[this.#keyFor(name)] ?? undefined) !== undefined;
  }

  /** A missing object has every key, each of them missing. */
  get(name: string): Source {
    if (this.isGiven && !isObject(this.value)) this.refuse('an object');
    const key = this.#keyFor(name);
    return this.#child(key, childPath(this.path, key));
  }

  items(least = 0): Source[] {
    if (!Array.isArray(this.value) || this.value.length < least)
      this.refuse(least > 0 ? `a list of at least ${least}` : 'a list');
    return Array.from(this.value, (_, index) => this.#child(String(index), `${this.path}[${index}]`));
  }

  /** A missing list has no items. */
  optionalItems(): Source[] {
    return this.isGiven ? this.items() : [];
  }

  /** Without a fallback, the value is required. */
  number(fallback?: number, min = -LARGEST, max = LARGEST): number {
    const { value = fallback } = this;
    if (fallback !== undefined) this.#reportNull(fallback);
    const text = typeof value === 'string' ? value.trim().replace(/^−/, '-') : '';
    const number = DECIMAL.test(text) ? Number(text) : value;
    if (typeof number === 'number' && number >= min && number <= max) return number + 0;
    if (this.clamps && (typeof number === 'number' || NOT_FINITE.test(text))) {
      const wild = typeof number === 'number' ? number : Number(text.replace(/inf.*/i, 'Infinity'));
      const nearest = clamp(Number.isNaN(wild) ? (fallback ?? 0) : wild, min, max);
      this.approximate(`${value} is out of range, and is taken as ${nearest}.`);
      return nearest;
    }
    if (/\d,\d/.test(text)) this.refuse('a number with a decimal point and no comma');
    return this.refuse(typeof number === 'number' ? `a number from ${min} to ${max}` : 'a number');
  }

  /** A list with at least as many numbers as the fallback, of which the rest are not read. */
  numbers(fallback: readonly number[]): number[] {
    const items = this.isGiven ? this.items(fallback.length) : undefined;
    this.#reportNull(fallback.join(', '));
    this.settle();
    return fallback.map((number, i) => items?.[i].number(this.clamps ? number : undefined) ?? number);
  }

  boolean(fallback: boolean): boolean {
    const { value = fallback } = this;
    const word = typeof value === 'object' ? '' : fold(String(value));
    if (word === 'true' || word === '1') return true;
    return word === 'false' || word === '0' ? false : this.refuse('true or false');
  }

  text(fallback?: string): string {
    const { value = fallback } = this;
    return typeof value === 'string' ? value.trim() : this.refuse('text');
  }

  /** Undefined when the text is none of the names. */
  oneOf<Name extends string>(names: readonly Name[], fallback?: Name): Name | undefined {
    const word = fold(this.text(fallback));
    return names.find((name) => fold(name) === word);
  }

  refuse(what: string): never {
    const code = this.path.startsWith('options') ? 'invalid-argument' : 'invalid-value';
    throw new MotesError(
      this.isGiven ? code : 'missing-value',
      `expected ${what}, got ${this.isGiven ? describe(this.value) : 'nothing'}.`,
      {
        path: this.path,
      },
    );
  }

  /** Warns that this has been left out, with all that is in it. */
  drop(reason: string): void {
    this.warnings.push(new MotesError('not-imported', reason, { path: this.path }));
    this.settle();
  }

  approximate(reason: string): void {
    this.warnings.push(new MotesError('approximated', reason, { path: this.path }));
  }

  /** Nothing in this needs a warning, read or not. */
  settle(): void {
    this.#isSettled = true;
  }

  /** The keys that nobody has asked for, in the objects that were opened. */
  *unread(): Generator<Source> {
    if (this.#isSettled || !this.#children || !this.isGiven) return;
    for (const [key, value] of Object.entries(this.value as object)) {
      const child = this.#children.get(key);
      if (child) yield* child.unread();
      else if (value !== undefined && value !== null) yield new Source(value, childPath(this.path, key), this.warnings);
    }
  }

  #reportNull(fallback: number | string): void {
    if (this.#isNull)
      this.approximate(`it is null, which is how JSON saves NaN and Infinity, and is taken as ${fallback}.`);
  }

  #keyFor(name: string): string {
    if (!isObject(this.value) || name in this.value) return name;
    return Object.keys(this.value).find((key) => fold(key) === fold(name)) ?? name;
  }

  #child(key: string, path: string): Source {
    this.#children ??= new Map();
    const value = (this.value as Record<string, unknown> | undefined)?.[key];
    const child = this.#children.get(key) ?? new Source(value, path, this.warnings, this.clamps);
    this.#children.set(key, child);
    return child;
  }
}

/** A caller's options, where a key that is not one of `names` is a mistake. */
export function openOptions(options: unknown, names: readonly string[], warnings: MotesError[]): Source {
  const source = new Source(options, 'options', warnings);
  for (const name of names) source.get(name);
  for (const { path } of source.unread()) throw unknownOption(path.slice('options.'.length), names);
  return source;
}
