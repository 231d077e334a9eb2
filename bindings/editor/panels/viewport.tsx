import type { Signal } from '@preact/signals';
import { Grid3x3, Layers, type LucideIcon, Scan, Shapes } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { frameEffect, showsGrid, showsGround, showsOutlines } from '../model/workspace.js';
import { IconButton } from '../ui/buttons.js';
import { cellSize, isFlat, runViewport } from '../viewport/stage.js';
import { counts } from '../viewport/statistics.js';

export function Viewport({ children }: { children: ComponentChildren }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => runViewport(canvas.current as HTMLCanvasElement), []);

  return (
    <section class="viewport" aria-label="Viewport">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="The effect. Arrows pan, Shift and arrows orbit, plus and minus zoom."
      />
      <div class="view-tools">
        <IconButton icon={Scan} label="Frame the effect" tip="Frame the effect (F)" onClick={frameEffect} />
        <Toggle icon={Grid3x3} label="Grid" shown={showsGrid} />
        {!isFlat.value && <Toggle icon={Layers} label="Ground" shown={showsGround} />}
        <Toggle icon={Shapes} label="Outlines" shown={showsOutlines} />
      </div>
      <Readout />
      {children}
    </section>
  );
}

function Toggle({ icon, label, shown }: { icon: LucideIcon; label: string; shown: Signal<boolean> }) {
  return (
    <IconButton
      icon={icon}
      label={label}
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
