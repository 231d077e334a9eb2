// What the editor has to tell or ask the user.
import { signal } from '@preact/signals';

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

const SUCCESS_MS = 3500;

export const notices = signal<readonly Notice[]>([]);
export const question = signal<Question | undefined>(undefined);

/** Good news goes by itself; anything else stays until it is dismissed. */
export function notify(tone: Notice['tone'], title: string, details: readonly string[] = []): void {
  const notice = { tone, title, details };
  notices.value = [
    ...notices
      .peek()
      .filter((old) => old.title !== title && old.tone !== 'success')
      .slice(-3),
    notice,
  ];
  if (tone === 'success') setTimeout(() => dismiss(notice), SUCCESS_MS);
}

export function notifyFailure(title: string, cause: unknown): void {
  notify('error', title, [cause instanceof Error ? cause.message : String(cause)]);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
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
