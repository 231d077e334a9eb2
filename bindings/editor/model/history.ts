// One undo history for everything that gets saved: the effect's text and the model's offsets.
import { batch, computed, type Signal, signal } from '@preact/signals';

interface Step {
  readonly target: Signal<string>;
  readonly value: string;
}

const MOST_STEPS = 500;

const past = signal<readonly Step[]>([]);
const future = signal<readonly Step[]>([]);
let openGesture: string | undefined;

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

export function record(target: Signal<string>, value: string, gesture?: string): void {
  if (target.value === value) return;
  batch(() => {
    if (gesture === undefined || gesture !== openGesture)
      past.value = [...past.value.slice(1 - MOST_STEPS), { target, value: target.value }];
    openGesture = gesture;
    future.value = [];
    target.value = value;
  });
}

/** The next change starts a step of its own. */
export function endGesture(): void {
  openGesture = undefined;
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Oldest first. */
export function earlierValues(target: Signal<string>): string[] {
  return past.value.filter((step) => step.target === target).map(({ value }) => value);
}

export function setEarlierValues(target: Signal<string>, values: readonly string[]): void {
  const isOther = (step: Step) => step.target !== target;
  past.value = [...values.map((value) => ({ target, value })), ...past.value.filter(isOther)];
  future.value = future.value.filter(isOther);
}

function travel(from: Signal<readonly Step[]>, to: Signal<readonly Step[]>): void {
  const step = from.value.at(-1);
  if (!step) return;
  endGesture();
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { target: step.target, value: step.target.value }];
    step.target.value = step.value;
  });
}
