// What the curve and gradient editors share: a selected key, and adding, moving and removing keys.
import { Minus, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Field, Interpolation } from '../../index.js';
import { afterRender } from '../ui/after-render.js';
import { IconButton } from '../ui/buttons.js';
import { clamp } from '../ui/gestures.js';
import { interpolationOf, type Keyed, type Keys, keyed, keysOf } from './forms.js';
import { NumberBox } from './number.js';
import { snap } from './numbers.js';
import { Select } from './plain.js';

const PLACE: Field = { kind: 'number', default: 0, min: 0, max: 1 };
const INTERPOLATIONS: readonly Interpolation[] = ['linear', 'smooth', 'step'];

export function useKeys<T>(value: Keyed<T>, onChange: (value: Keyed<T>) => void, sample: (t: number) => T) {
  const keys = keysOf(value);
  const interpolation = interpolationOf(value);
  const area = useRef<HTMLDivElement>(null);
  const [wanted, select] = useState(0);
  const index = Math.min(wanted, keys.length - 1);
  const setKeys = (next: Keys<T>) => onChange(keyed(next, interpolation));

  function focus(at: number) {
    select(at);
    afterRender(() => area.current?.querySelectorAll<HTMLElement>('.key')[at]?.focus());
  }

  /** A key stays between its neighbours, so the keys are always in order. */
  function move(at: number, t: number, entry: T = keys[at][1]) {
    const place = clamp(snap(t, 0.001), keys[at - 1]?.[0] ?? 0, keys[at + 1]?.[0] ?? 1);
    setKeys(keys.map((key, other) => (other === at ? [place, entry] : key)));
  }

  function add(t = widestGap(keys), entry = sample(t)) {
    const place = clamp(snap(t, 0.01), 0, 1);
    const at = keys.filter((key) => key[0] <= place).length;
    setKeys([...keys.slice(0, at), [place, entry], ...keys.slice(at)]);
    focus(at);
  }

  function remove(at: number) {
    if (keys.length === 1) return;
    setKeys(keys.filter((_, other) => other !== at));
    focus(Math.max(at - 1, 0));
  }

  /** Attributes for a key's handle. `raise` gives its value after some presses of the up arrow. */
  function handle(at: number, label: string, raise?: (steps: number) => T) {
    return {
      type: 'button',
      class: 'key',
      'aria-label': `${label} key ${at + 1}`,
      'aria-current': at === index,
      onFocus: () => select(at),
      onDblClick: (event: Event) => event.stopPropagation(),
      onKeyDown(event: KeyboardEvent) {
        const size = event.shiftKey ? 10 : 1;
        const across = { ArrowRight: size, ArrowLeft: -size }[event.key];
        const up = { ArrowUp: size, ArrowDown: -size }[event.key];
        if (across) move(at, keys[at][0] + across / 100);
        else if (up && raise) move(at, keys[at][0], raise(up));
        else if (event.key === 'Delete' || event.key === 'Backspace') remove(at);
        else return;
        event.preventDefault();
      },
    } as const;
  }

  const setInterpolation = (next: Interpolation) => onChange(keyed(keys, next));
  return { keys, index, interpolation, area, select, move, add, remove, handle, setInterpolation };
}

function widestGap(keys: Keys<unknown>): number {
  const edges = [0, ...keys.map((key) => key[0]), 1];
  const widths = edges.slice(1).map((edge, i) => edge - edges[i]);
  const widest = widths.indexOf(Math.max(...widths));
  return edges[widest] + widths[widest] / 2;
}

interface KeyBarProps<T> {
  readonly label: string;
  readonly editor: ReturnType<typeof useKeys<T>>;
  /** The control for the selected key's value. */
  readonly children: ComponentChildren;
}

export function KeyBar<T>({ label, editor, children }: KeyBarProps<T>) {
  const { keys, index } = editor;
  return (
    <div class="key-bar">
      <NumberBox
        key={index}
        isStrict
        field={PLACE}
        label={`${label} key position`}
        prefix="t"
        value={keys[index][0]}
        onChange={(t) => editor.move(index, t as number)}
      />
      {children}
      <Select
        label={`${label} interpolation`}
        choices={INTERPOLATIONS}
        value={editor.interpolation}
        onChange={editor.setInterpolation}
      />
      <IconButton
        icon={Plus}
        label={`Add ${label} key`}
        tip="Add a key (or double-click)"
        onClick={() => editor.add()}
      />
      <IconButton
        icon={Minus}
        label={`Remove ${label} key`}
        tip="Remove the key (Delete)"
        disabled={keys.length === 1}
        onClick={() => editor.remove(index)}
      />
    </div>
  );
}
