// Unity names every other file by the GUID in its .meta file.
import { isObject } from '../../core/checks/json.js';
import { MotesError } from '../../index.js';
import { decodeText } from '../../text/decode.js';
import type { Source } from '../toolkit/source.js';
import type { Reference } from './documents.js';

export interface Asset {
  readonly path: string;
  /** Its text or bytes or, for an image, its URL. */
  readonly contents: string | Uint8Array;
  /** The text of its .meta file. */
  readonly meta: string;
}

export type Assets = ReadonlyMap<string, Asset>;

export const textOf = (contents: string | Uint8Array) =>
  typeof contents === 'string' ? contents : decodeText(contents);

/** One of the settings in a .meta file, all of which have names of their own. */
export function settingIn(meta: string, name: string): string | undefined {
  return new RegExp(`(?:^|[\\s\\uFEFF])${name}: *(\\S+)`).exec(meta)?.[1];
}

export function readAssets(files: Source): Assets {
  if (files.isGiven && !isObject(files.value)) files.refuse('an object of paths and contents');
  const contentsOf = (path: string) => {
    const { value } = files.get(path);
    return typeof value === 'string' || value instanceof Uint8Array ? value : files.get(path).refuse('text or bytes');
  };
  const paths = new Set(Object.keys(files.value ?? {}));
  const assets = new Map<string, Asset>();
  for (const path of paths) {
    if (!paths.has(`${path}.meta`)) continue;
    const meta = textOf(contentsOf(`${path}.meta`));
    assets.set(settingIn(meta, 'guid') ?? '', { path, contents: contentsOf(path), meta });
  }
  return assets;
}

/** It comes with Unity, and is known by its `fileID` alone. */
export function isBuiltIn({ guid = '' }: Reference): boolean {
  return /^0{16}[def]0{15}$/.test(guid);
}

export function notFound(what: string, { guid, fileID }: Reference): string {
  return `no ${what} with ${guid ? `the GUID ${guid} was found with its .meta file` : `the id ${fileID} was found`}`;
}

/** A fault in another file costs only what that file would have given. */
export function attempt<Result>(read: () => Result, onFault: (reason: string) => void): Result | undefined {
  try {
    return read();
  } catch (fault) {
    if (!(fault instanceof MotesError) || fault.code === 'limit') throw fault;
    onFault(fault.message);
    return undefined;
  }
}
