import type { Signal } from '@preact/signals';
import { Grid3x3, Layers, type LucideIcon, Route, Scan, Shapes, SlidersHorizontal, Sun } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { frameEffect, showsGrid, showsGround, showsOutlines } from '../model/workspace.js';
import { Button, IconButton } from '../ui/buttons.js';
import { Popover } from '../ui/popover.js';
import { canFly, changeFlight, flight } from '../viewport/flying.js';
import { background, hasBloom, isFlat } from '../viewport/preview.js';
import { cellSize, runViewport } from '../viewport/stage.js';
import { counts } from '../viewport/statistics.js';
import { Handles } from './handles.js';
import { PreviewSettings } from './preview.js';

export function Viewport({ children }: { children: ComponentChildren }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => runViewport(canvas.current as HTMLCanvasElement), []);

  return (
    <section class="viewport" aria-label="Viewport" data-background={background.value}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The effect. Arrows pan, Shift and arrows orbit, plus and minus zoom."
      />
      <Handles />
      <div class="view-tools">
        <Popover
          placement="bottom-end"
          trigger={(attributes) => <Button icon={SlidersHorizontal} label="Preview" class="quiet" {...attributes} />}
        >
          {() => <PreviewSettings />}
        </Popover>
        <Toggle icon={Sun} label="Bloom" shown={hasBloom} />
        {canFly.value && (
          <IconButton
            icon={Route}
            label="Fly round a path"
            aria-pressed={flight.value !== undefined}
            onClick={() => changeFlight({ isOn: !flight.value })}
          />
        )}
        <span class="divider" />
        <IconButton icon={Scan} label="Frame the effect" tip="Frame the effect (F)" onClick={frameEffect} />
        <Toggle icon={Grid3x3} label="Grid" shown={showsGrid} />
        {!isFlat.value && <Toggle icon={Layers} label="Ground" shown={showsGround} />}
        <Toggle icon={Shapes} label="Outlines" tip="Outlines and handles" shown={showsOutlines} />
      </div>
      <Readout />
      {children}
    </section>
  );
}

function Toggle({
  icon,
  label,
  tip,
  shown,
}: {
  icon: LucideIcon;
  label: string;
  tip?: string;
  shown: Signal<boolean>;
}) {
  return (
    <IconButton
      icon={icon}
      label={label}
      tip={tip}
      aria-pressed={shown.value}
      onClick={() => {
        shown.value = !shown.value;
      }}
    />
  );
}

function Readout() {
  const alive = counts.value.reduce((sum, each) => sum + each.alive, 0);
  const cell = Number(cellSize.value.toPrecision(1));
  return (
    <p class="readout">
      <strong>{alive.toLocaleString('en-US')}</strong> {alive === 1 ? 'particle' : 'particles'}
      <span>{isFlat.value ? `2D, y down · grid ${cell} px` : `grid ${cell} u`}</span>
    </p>
  );
}
