import { useRef } from 'preact/hooks';
import { readDecimal } from '../../text/numbers.js';
import { editTentatively } from '../model/document.js';
import { clamp, drag } from '../ui/gestures.js';
import { TextInput } from '../ui/text-input.js';
import type { ControlProps } from './forms.js';
import { faultIn, isFlat, shortUnit, snap, spanOf, stepOf } from './numbers.js';
import { Slider, type Thumb } from './slider.js';

interface NumberBoxProps extends ControlProps {
  readonly prefix?: string;
  readonly unit?: string;
}

/**
 * A box to type in, with a prefix that can be dragged sideways. A number shows in the effect as it is typed, but only
 * on trial: the next key takes it back first, so the start of a bad entry, such as the 1 of "1,000", never stays.
 */
export function NumberBox({
  field,
  label,
  value,
  onChange,
  isStrict,
  prefix,
  unit = shortUnit(field.unit),
}: NumberBoxProps) {
  const takeBack = useRef<(() => void) | undefined>(undefined);
  const untried = useRef(value);
  if (!takeBack.current) untried.current = value;

  function endTrial() {
    takeBack.current?.();
    takeBack.current = undefined;
  }

  function tryOut(text: string) {
    endTrial();
    if (faultIn(text, field)) return;
    const before = untried.current;
    // What is not saved has no history to go back through.
    takeBack.current = editTentatively(() => onChange(readDecimal(text))) ?? (() => onChange(before));
  }

  function settle(next: unknown) {
    endTrial();
    onChange(next);
  }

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
        refuse={isStrict ? (text) => faultIn(text, field) : undefined}
        onType={tryOut}
        onCancel={endTrial}
        onCommit={(text) => settle(readDecimal(text) ?? text)}
        onStep={(steps) => settle(stepped(steps))}
      />
      {unit && <span class="unit">{unit}</span>}
    </span>
  );
}

export function NumberControl(props: ControlProps) {
  const isMask = props.field.unit === 'bits';
  return (
    <>
      {!isMask && <Slider field={props.field} thumbs={[props]} />}
      <NumberBox {...props} />
    </>
  );
}

export function RangeControl({ field, label, value, onChange }: ControlProps<{ min: unknown; max: unknown }>) {
  // A thumb pushes the other along, so a drag never makes a range that is back to front.
  const thumbs: Thumb[] = [
    {
      label: `${label} min`,
      value: value.min,
      onChange: (min) => onChange({ min, max: Math.max(min, Number(value.max) || 0) }),
    },
    {
      label: `${label} max`,
      value: value.max,
      onChange: (max) => onChange({ min: Math.min(max, Number(value.min) || 0), max }),
    },
  ];
  return (
    <div class="range">
      {(['min', 'max'] as const).map((side) => (
        <NumberBox
          key={side}
          field={field}
          label={`${label} ${side}`}
          prefix={side}
          value={value[side]}
          onChange={(number) => onChange({ ...value, [side]: number })}
        />
      ))}
      <Slider field={field} thumbs={thumbs} />
    </div>
  );
}

interface VectorProps extends ControlProps<number | readonly unknown[]> {
  /** What a part that is left out stands for. */
  readonly missing?: unknown;
  /** Even in two dimensions. */
  readonly hasZ?: boolean;
}

export function VectorControl({ field, label, value, onChange, isStrict, missing = 0, hasZ }: VectorProps) {
  const given = typeof value === 'number' ? [value, value, value] : value;
  const axes = isFlat() && !hasZ && !given[2] ? ['x', 'y'] : ['x', 'y', 'z'];
  const parts = axes.map((_, index) => given[index] ?? missing);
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
      isStrict={isStrict}
      value={parts[index]}
      onChange={(part) => onChange(parts.map((old, at) => (at === index ? part : old)))}
    />
  ));
}
