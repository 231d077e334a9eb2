// What the editor has to tell or ask the user.
import { effect, signal, untracked } from '@preact/signals';

export interface Notice {
  readonly tone: 'success' | 'warning' | 'error';
  readonly title: string;
  readonly details: readonly string[];
}

export interface Question {
  readonly title: string;
  readonly message: string;
  readonly answers: readonly string[];
  readonly reply: (answer: string | undefined) => void;
}

/** Reads the state that a notice is about. The notice goes as soon as that reads differently. */
export type Cause = () => unknown;

const SUCCESS_MS = 3500;

export const notices = signal<readonly Notice[]>([]);
export const question = signal<Question | undefined>(undefined);

/** Good news goes by itself. Anything else stays for as long as its cause, or until it is dismissed. */
export function notify(tone: Notice['tone'], title: string, details: readonly string[] = [], cause?: Cause): void {
  const notice = { tone, title, details };
  notices.value = [
    ...notices
      .peek()
      .filter((old) => old.title !== title && old.tone !== 'success')
      .slice(-3),
    notice,
  ];
  if (tone === 'success') setTimeout(() => dismiss(notice), SUCCESS_MS);
  if (!cause) return;
  const state = untracked(cause);
  effect(function (this: { dispose(): void }) {
    if (notices.value.includes(notice) && cause() === state) return;
    this.dispose();
    dismiss(notice);
  });
}

export function notifyFailure(title: string, failure: unknown, cause?: Cause): void {
  notify('error', title, [failure instanceof Error ? failure.message : String(failure)], cause);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Resolves to the chosen answer, or to undefined when the user cancels. */
export function ask<const Answer extends string>(title: string, message: string, answers: readonly Answer[]) {
  return new Promise<Answer | undefined>((resolve) => {
    const reply = (answer: string | undefined) => {
      question.value = undefined;
      resolve(answer as Answer | undefined);
    };
    question.value = { title, message, answers, reply };
  });
}
