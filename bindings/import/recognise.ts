// Tells a file's format from its contents.
import { checkEffect, MotesError, type ParseOptions } from '../index.js';
import { type ForeignFormat, IMPORTERS } from './importers.js';
import type { Companion, Importer } from './toolkit/importer.js';
import { isCutShort, readJson } from './toolkit/json.js';
import type { Imported } from './toolkit/result.js';
import { Source } from './toolkit/source.js';

export interface Recognised {
  /** Undefined for a Motes effect. */
  readonly importer?: Importer<ForeignFormat>;
  /** Hands the importer those options that are its own. */
  read(options?: object): Imported;
}

/** @throws {@link MotesError} when it is in no known format, or is a Motes effect with a fault. */
export function recognise(text: string, { modules }: ParseOptions = {}): Recognised {
  const body = text.replace(/^\uFEFF+/, '');
  for (const importer of IMPORTERS) {
    if (importer.syntax === 'text' && importer.recognises(body))
      return { importer, read: (options) => importer.read(body, ownOptions(importer, options)) };
  }

  const { effect, errors, warnings } = checkEffect(body, { modules });
  if (effect) return { read: () => ({ effect, warnings }) };
  // A fault with no path is in the JSON itself, whoever wrote it.
  if (errors[0].path === '' && errors[0].code === 'syntax') throw explained(errors[0], body);
  if (errors[0].path === '' && errors[0].code === 'limit') throw errors[0];
  const json = new Source(readJson(body));
  if (json.has('emitters')) throw errors[0];
  for (const importer of IMPORTERS) {
    if (importer.syntax === 'json' && importer.recognises(json))
      return { importer, read: (options) => importer.read(json.value as object, ownOptions(importer, options)) };
  }
  const known = ['an effect (with "emitters")', ...IMPORTERS.map(({ title, sign }) => `${title} (${sign})`)];
  throw new MotesError('invalid-value', `not a format that Motes reads. Expected ${anyOf(known)}.`);
}

/** Names the cause of a fault in JSON, where that is more than a slip of the hand. */
function explained(fault: MotesError, text: string): MotesError {
  const { line, column } = fault;
  if (text.includes('\0'))
    return new MotesError('syntax', 'this is a binary or compressed file, and Motes imports only text.', {
      cause: fault,
    });
  if (!isCutShort(text)) return fault;
  return new MotesError('syntax', `${fault.reason} It ends with a bracket still open, so it may be cut short.`, {
    line,
    column,
  });
}

/** The options that an importer makes of the files that it has a use for. */
export async function companionOptions(
  { companions }: Importer,
  files: readonly Companion[],
  text: string,
): Promise<object> {
  const useful = files.filter(({ path }) => companions?.names.test(path));
  return companions && useful.length > 0 ? companions.toOptions(useful, text) : {};
}

/** For the editor, where an importer's options can be given only as companion files. */
export function describeWarnings({ options }: Importer, warnings: readonly MotesError[]): string[] {
  const remedies = new Map(
    Object.entries(options).map(([name, option]) => [`options.${name}`, option?.withoutCompanion]),
  );
  return warnings.map(({ path, message }) => remedies.get(path) ?? message);
}

/** "a, b, or c" */
export function anyOf(choices: readonly string[]): string {
  return new Intl.ListFormat('en-US', { type: 'disjunction' }).format(choices);
}

function ownOptions(importer: Importer, options: object = {}): Record<string, unknown> {
  return Object.fromEntries(Object.keys(importer.options).map((name) => [name, Reflect.get(options, name)]));
}
