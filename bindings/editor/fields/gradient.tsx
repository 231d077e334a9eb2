import { type Color, type Gradient, sampleGradient } from '../../index.js';
import { clamp, drag, shareOf } from '../ui/gestures.js';
import { ColorControl, toHex } from './color.js';
import type { ControlProps } from './forms.js';
import { KeyBar, useKeys } from './keys.js';
import { snap } from './numbers.js';

const SAMPLES = 64;

export function GradientEditor({ label, value, onChange }: ControlProps<Gradient>) {
  const editor = useKeys<Color>(value, onChange, (t) => toHex(sampleGradient(value, t)));
  const { keys, index, area } = editor;
  const placeAt = (event: MouseEvent) => snap(shareOf(area.current as Element, event)[0], 0.01);

  return (
    <div class="keyed">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the bar below has a button that does the same */}
      <div ref={area} class="gradient" style={toCss(value)} onDblClick={(event) => editor.add(placeAt(event))}>
        {keys.map(([t, color], at) => (
          <button
            key={at}
            {...editor.handle(at, label)}
            style={{ left: `${clamp(t, 0, 1) * 100}%`, '--color': toHex(color).slice(0, 7) }}
            onPointerDown={(event) => {
              editor.select(at);
              drag(event, (moved) => editor.move(at, placeAt(moved)));
            }}
          />
        ))}
      </div>
      <KeyBar label={label} editor={editor}>
        <ColorControl
          key={index}
          isStrict
          label={`${label} key color`}
          value={keys[index][1]}
          onChange={(color) => editor.move(index, keys[index][0], color as Color)}
        />
      </KeyBar>
    </div>
  );
}

/** With and without its opacity. Sampled, since CSS blends in its own way and knows neither smooth nor step keys. */
function toCss(gradient: Gradient) {
  const stops = Array.from({ length: SAMPLES + 1 }, (_, i) => toHex(sampleGradient(gradient, i / SAMPLES)));
  const across = (colors: readonly string[]) => `linear-gradient(to right, ${colors.join(', ')})`;
  return { '--gradient': across(stops), '--opaque': across(stops.map((stop) => stop.slice(0, 7))) };
}
