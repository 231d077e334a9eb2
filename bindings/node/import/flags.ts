// The command's flags for the importers' options.
import { IMPORTERS } from '../../import/importers.js';
import type { ImporterOption } from '../../import/toolkit/importer.js';
import type { Option } from '../terminal/command.js';
import * as option from '../terminal/options.js';

export interface ImportFlag {
  /** The option's name for an importer, and for the command. */
  readonly name: string;
  readonly flag: string;
  readonly kind: ImporterOption['kind'];
  /** Reads as undefined when it is not given. */
  readonly option: Option;
}

const KINDS: Readonly<Record<ImporterOption['kind'], (value: string, help: string) => Option>> = {
  flag: (_, help) => ({ help, read: (typed) => typed.length > 0 || undefined }),
  number: option.number,
  vector: (value, help) => option.numbers(value, help, [3]),
  table: option.numbersByName,
  names: (value, help) => ({ value, help, read: (typed) => (typed.length > 0 ? typed : undefined) }),
};

const described = new Map(
  IMPORTERS.flatMap(({ options }) => Object.entries(options)).filter(
    (entry): entry is [string, ImporterOption] => entry[1] !== null,
  ),
);

export const IMPORT_FLAGS: readonly ImportFlag[] = [...described].map(([name, { kind, value, help, flag = name }]) => {
  const tools = new Set(IMPORTERS.filter(({ options }) => name in options).map(({ tool }) => tool));
  return { name, flag, kind, option: KINDS[kind](value, `${[...tools].join(', ')}: ${help}`) };
});
