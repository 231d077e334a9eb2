// One undo history for everything that gets saved: the effect's text and the model's offsets.
import { batch, computed, type Signal, signal } from '@preact/signals';

/** What changes along with a text, and so goes back with it, such as the name of its file. */
export type Alongside = ReadonlyMap<Signal<unknown>, unknown>;

export interface Step {
  readonly target: Signal<string>;
  readonly value: string;
  readonly alongside?: Alongside;
}

const MOST_STEPS = 500;

const past = signal<readonly Step[]>([]);
const future = signal<readonly Step[]>([]);
let openGesture: string | undefined;

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Changes with the same `gesture`, one after another, are undone as one. */
export function record(step: Step, gesture?: string): void {
  if (step.target.value === step.value && !step.alongside) return;
  batch(() => {
    const wayBack = take(step);
    if (gesture === undefined || gesture !== openGesture) past.value = [...past.value.slice(1 - MOST_STEPS), wayBack];
    openGesture = gesture;
    future.value = [];
  });
}

/** The next change starts a step of its own. */
export function endGesture(): void {
  openGesture = undefined;
}

/**
 * Makes a change that may yet be taken back without a trace, Redo included. Returns the function that does so, unless
 * nothing was recorded. That function does nothing once a later change has been made.
 */
export function recordTentatively(change: () => void): (() => void) | undefined {
  const [pastBefore, futureBefore] = [past.peek(), future.peek()];
  endGesture();
  change();
  const pastAfter = past.peek();
  if (pastAfter === pastBefore) return undefined;
  return () =>
    batch(() => {
      if (past.peek() !== pastAfter) return;
      undo();
      past.value = pastBefore;
      future.value = futureBefore;
    });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Oldest first. */
export function earlierSteps(target: Signal<string>): Step[] {
  return past.value.filter((step) => step.target === target);
}

export function setEarlierSteps(target: Signal<string>, steps: readonly Step[]): void {
  const isOther = (step: Step) => step.target !== target;
  past.value = [...steps, ...past.value.filter(isOther)];
  future.value = future.value.filter(isOther);
}

function travel(from: Signal<readonly Step[]>, to: Signal<readonly Step[]>): void {
  const step = from.value.at(-1);
  if (!step) return;
  endGesture();
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, take(step)];
  });
}

/** Returns the step that leads back. */
function take({ target, value, alongside }: Step): Step {
  const wayBack = {
    target,
    value: target.peek(),
    alongside: alongside && new Map([...alongside.keys()].map((other) => [other, other.peek()])),
  };
  target.value = value;
  for (const [other, its] of alongside ?? []) other.value = its;
  return wayBack;
}
