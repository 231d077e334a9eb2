import { useRef } from 'preact/hooks';
import { clamp, drag } from '../ui/gestures.js';
import { TextInput } from '../ui/text-input.js';
import type { ControlProps } from './forms.js';
import { isFlat, readNumber, roundUp, shortUnit, snap, spanOf, stepOf } from './numbers.js';

/** A box to type in, with a prefix that can be dragged sideways. What is not a number is kept as text, and so marked. */
export function NumberBox({
  field,
  label,
  value,
  onChange,
  prefix,
  unit = shortUnit(field.unit),
}: ControlProps & { prefix?: string; unit?: string }) {
  const step = field.integer ? 1 : stepOf(spanOf(field));
  const stepped = (steps: number) =>
    clamp(
      snap((Number(value) || 0) + steps * step, field.integer ? 1 : step / 1000),
      field.min ?? -Infinity,
      field.max ?? Infinity,
    );
  const scrub = (start: PointerEvent) =>
    drag(start, ({ clientX }) => onChange(stepped(Math.round(clientX - start.clientX))));

  return (
    <span class="number-box">
      {prefix && (
        <span class={`prefix prefix-${prefix}`} aria-hidden="true" onPointerDown={scrub}>
          {prefix}
        </span>
      )}
      <TextInput
        label={label}
        inputMode="decimal"
        value={String(value ?? '')}
        onType={(text) => readNumber(text) !== undefined && onChange(readNumber(text))}
        onCommit={(text) => onChange(readNumber(text) ?? text)}
        onStep={(steps) => onChange(stepped(steps))}
      />
      {unit && <span class="unit">{unit}</span>}
    </span>
  );
}

export function NumberControl(props: ControlProps) {
  const { field, label, value, onChange } = props;
  const number = Number(value) || 0;
  // The span widens to take in a typed value, and never narrows under a dragging pointer.
  const reached = useRef<[number, number]>([Infinity, -Infinity]);
  const allowed = clamp(number, field.min ?? -Infinity, field.max ?? Infinity);
  const [from, to] = spanOf(field);
  if (allowed < Math.min(from, reached.current[0]))
    reached.current[0] = Math.max(allowed < 0 ? roundUp(allowed) : allowed, field.min ?? -Infinity);
  if (allowed > Math.max(to, reached.current[1]))
    reached.current[1] = Math.min(allowed > 0 ? roundUp(allowed) : allowed, field.max ?? Infinity);
  const [low, high] = [Math.min(from, reached.current[0]), Math.max(to, reached.current[1])];
  const step = stepOf([low, high], field.integer);
  const isMask = field.unit === 'bits';

  return (
    <>
      {!isMask && (
        <input
          type="range"
          class="slider"
          aria-label={`${label} slider`}
          min={snap(low, Math.min(step, 1))}
          max={high}
          step={step}
          value={number}
          style={{ '--share': clamp((number - low) / (high - low), 0, 1) }}
          onInput={({ currentTarget }) => onChange(Math.max(currentTarget.valueAsNumber, low))}
        />
      )}
      <NumberBox {...props} />
    </>
  );
}

export function RangeControl({ field, label, value, onChange }: ControlProps<{ min: unknown; max: unknown }>) {
  return (['min', 'max'] as const).map((side) => (
    <NumberBox
      key={side}
      field={field}
      label={`${label} ${side}`}
      prefix={side}
      value={value[side]}
      onChange={(number) => onChange({ ...value, [side]: number })}
    />
  ));
}

export function VectorControl({ field, label, value, onChange }: ControlProps<number | readonly unknown[]>) {
  const given = typeof value === 'number' ? [value, value, value] : value;
  const axes = isFlat() && !given[2] ? ['x', 'y'] : ['x', 'y', 'z'];
  const parts = axes.map((_, index) => given[index] ?? 0);
  const partField = field.slider
    ? field
    : { ...field, slider: field.nonZero ? ([-1, 1] as const) : ([-5, 5] as const) };
  return axes.map((axis, index) => (
    <NumberBox
      key={axis}
      field={partField}
      label={`${label} ${axis}`}
      prefix={axis}
      unit=""
      value={parts[index]}
      onChange={(part) => onChange(parts.map((old, at) => (at === index ? part : old)))}
    />
  ));
}
