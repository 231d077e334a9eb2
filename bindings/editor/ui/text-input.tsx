import { useSignal } from '@preact/signals';
import type { InputHTMLAttributes } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { notify } from '../model/notices.js';

type Attributes = Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'inputMode' | 'ref'>;

interface TextInputProps extends Attributes {
  readonly label: string;
  readonly value: string;
  /** Why a text cannot be taken, if it cannot. It is then not committed, and stays in the box, marked. */
  refuse?(text: string): string | undefined;
  /** On Enter, or on leaving it. */
  onCommit(text: string): void;
  onType?(text: string): void;
  /** What was typed has been given up, or refused. */
  onCancel?(): void;
  /** The up and down arrows, times ten with Shift and a tenth with Alt. */
  onStep?(steps: number): void;
  onDone?(): void;
}

/** Shows what is being typed until it is committed, whatever happens to the value meanwhile. */
export function TextInput({
  label,
  value,
  refuse,
  onCommit,
  onType,
  onCancel,
  onStep,
  onDone,
  ...rest
}: TextInputProps) {
  // A signal, so that a blur straight after Enter or Escape sees that nothing is left to commit.
  const typed = useSignal<string | undefined>(undefined);
  const refused = useSignal<string | undefined>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a value from elsewhere takes a refused text's place
  useLayoutEffect(
    () => () => {
      refused.value = undefined;
    },
    [value, refused],
  );

  /** Returns what was being typed. */
  function clear(): string | undefined {
    const text = typed.value;
    typed.value = undefined;
    refused.value = undefined;
    return text;
  }

  function commit() {
    if (typed.value === undefined) return;
    const text = clear() as string;
    const refusal = refuse?.(text);
    if (!refusal) return onCommit(text);
    onCancel?.();
    refused.value = text;
    notify('warning', `${label} has kept its last value`, [refusal], () => refused.value);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && /^[szy]$/i.test(event.key);
    if (event.key === 'Enter' || isShortcut) commit();
    else if (event.key === 'Escape') {
      clear();
      onCancel?.();
    } else if (step && onStep) {
      event.preventDefault();
      clear();
      onStep(step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1));
    }
    // The focus may have moved to a button by now, which Enter would go on to press.
    if (event.key === 'Enter') event.preventDefault();
    if ((event.key === 'Enter' && refused.value === undefined) || event.key === 'Escape') onDone?.();
  }

  return (
    <input
      type="text"
      class="text-input"
      aria-label={label}
      aria-invalid={refused.value !== undefined}
      autocomplete="off"
      spellcheck={false}
      value={typed.value ?? refused.value ?? value}
      onInput={({ currentTarget }) => {
        clear();
        typed.value = currentTarget.value;
        onType?.(currentTarget.value);
      }}
      onKeyDown={onKeyDown}
      onBlur={() => {
        commit();
        onDone?.();
      }}
      {...rest}
    />
  );
}
