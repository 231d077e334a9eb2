// The lines over the picture: the selected emitter's shapes, forces and zones, and the path of a flight.
import { effect, type ReadonlySignal } from '@preact/signals';
import { BufferGeometry, Group, LineBasicMaterial, LineSegments } from 'three';
import { showsOutlines } from '../model/workspace.js';
import { outlineFlight } from './flight.js';
import { flight } from './flying.js';
import { isInWorld, outlineEmitter, outlinePlace, type Path } from './outlines.js';
import { background } from './preview.js';
import { selectedSettings } from './settings.js';

/** On a dark background, and on a light one. */
const COLORS = { shape: [0x6cb6ff, 0x0b5cc4], place: [0xf0c674, 0x9a6400], flight: [0x6b7385, 0x6b7385] };

export class Guides extends Group {
  /** It has the effect's transform. */
  readonly frame = Object.assign(new Group(), { matrixAutoUpdate: false });
  readonly #materials = Object.values(COLORS).map(
    () => new LineBasicMaterial({ transparent: true, opacity: 0.6, depthTest: false }),
  );
  readonly #stop: () => void;

  constructor(isFlat: boolean, markSize: ReadonlySignal<number>, redraw: () => void) {
    super();
    this.add(this.frame);
    const [shape, place, path] = this.#materials;
    this.#stop = effect(() => {
      redraw();
      if (!showsOutlines.value) return undefined;
      for (const [i, colors] of Object.values(COLORS).entries())
        this.#materials[i].color.set(colors[background.value === 'light' ? 1 : 0]);
      const emitter = selectedSettings.value;
      const lines = [
        draw(this, path, flight.value ? [outlineFlight(flight.value)] : []),
        draw(this.frame, shape, emitter ? outlineEmitter(emitter, isFlat, markSize.value) : []),
        ...(emitter?.modules ?? [])
          .filter(({ enabled }) => enabled)
          .map((module) =>
            draw(isInWorld(module) ? this : this.frame, place, outlinePlace(module, isFlat, markSize.value)),
          ),
      ];
      return () => {
        for (const each of lines) each.removeFromParent().geometry.dispose();
      };
    });
  }

  override dispose(): void {
    this.#stop();
    for (const material of this.#materials) material.dispose();
  }
}

function draw(parent: Group, material: LineBasicMaterial, paths: readonly Path[]): LineSegments {
  const ends = paths.flatMap((path) => path.slice(1).flatMap((end, i) => [path[i], end]));
  const lines = new LineSegments(new BufferGeometry().setFromPoints(ends), material);
  if (ends.length > 0) parent.add(Object.assign(lines, { frustumCulled: false }));
  return lines;
}
