import { setImmediate as nextTurn } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import { isMainThread } from 'node:worker_threads';
import { MotesError } from '../../index.js';

/** The longest that work goes on before signals and timers get a turn. */
const TURN_MS = 30;

let lastTurn = 0;

export function interruption(advice = ''): MotesError {
  return new MotesError('interrupted', `interrupted. ${advice}`.trim());
}

/** For long loops: lets Ctrl-C be heard, and throws once it has been. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  if (performance.now() - lastTurn > TURN_MS) {
    await nextTurn();
    lastTurn = performance.now();
  }
  if (signal?.aborted) throw interruption();
}

let cell: { readonly context: object; readonly script: Script } | undefined;

/** For long work that cannot pause: Ctrl-C breaks into it, and is then raised again for whoever listens. */
export function breakable<Result>(work: () => Result): Result {
  if (!isMainThread) return work();
  try {
    cell ??= { context: createContext(), script: new Script('work()') };
    return cell.script.runInContext(Object.assign(cell.context, { work }), { breakOnSigint: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
    if (!process.emit('SIGINT', 'SIGINT')) process.kill(process.pid, 'SIGINT');
    throw interruption();
  } finally {
    Object.assign(cell?.context ?? {}, { work: undefined });
  }
}
