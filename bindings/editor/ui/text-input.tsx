import type { InputHTMLAttributes } from 'preact';
import { useState } from 'preact/hooks';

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
  const [typed, setTyped] = useState<string | undefined>(undefined);

  function commit() {
    setTyped(undefined);
    if (typed !== undefined) onCommit(typed);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && /^[szy]$/i.test(event.key);
    if (event.key === 'Enter' || isShortcut) commit();
    else if (event.key === 'Escape') setTyped(undefined);
    else if (step && onStep) {
      event.preventDefault();
      setTyped(undefined);
      onStep(step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1));
    }
    if (onDone && (event.key === 'Enter' || event.key === 'Escape')) {
      event.preventDefault();
      onDone();
    }
  }

  return (
    <input
      type="text"
      class="text-input"
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      value={typed ?? value}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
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
