import { parseArgs } from 'node:util';
import { suggest } from '../../core/checks/nearest.js';
import { type Command, flagOf, type Invocation, usageError } from '../terminal/command.js';

/** Node's parser only splits the line: its strict mode refuses negative values, and suggests nothing for a typo. */
export function parseCommandLine(command: Command, args: string[]): Omit<Invocation, 'signal'> {
  const known = new Map(
    Object.entries(command.options).map(([name, option]) => [flagOf(name), { name, option, typed: [] as string[] }]),
  );
  const { tokens, positionals: operands } = parseArgs({
    args,
    strict: false,
    tokens: true,
    options: Object.fromEntries(
      [...known].map(([flag, { option }]) => [
        flag.slice(2),
        { type: option.value ? 'string' : 'boolean', ...(option.short && { short: option.short }) } as const,
      ]),
    ),
  });

  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = `--${token.name}`;
    const entry = known.get(flag);
    if (!entry) throw usageError(`unknown option ${token.rawName}. ${suggest(token.rawName, [...known.keys()])}`);
    const { value } = entry.option;
    const tookNextOption = !token.inlineValue && /^-[-a-z]/i.test(token.value ?? '');
    if (value && (!token.value || tookNextOption)) throw usageError(`expected ${value} after it.`, flag);
    if (!value && token.value !== undefined) throw usageError('takes no value.', flag);
    entry.typed.push(token.value ?? '');
  }

  const { name, min, max } = command.operands;
  if (operands.length < min) throw usageError(`expected ${name}.`);
  if (operands.length > max) throw usageError(`unexpected argument "${operands[max]}".`);
  const options = Object.fromEntries(
    [...known].map(([flag, { name, option, typed }]) => [name, option.read(typed, flag)]),
  );
  return { operands, options };
}
