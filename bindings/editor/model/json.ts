// Plain JSON that is never changed in place, so that undo and comparison can share whatever an edit left alone.
import { childPath, isObject } from '../../core/checks/json.js';

export type JsonObject = Readonly<Record<string, unknown>>;
export type Path = readonly (string | number)[];

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function getIn(root: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) =>
      value && typeof value === 'object' && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined,
    root,
  );
}

/** A copy with one value replaced. `undefined` removes it. */
export function setIn(root: unknown, path: Path, value: unknown): unknown {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  const child = setIn(getIn(root, [key]), rest, value);
  if (typeof key === 'number') {
    const list = Array.isArray(root) ? [...root] : [];
    list.splice(key, 1, ...(child === undefined ? [] : [child]));
    return list;
  }
  const entries = Object.entries({ ...(isObject(root) ? root : {}), [key]: child });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

export function moved<T>(list: readonly T[], from: number, to: number): T[] {
  const result = [...list];
  result.splice(to, 0, ...result.splice(from, 1));
  return result;
}

/** As a `MotesError` spells it. */
export function pathText(path: Path): string {
  return path.reduce<string>(childPath, '');
}

export function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
}
