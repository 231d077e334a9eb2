import { useSignal } from '@preact/signals';
import type { InputHTMLAttributes } from 'preact';

type Attributes = Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'inputMode' | 'ref'>;

interface TextInputProps extends Attributes {
  readonly label: string;
  readonly value: string;
  /** On Enter, or on leaving it. */
  onCommit(text: string): void;
  onType?(text: string): void;
  /** The up and down arrows, times ten with Shift and a tenth with Alt. */
  onStep?(steps: number): void;
  onDone?(): void;
}

/** Shows what is being typed until it is committed, whatever happens to the value meanwhile. */
export function TextInput({ label, value, onCommit, onType, onStep, onDone, ...rest }: TextInputProps) {
  // A signal, so that a blur straight after Enter or Escape sees that nothing is left to commit.
  const typed = useSignal<string | undefined>(undefined);

  function commit() {
    const text = typed.value;
    typed.value = undefined;
    if (text !== undefined) onCommit(text);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && /^[szy]$/i.test(event.key);
    if (event.key === 'Enter' || isShortcut) commit();
    else if (event.key === 'Escape') typed.value = undefined;
    else if (step && onStep) {
      event.preventDefault();
      typed.value = undefined;
      onStep(step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1));
    }
    // The focus may have moved to a button by now, which Enter would go on to press.
    if (event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter' || event.key === 'Escape') onDone?.();
  }

  return (
    <input
      type="text"
      class="text-input"
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      value={typed.value ?? value}
      onInput={({ currentTarget }) => {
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
