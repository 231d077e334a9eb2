import { expected } from './errors.js';
import { MAX_JSON_BYTES, MAX_JSON_DEPTH, overLimit } from './limits.js';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  return path ? `${path}.${key}` : key;
}

/** Sets a key as `JSON.parse` would, so that `__proto__` is data like any other. */
export function setOwn(target: JsonObject, key: string, value: unknown): void {
  if (key === '__proto__')
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  else target[key] = value;
}

/** For a copy that will be part of a larger whole: how deep in that it lies, and the bytes so far, which it adds to. */
export interface Tally {
  readonly depth: number;
  bytes: number;
}

/** A deep copy that refuses whatever JSON cannot hold. Typed arrays become lists, and undefined keys are left out. */
export function copyJson<T>(source: T, rootPath = '', tally: Tally = { depth: 0, bytes: 0 }): T {
  const trail: (string | number)[] = [];
  const path = () => trail.reduce<string>(childPath, rootPath);

  function child(key: string | number, value: unknown): unknown {
    trail.push(key);
    const result = copy(value);
    trail.pop();
    return result;
  }

  function copy(value: unknown): unknown {
    // No more than its text would take, so that any file within the limit passes.
    tally.bytes += typeof value === 'string' ? value.length + 2 : 2;
    if (tally.bytes > MAX_JSON_BYTES) throw overLimit(16, 'MiB of JSON', rootPath);
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    // JSON has no negative zero, and a saved effect must play as the original does.
    if (Number.isFinite(value)) return (value as number) + 0;
    if (typeof value !== 'object')
      throw expected(typeof value === 'number' ? 'a finite number' : 'plain JSON', value, path());
    if (tally.depth + trail.length >= MAX_JSON_DEPTH) throw overLimit(MAX_JSON_DEPTH, 'levels of JSON', path());
    if (isList(value)) {
      const entries = [];
      for (let i = 0; i < value.length; i++) entries.push(child(i, value[i]));
      return entries;
    }
    if (!isPlain(value)) throw expected('plain JSON, not an instance of a class', value, path());
    const result: JsonObject = {};
    for (const key of Object.keys(value)) {
      const entry = (value as JsonObject)[key];
      tally.bytes += key.length;
      if (entry !== undefined) setOwn(result, key, child(key, entry));
    }
    return result;
  }

  return copy(source) as T;
}

/** Whether `copyJson(candidate)` would give `copy` again, keys in the same order. */
export function isSameJson(copy: unknown, candidate: unknown): boolean {
  if (copy === candidate) return true;
  if (typeof copy !== 'object' || copy === null || typeof candidate !== 'object' || candidate === null)
    return copy === candidate;
  if (Array.isArray(copy)) {
    if (!isList(candidate) || copy.length !== candidate.length) return false;
    for (let i = 0; i < copy.length; i++) if (!isSameJson(copy[i], candidate[i])) return false;
    return true;
  }
  if (!isPlain(candidate)) return false;
  const keys = Object.keys(copy);
  let matched = 0;
  // A plain object inherits no enumerable key, and this loop makes no list of them.
  for (const key in candidate) {
    const entry = (candidate as JsonObject)[key];
    if (entry !== undefined && (keys[matched++] !== key || !isSameJson((copy as JsonObject)[key], entry))) return false;
  }
  return matched === keys.length;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    for (const entry of Object.values(value)) if (typeof entry === 'object') deepFreeze(entry);
    Object.freeze(value);
  }
  return value;
}

export function isList(value: object): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** By the shape of the prototype chain, so that objects from another frame or context pass too. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}
