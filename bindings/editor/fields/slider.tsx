import { useState } from 'preact/hooks';
import type { Field } from '../../index.js';
import { clamp, drag } from '../ui/gestures.js';
import { roundUp, spanOf, stepOf } from './numbers.js';

type Span = readonly [low: number, high: number];

export interface Thumb {
  readonly label: string;
  readonly value: unknown;
  onChange(value: number): void;
}

/** One thumb for a number, or two for a range. */
export function Slider({ field, thumbs }: { field: Field; thumbs: readonly Thumb[] }) {
  const { min = -Infinity, max = Infinity } = field;
  const numbers = thumbs.map(({ value }) => clamp(Number(value) || 0, min, max));
  // The span holds still under a dragging pointer.
  const [held, hold] = useState<Span | undefined>(undefined);
  const [low, high] = held ?? spanAround(field, numbers);
  const step = stepOf([low, high], field.integer);
  const shareOf = (number: number) => (number - low) / (high - low || 1);
  const from = numbers.length > 1 ? numbers[0] : clamp(0, low, high);
  const filled = [from, numbers[numbers.length - 1]].map(shareOf).sort((a, b) => a - b);

  function grab(event: PointerEvent) {
    if (event.button === 0) hold([low, high]);
    drag(
      event,
      () => {},
      () => hold(undefined),
    );
  }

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
          onPointerDown={grab}
          onInput={({ currentTarget }) => onChange(clamp(currentTarget.valueAsNumber, min, max))}
        />
      ))}
    </span>
  );
}

/** The field's own span, widened to take in a typed value, or narrowed for one too small to adjust on it. */
function spanAround(field: Field, numbers: readonly number[]): Span {
  const { min = -Infinity, max = Infinity } = field;
  const [low, high] = spanOf(field);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isTiny = low < high / 1000 && low >= 0 && high < max && most > low && most < high / 20;
  return [
    least < low ? Math.max(Math.min(roundUp(least), least), min) : low,
    isTiny || most > high ? Math.min(Math.max(roundUp(most * (isTiny ? 4 : 1.2)), most), max) : high,
  ];
}
