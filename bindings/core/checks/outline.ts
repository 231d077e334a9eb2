// JSON laid out to be compared many times. Its nodes all have one shape, so a comparison looks up no key in it.
import { isList, isPlain, type JsonObject } from './json.js';

export interface Outline {
  /** Undefined for a list. */
  readonly keys: readonly string[] | undefined;
  /** Each is a primitive, or another outline. */
  readonly entries: readonly unknown[];
}

/** @param json - From `copyJson`. It must never change. */
export function outlineOf(json: object): Outline {
  const keys = Array.isArray(json) ? undefined : Object.keys(json);
  const entries: unknown[] = keys ? Object.values(json) : (json as unknown[]);
  // A mesh's long lists of numbers are not copied.
  if (!entries.some(isNested)) return { keys, entries };
  return { keys, entries: entries.map((entry) => (isNested(entry) ? outlineOf(entry) : entry)) };
}

/** As `isSameJson`, for the JSON that was outlined. */
export function fitsOutline({ keys, entries }: Outline, candidate: unknown): boolean {
  if (!isNested(candidate)) return false;
  if (keys === undefined) {
    if (!isList(candidate) || entries.length !== candidate.length) return false;
    for (let i = 0; i < entries.length; i++) if (!fitsEntry(entries[i], candidate[i])) return false;
    return true;
  }
  if (!isPlain(candidate)) return false;
  let matched = 0;
  for (const key in candidate) {
    const entry = (candidate as JsonObject)[key];
    if (entry !== undefined && (keys[matched] !== key || !fitsEntry(entries[matched++], entry))) return false;
  }
  return matched === keys.length;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function fitsEntry(entry: unknown, candidate: unknown): boolean {
  return isNested(entry) ? fitsOutline(entry as Outline, candidate) : entry === candidate;
}
