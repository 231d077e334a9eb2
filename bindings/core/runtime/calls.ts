// Keeps user code (hooks, providers, listeners) from ever seeing or leaving a half-finished step.
import { describe, MotesError } from '../checks/errors.js';
import { overLimit } from '../checks/limits.js';

export interface Action {
  run(): void;
}

/** Actions that queue further actions without end are cut off here. */
const MOST_ACTIONS = 1_000_000;

/** Far short of the end of the stack, which could come in the middle of a change. */
const DEEPEST = 100;

export class Calls {
  /** Particles are being changed, so anything that user code asks for must wait. */
  simulating = false;
  /** Told when an outermost call ends, so that a frame loop that has stopped can start again. */
  readonly watchers: (() => void)[] = [];
  /** Public calls under way, counting those made from user code. */
  #depth = 0;
  #failure: MotesError | undefined;
  /** Never shrunk, so that a steady frame allocates nothing. */
  readonly #queue: (Action | undefined)[] = [];
  #head = 0;
  #tail = 0;
  readonly #warnings: MotesError[] = [];
  readonly #onWarning: (warning: MotesError) => void;

  constructor(onWarning: (warning: MotesError) => void) {
    this.#onWarning = onWarning;
  }

  /** Something that a hook asked for has yet to be done. */
  get hasBacklog(): boolean {
    return this.#head < this.#tail;
  }

  /** The call under way is the outermost, and is going to throw. */
  get isFailing(): boolean {
    return this.#depth === 1 && this.#failure !== undefined;
  }

  enter(): void {
    this.#depth++;
  }

  /** The outermost call reports the warnings, and throws the first failure. */
  leave(): void {
    if (this.#depth === 1) {
      while (this.#warnings.length > 0) this.#report(this.#warnings.shift() as MotesError);
      for (let i = 0; i < this.watchers.length; i++) this.watchers[i]();
    }
    const failure = this.#failure;
    if (--this.#depth > 0 || !failure) return;
    this.#failure = undefined;
    throw failure;
  }

  /** Runs a change at once or, from a hook or provider, when the step's simulation is over. */
  act(change: () => void): void {
    if (this.simulating) this.defer({ run: change });
    else this.now(change);
  }

  now<Result>(call: () => Result): Result {
    this.enter();
    try {
      return call();
    } finally {
      this.leave();
    }
  }

  defer(action: Action): void {
    this.#queue[this.#tail++] = action;
  }

  /** Ends a stretch of simulation, and runs what was asked for meanwhile. Those actions may queue more. */
  resume(): void {
    this.simulating = false;
    if (this.#head > 0) return;
    while (this.#head < this.#tail) {
      const action = this.#queue[this.#head] as Action;
      this.#queue[this.#head++] = undefined;
      try {
        if (this.#head <= MOST_ACTIONS) action.run();
        else this.#failure ??= new MotesError('limit', 'hooks asked for over a million changes in one step.');
      } catch (cause) {
        this.fail('A change that a hook asked for', cause);
      }
    }
    this.#head = 0;
    this.#tail = 0;
  }

  /** Only the first failure in a call is thrown. */
  fail(culprit: string, cause: unknown): void {
    const said = cause instanceof Error ? cause.message : describe(cause);
    this.#failure ??= new MotesError('callback-failed', `${culprit} threw: ${said}`, { cause });
  }

  raise(failure: MotesError | undefined): void {
    this.#failure ??= failure;
  }

  warn(warning: MotesError): void {
    this.#warnings.push(warning);
  }

  refuseReentry(method: string): void {
    if (this.#depth > 0)
      throw new MotesError('reentrant', `${method}() cannot be called from a hook, provider or listener.`);
  }

  refuseRunaway(): void {
    if (this.#depth >= DEEPEST) throw overLimit(DEEPEST, 'calls inside one another, through listeners', '');
  }

  #report(warning: MotesError): void {
    try {
      this.#onWarning(warning);
    } catch (cause) {
      this.fail('onWarning', cause);
    }
  }
}

export function disposedError(what: string): MotesError {
  return new MotesError('disposed', `this ${what} has been disposed.`);
}
