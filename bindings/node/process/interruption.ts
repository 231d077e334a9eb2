import { setImmediate as nextTurn } from 'node:timers/promises';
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
