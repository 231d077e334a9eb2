import { constants } from 'node:os';
import { suggest } from '../../core/checks/nearest.js';
import { MotesError } from '../../index.js';
import { COMMANDS } from '../commands/table.js';
import { isClosedPipe, messageOf } from '../files/errors.js';
import { packageVersion } from '../process/package-files.js';
import { type Command, EXIT, flagOf, usageError } from '../terminal/command.js';
import { print, printError } from '../terminal/report.js';
import { commandHelp, generalHelp } from './help.js';
import { parseCommandLine } from './parse.js';

/** How long an interrupted command, or the plugins of a finished one, have to put their files in order. */
const GRACE_MS = 3000;

/** Runs a command line, and sets the exit code. A failure is one message, with no stack trace. */
export async function main(args: string[]): Promise<void> {
  const signal = watchForInterrupts();
  // Each write hears of its own failure; without a listener, Node would also crash on it.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.on('uncaughtException', (error) => process.exit(fail(error)));
  try {
    const code = await dispatch(args, signal);
    process.exitCode ??= code;
    // A plugin's timer or socket would keep the process alive for ever.
    setTimeout(() => process.stderr.write('', () => process.exit()), GRACE_MS).unref();
  } catch (error) {
    if (!signal.aborted) process.exit(fail(error, args[0]));
    printError(error instanceof MotesError && error.code === 'interrupted' ? error.message : 'interrupted.');
    process.exit();
  }
}

async function dispatch([name, ...args]: string[], signal: AbortSignal): Promise<number> {
  if (name === undefined) {
    process.stderr.write(generalHelp());
    return EXIT.usage;
  }
  if (name === 'help' && args.length > 0) return dispatch([args[0], '--help'], signal);
  if (name === 'help' || name === '--help' || name === '-h') return show(generalHelp());
  if (name === '--version' || name === '-v' || name === '-V') return show(`${packageVersion()}\n`);
  if (!Object.hasOwn(COMMANDS, name))
    throw usageError(`unknown command "${name}". ${suggest(name, Object.keys(COMMANDS))}`);

  const { command } = await COMMANDS[name].load();
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (flags.includes('--help') || flags.includes('-h')) return show(commandHelp(name, command));
  if (flags.includes('--version')) return show(`${packageVersion()}\n`);
  try {
    return await command.run({ ...parseCommandLine(command, args), signal });
  } catch (error) {
    throw inTermsOf(command, error);
  }
}

async function show(text: string): Promise<number> {
  await print(text);
  return EXIT.success;
}

/** The functions behind a command name a bad option as they know it: `seconds`, not `--seconds`. */
function inTermsOf(command: Command, error: unknown): unknown {
  const isOption =
    error instanceof MotesError && error.code === 'invalid-argument' && Object.hasOwn(command.options, error.path);
  return isOption ? usageError(error.reason, flagOf(error.path)) : error;
}

function fail(error: unknown, name = ''): number {
  if (isClosedPipe(error)) return EXIT.success;
  if (process.env.MOTES_DEBUG) console.error(error);
  if (!(error instanceof MotesError && error.code === 'invalid-argument')) {
    printError(messageOf(error));
    return EXIT.failure;
  }
  printError(`${error.message}\nSee "motes ${Object.hasOwn(COMMANDS, name) ? `${name} ` : ''}--help".`);
  return EXIT.usage;
}

function watchForInterrupts(): AbortSignal {
  const controller = new AbortController();
  const leave = () => {
    printError('interrupted.');
    process.exit();
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      // Under npm, one Ctrl-C arrives twice: from the terminal, and passed on.
      if (controller.signal.aborted) return;
      process.exitCode = 128 + constants.signals[name];
      setTimeout(leave, GRACE_MS).unref();
      controller.abort();
    });
  }
  return controller.signal;
}
