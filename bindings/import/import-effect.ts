import { badArgument } from '../core/checks/arguments.js';
import type { ParseOptions } from '../index.js';
import { type ForeignFormat, type ForeignOptions, IMPORTERS } from './importers.js';
import { recognise } from './recognise.js';
import type { Imported } from './toolkit/result.js';
import { openOptions } from './toolkit/source.js';

/** What a file held: a Motes effect, or one of the formats that are converted. */
export type ImportFormat = 'motes' | ForeignFormat;

/** Options for {@link importEffect}. Each is used by the format that it belongs to. */
export interface ImportOptions extends ForeignOptions, ParseOptions {}

/** What {@link importEffect} returns. */
export interface ImportedFile extends Imported {
  /** What the file turned out to be. */
  readonly format: ImportFormat;
}

/**
 * Reads the text of a file in any format that Motes knows, and tells which by its contents.
 *
 * @throws {@link MotesError} when it is none of them, or has a value that makes no sense.
 */
export function importEffect(text: string, options?: ImportOptions): ImportedFile {
  if (typeof text !== 'string') throw badArgument("a file's text", text, 'text');
  const names = new Set(IMPORTERS.flatMap((importer) => Object.keys(importer.options)));
  openOptions(options, [...names, 'modules'], []);
  const { importer, read } = recognise(text, options ?? {});
  return { ...read(options ?? {}), format: importer?.format ?? 'motes' };
}
