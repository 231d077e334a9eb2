// The kinds of option. Values stay text until one of these reads them, so a file called 007 keeps its name.
import { readNumber } from '../../text/numbers.js';
import { type Option, usageError } from './command.js';

export function flag(help: string, short?: string): Option<boolean> {
  return { help, short, read: (typed) => typed.length > 0 };
}

/** An option that takes one value, which `parse` reads. */
export function parsed<Value>(
  value: string,
  help: string,
  parse: (text: string, flag: string) => Value,
): Option<Value | undefined> {
  return {
    value,
    help,
    read(typed, flag) {
      if (typed.length > 1) throw usageError('given more than once.', flag);
      return typed.length === 0 ? undefined : parse(typed[0], flag);
    },
  };
}

export function text(value: string, help: string): Option<string | undefined> {
  return parsed(value, help, (typed) => typed);
}

/** An option that may be repeated. */
export function texts(value: string, help: string): Option<readonly string[]> {
  return { value, help, read: (typed) => typed };
}

/** Names with commas between them, in an option that may be repeated. */
export function words(value: string, help: string): Option<string[] | undefined> {
  return { value, help, read: (typed) => (typed.length > 0 ? (typed.join().match(/[^,\s]+/g) ?? []) : undefined) };
}

export function number(value: string, help: string): Option<number | undefined> {
  return parsed(value, help, (typed, flag) => {
    const result = readNumber(typed);
    if (result === undefined) throw usageError(`expected a number such as 2, 0.5 or 1/60, got "${typed}".`, flag);
    return result;
  });
}

/** Numbers with commas between them. */
export function numbers(value: string, help: string, lengths: readonly number[]): Option<number[] | undefined> {
  return parsed(value, help, (typed, flag) => {
    const parts = typed
      .replace(/^\s*\[(.*)\]\s*$/, '$1')
      .split(',')
      .map(readNumber);
    if (!lengths.includes(parts.length) || parts.includes(undefined))
      throw usageError(`expected ${value}, got "${typed}".`, flag);
    return parts as number[];
  });
}

/** One number or, repeated, `NAME=NUMBER` for each of several names. */
export function numbersByName(value: string, help: string): Option<number | Record<string, number> | undefined> {
  const one = number(value, help);
  return {
    ...one,
    read(typed, flag) {
      if (!typed.some((text) => text.includes('='))) return one.read(typed, flag);
      const entries = typed.map((text) => {
        const at = text.lastIndexOf('=');
        if (at < 1) throw usageError(`expected one number, or a name and "=" before each, got "${text}".`, flag);
        return [text.slice(0, at), one.read([text.slice(at + 1)], flag)];
      });
      return Object.fromEntries(entries);
    },
  };
}

export function required<Value>(option: Option<Value | undefined>): Option<Value> {
  return {
    ...option,
    read(typed, flag) {
      if (typed.length === 0) throw usageError(`${flag} ${option.value} is required.`);
      return option.read(typed, flag) as Value;
    },
  };
}

/** A file to write. Opening /dev/stdout by name would replace the file that the shell is appending to. */
export function outputFile(help: string): Option<string | undefined> {
  return parsed('FILE', help, (file) => (file === '/dev/stdout' ? '-' : file));
}

/** `--out`, the same in every command. */
export function out(help: string): Option<string> {
  return required({ ...outputFile(help), short: 'o' });
}

export const plugin = texts(
  'FILE',
  'Load plugin modules and collision providers from a JavaScript or TypeScript file. May be repeated.',
);
export const until = text('finished', 'End once nothing is alive or to come, with --seconds as the limit.');
export const json = flag('Print the summary as JSON.');
export const quiet = flag('Print no progress and no summary.', 'q');
