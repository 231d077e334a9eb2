import 'vanilla-colorful/hex-alpha-color-picker.js';
import { h } from 'preact';
import { type Color, toRgba } from '../../index.js';
import { clamp } from '../ui/gestures.js';
import { Popover } from '../ui/popover.js';
import { TextInput } from '../ui/text-input.js';
import { type ControlProps, isColor } from './forms.js';

export function toHex(color: Color): string {
  const bytes = toRgba(color).map((part) =>
    Math.round(clamp(part, 0, 1) * 255)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${bytes.join('').replace(/^(.{6})ff$/, '$1')}`;
}

export function ColorControl({ label, value, onChange, isStrict }: Omit<ControlProps, 'field'>) {
  const hex = isColor(value) ? toHex(value) : undefined;
  const withHash = (text: string) => (isColor(`#${text.trim()}`) ? `#${text.trim()}` : text.trim());
  const refuse = (text: string) =>
    isColor(withHash(text)) ? undefined : `“${text}” is not a color. Write #rrggbb, or #rrggbbaa with its opacity.`;

  return (
    <span class="color-box">
      <Popover
        placement="bottom-start"
        trigger={(attributes) => (
          <button
            type="button"
            class="swatch"
            aria-label={`Pick ${label}`}
            style={{ '--color': hex, '--opaque': hex?.slice(0, 7) }}
            {...attributes}
          />
        )}
      >
        {() =>
          h('hex-alpha-color-picker', {
            color: hex ?? '#ffffff',
            'oncolor-changed': (event: CustomEvent<{ value: string }>) => onChange(event.detail.value),
          } as object)
        }
      </Popover>
      <TextInput
        label={label}
        value={hex ?? String(value)}
        refuse={isStrict ? refuse : undefined}
        onCommit={(text) => onChange(withHash(text))}
      />
    </span>
  );
}

export function ColorPairControl({ label, value, onChange }: ControlProps<{ min: unknown; max: unknown }>) {
  return (['min', 'max'] as const).map((side) => (
    <ColorControl
      key={side}
      label={`${label} ${side}`}
      value={value[side]}
      onChange={(color) => onChange({ ...value, [side]: color })}
    />
  ));
}
