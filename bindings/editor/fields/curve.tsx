import { useState } from 'preact/hooks';
import { type Curve, type Field, sampleCurve } from '../../index.js';
import { clamp, drag, shareOf } from '../ui/gestures.js';
import { type ControlProps, type Keys, keyed, numbersIn } from './forms.js';
import { KeyBar, useKeys } from './keys.js';
import { NumberBox } from './number.js';
import { roundUp, shortUnit, snap, spanOf, stepOf } from './numbers.js';

type Span = readonly [low: number, high: number];

const SAMPLES = 96;

const SHAPES: Readonly<Record<string, Keys<number>>> = {
  Rise: [
    [0, 0],
    [1, 1],
  ],
  Fall: [
    [0, 1],
    [1, 0],
  ],
  Swell: [
    [0, 0],
    [0.5, 1],
    [1, 0],
  ],
  Pop: [
    [0, 0],
    [0.15, 1],
    [1, 0],
  ],
  Hold: [
    [0, 0],
    [0.15, 1],
    [0.8, 1],
    [1, 0],
  ],
};

/** `mark` is a t to draw a line at. */
export function CurveEditor({ field, label, value, onChange, mark }: ControlProps<Curve> & { mark?: number }) {
  // The scale holds still during a drag, or the key would run from the pointer.
  const [held, hold] = useState<Span | undefined>(undefined);
  const span = held ?? spanFor(field, value);
  const [low, high] = span;
  const step = stepOf(span, field.integer);
  const allowed = (number: number) => clamp(snap(number, step), field.min ?? -Infinity, field.max ?? Infinity);
  const editor = useKeys(value, onChange, (t) => allowed(sampleCurve(value, t)));
  const { keys, index, area } = editor;
  const line = trace(value, span);

  function pointAt(event: MouseEvent): [t: number, value: number] {
    const [x, y] = shareOf(area.current as Element, event);
    return [snap(x, 0.01), allowed(high - clamp(y, -0.5, 1.5) * (high - low))];
  }

  function grab(event: PointerEvent, at: number) {
    editor.select(at);
    hold(span);
    drag(
      event,
      (moved) => editor.move(at, ...pointAt(moved)),
      () => hold(undefined),
    );
  }

  return (
    <div class="keyed">
      <div class="curve">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the bar below has a button that does the same */}
        <div ref={area} class="curve-area" onDblClick={(event) => editor.add(...pointAt(event))}>
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="curve-grid" d="M0 0H100M0 50H100M0 100H100M0 0V100M25 0V100M50 0V100M75 0V100M100 0V100" />
            <path class="curve-fill" d={`${line}V${heightOf(clamp(0, low, high), span)}H0Z`} />
            <path class="curve-line" d={line} />
            {mark !== undefined && <path class="curve-mark" d={`M${mark * 100} 0V100`} />}
          </svg>
          <span class="curve-high">{high}</span>
          <span class="curve-low">{low}</span>
          {keys.map(([t, number], at) => (
            <button
              key={at}
              {...editor.handle(at, label, (steps) => allowed(number + steps * step))}
              style={{ left: `${clamp(t, 0, 1) * 100}%`, top: `${heightOf(number, span)}%` }}
              onPointerDown={(event) => grab(event, at)}
            />
          ))}
        </div>
        <div class="curve-shapes">
          {Object.entries(SHAPES).map(([name, shape]) => {
            const peak = Math.max(...numbersIn(value)) || high;
            const scaled = keyed(
              shape.map(([t, share]) => [t, allowed(share * peak)] as const),
              'smooth',
            );
            return (
              <button
                key={name}
                type="button"
                aria-label={`${label} shape: ${name}`}
                data-tip={name}
                onClick={() => onChange(scaled)}
              >
                <svg viewBox="-10 -15 120 130" preserveAspectRatio="none" aria-hidden="true">
                  <path d={trace(keyed(shape, 'smooth'), [0, 1])} />
                </svg>
              </button>
            );
          })}
        </div>
      </div>
      <KeyBar label={label} editor={editor}>
        <NumberBox
          key={index}
          isStrict
          field={field}
          label={`${label} key value`}
          prefix="="
          unit={shortUnit(field.unit)}
          value={keys[index][1]}
          onChange={(number) => editor.move(index, keys[index][0], number as number)}
        />
      </KeyBar>
    </div>
  );
}

function spanFor(field: Field, curve: Curve): Span {
  const numbers = numbersIn(curve);
  const [low, high] = [roundUp(Math.min(0, ...numbers)), roundUp(Math.max(0, ...numbers))];
  if (field.min === 0 && field.max === 1) return [0, 1];
  return low < high ? [low, high] : spanOf(field);
}

function heightOf(value: number, [low, high]: Span): number {
  return clamp((high - value) / (high - low || 1), 0, 1) * 100;
}

function trace(curve: Curve, span: Span): string {
  const points = Array.from({ length: SAMPLES + 1 }, (_, i) => {
    return `${((i / SAMPLES) * 100).toFixed(1)} ${heightOf(sampleCurve(curve, i / SAMPLES), span).toFixed(1)}`;
  });
  return `M${points.join('L')}`;
}
