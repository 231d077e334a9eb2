// The controls that need no more than one element.
import { printOnOneLine } from '../../text/print.js';
import { TextInput } from '../ui/text-input.js';
import { type ControlProps, titleOf } from './forms.js';

interface SelectProps<Choice extends string> {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly value: Choice;
  onChange(value: Choice): void;
  titleFor?(choice: Choice): string;
}

export function Select<Choice extends string>({
  label,
  choices,
  value,
  onChange,
  titleFor = titleOf,
}: SelectProps<Choice>) {
  return (
    <select
      class="select"
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Choice)}
    >
      {(choices.includes(value) ? choices : [value, ...choices]).map((choice) => (
        <option key={choice} value={choice}>
          {titleFor(choice)}
        </option>
      ))}
    </select>
  );
}

/** For long lists of numbers, and for a value too wrong for any other control to show. */
export function JsonControl({ label, value, onChange }: ControlProps) {
  function commit(text: string) {
    try {
      onChange(JSON.parse(text));
    } catch {
      onChange(text);
    }
  }
  return (
    <TextInput
      label={label}
      value={typeof value === 'string' ? value : value === undefined ? '' : printOnOneLine(value)}
      onCommit={commit}
    />
  );
}
