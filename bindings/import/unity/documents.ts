// Unity's text files: one YAML document for each object, under a header that YAML's own rules do not allow.
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml';
import { isObject } from '../../core/checks/json.js';
import { MotesError } from '../../index.js';

export type Fields = Record<string, unknown>;

export interface UnityDocument {
  /** Too long for a number. */
  readonly id: string;
  /** Its class, such as `Transform`. */
  readonly type: string;
  /** It only stands for an object of a prefab. */
  readonly isStripped: boolean;
  readonly text: string;
  /** Of its header, from 1. */
  readonly line: number;
}

/** An object of the same file or, with a GUID, of another. */
export interface Reference {
  readonly fileID: string;
  readonly guid?: string;
}

const HEADER = /^--- !u!\d+ &(-?\d+)( stripped)?[ \t]*(?:\n|$)/gm;

/** Both start with the version of the editor that wrote them, after a few numbers or a signature. */
const BINARY = /^(\0\0.{0,62}\0\d{1,4}\.\d+\.\d+[abfpx]\d|Unity(FS|Web|Raw)\0)/s;

export function isUnityFile(text: string): boolean {
  return /^(\s*(%YAML|#).*[\r\n])*\s*(%TAG !u!|--- !u!)/.test(text.slice(0, 500)) || BINARY.test(text);
}

export function readDocuments(file: string): UnityDocument[] {
  if (BINARY.test(file)) {
    const remedy = 'In Project Settings, under Editor, set Asset Serialization to Force Text, and save it again.';
    throw new MotesError('syntax', `this is a binary Unity file. ${remedy}`);
  }
  const text = file.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  const headers = [...text.matchAll(HEADER)];
  let [line, counted] = [1, 0];
  return headers.map(({ 0: header, 1: id, 2: stripped, index }, i) => {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    const body = text.slice(index + header.length, headers[i + 1]?.index);
    return { id, type: /^\s*(\w+):/.exec(body)?.[1] ?? '', isStripped: Boolean(stripped), text: body, line };
  });
}

/** Every scalar stays text, as an id or a GUID would not survive being a number. */
export function fieldsOf({ text, type, line }: UnityDocument): Fields {
  const yaml = text
    // Unity leaves the quote that closes several lines in the first column.
    .replace(/^'$/gm, `${' '.repeat(40)}'`)
    // Before 5.4, it wrote a list of pairs as one key, repeated.
    .replace(/^( +) {2}data:$/gm, '$1- data:');
  try {
    const fields = (load(yaml, { schema: FAILSAFE_SCHEMA, json: true, maxAliases: 0 }) as Fields)[type];
    return isObject(fields) ? fields : {};
  } catch (cause) {
    if (!(cause instanceof YAMLException)) throw cause;
    const place = { line: line + 1 + (cause.mark?.line ?? 0), column: 1 + (cause.mark?.column ?? 0), cause };
    throw new MotesError('syntax', `not valid YAML, so it may be damaged or cut short: ${cause.reason}.`, place);
  }
}

/** Undefined for a reference to nothing. */
export function referenceIn(value: unknown): Reference | undefined {
  return isObject(value) && typeof value.fileID === 'string' && value.fileID !== '0' ? (value as never) : undefined;
}

export function listIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}
