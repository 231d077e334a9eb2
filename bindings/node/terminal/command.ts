import { MotesError } from '../../index.js';

/** One `--option`. Without `value`, it is a switch. */
export interface Option<Value = unknown> {
  readonly help: string;
  /** What the help calls its value, such as `FILE`. */
  readonly value?: string;
  readonly short?: string;
  /** Turns what was typed, once or several times, into the value. */
  read(typed: readonly string[], flag: string): Value;
}

/** Options by name. `someName` is typed as `--some-name`. */
export type Options = Readonly<Record<string, Option>>;

export interface Invocation<O extends Options = Options> {
  readonly operands: readonly string[];
  readonly options: { readonly [Name in keyof O]: ReturnType<O[Name]['read']> };
  /** Aborted by Ctrl-C. The process ends soon after, whether or not the command takes notice. */
  readonly signal: AbortSignal;
}

export interface Command<O extends Options = Options> {
  /** What follows the command's name in its usage line. */
  readonly usage: string;
  readonly description: string;
  /** What an operand is, for messages, and how many there may be. */
  readonly operands: { readonly name: string; readonly min: number; readonly max: number };
  readonly options: O;
  readonly examples: readonly string[];
  /** Resolves to the exit code. */
  run(invocation: Invocation<O>): Promise<number>;
}

export function defineCommand<O extends Options>(command: Command<O>): Command {
  return command;
}

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** The command line itself is at fault. Any `invalid-argument` error ends a command with the usage code. */
export function usageError(reason: string, flag?: string): MotesError {
  return new MotesError('invalid-argument', reason, { path: flag });
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
