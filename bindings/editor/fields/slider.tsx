import { useRef } from 'preact/hooks';
import type { Field } from '../../index.js';
import { clamp } from '../ui/gestures.js';
import { roundUp, spanOf, stepOf } from './numbers.js';

export interface Thumb {
  readonly label: string;
  readonly value: unknown;
  onChange(value: number): void;
}

/** One thumb for a number, or two for a range. */
export function Slider({ field, thumbs }: { field: Field; thumbs: readonly Thumb[] }) {
  const { min = -Infinity, max = Infinity } = field;
  const numbers = thumbs.map(({ value }) => clamp(Number(value) || 0, min, max));
  const offered = spanOf(field);
  // The span widens to take in a typed value, and never narrows under a dragging pointer.
  const reached = useRef<number[]>([]);
  for (const number of numbers) {
    const ends = [...offered, ...reached.current];
    if (number < Math.min(...ends) || number > Math.max(...ends))
      reached.current.push(number, clamp(roundUp(number), min, max));
  }
  const [low, high] = [Math.min(...offered, ...reached.current), Math.max(...offered, ...reached.current)];
  const step = stepOf([low, high], field.integer);
  const shareOf = (number: number) => (number - low) / (high - low || 1);
  const from = numbers.length > 1 ? numbers[0] : clamp(0, low, high);
  const filled = [from, numbers[numbers.length - 1]].map(shareOf).sort((a, b) => a - b);

  return (
    <span class="slider" style={{ '--from': filled[0], '--to': filled[1] }}>
      {thumbs.map(({ label, onChange }, index) => (
        <input
          key={label}
          type="range"
          aria-label={`${label} slider`}
          // Steps count from here, and should fall on round numbers.
          min={Number((Math.floor(low / step) * step).toPrecision(12))}
          max={high}
          step={step}
          value={numbers[index]}
          onInput={({ currentTarget }) => onChange(clamp(currentTarget.valueAsNumber, min, max))}
        />
      ))}
    </span>
  );
}
