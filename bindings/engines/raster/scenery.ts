// Draws a level by casting rays at its colliders, so that what is shown is what the particles hit, whatever its shapes.
import type { Camera } from '../../framing/camera.js';
import { dot, moved, normalised, scaled, type Triple } from '../../framing/vectors.js';
import type { Canvas } from './canvas.js';

export type CastRay = (
  origin: Triple,
  direction: Triple,
) => { readonly distance: number; readonly normal: Triple } | null;

const GREY = [0.34, 0.36, 0.4];
const SUN = /* @__PURE__ */ normalised([0.35, 0.85, 0.4]);

/** Without perspective, rays start this many picture widths behind the camera. */
const SETBACK = 4;

/** Paints the solids, and leaves each pixel's depth in the canvas. */
export function drawSolids(canvas: Canvas, camera: Camera, cast: CastRay, onRow: (share: number) => void): void {
  const { width, height } = canvas;
  const { axes, eye, scale, flatness } = camera;
  const setback = (flatness * SETBACK * width) / scale;
  canvas.depths = new Float32Array(width * height).fill(Number.POSITIVE_INFINITY);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const aside = offsetOf(canvas, camera, column, row);
      const direction = flatness ? axes.forward : normalised(moved(aside, axes.forward, 1));
      const hit = cast(flatness ? moved(moved(eye, aside, 1), direction, -setback) : eye, direction);
      if (!hit) continue;
      const light = 0.45 + 0.4 * Math.max(dot(hit.normal, SUN), 0) + 0.15 * Math.abs(dot(hit.normal, direction));
      paint(canvas, column, row, light);
      canvas.depths[row * width + column] = hit.distance * dot(direction, axes.forward) - setback;
    }
    onRow((row + 1) / height);
  }
}

/** In two dimensions solids have no end along the line of sight, so rays go across the picture, and find their edges. */
export function drawOutlines(canvas: Canvas, camera: Camera, cast: CastRay): void {
  const { width, height } = canvas;
  const { axes, eye, scale } = camera;
  const scan = (column: number, row: number, across: number, down: number, pixels: number) => {
    const [x, y] = moved(eye, offsetOf(canvas, camera, column, row), 1);
    const direction = moved(scaled(axes.right, across), axes.up, -down);
    for (let gone = 0; gone < pixels; gone++) {
      gone +=
        (cast(moved([x, y, 0], direction, gone / scale), direction)?.distance ?? Number.POSITIVE_INFINITY) * scale;
      if (gone < pixels - 1) paint(canvas, column + across * Math.ceil(gone), row + down * Math.ceil(gone), 1.8);
    }
  };
  for (let row = 0; row < height; row++) for (const way of [1, -1]) scan(way > 0 ? 0 : width - 1, row, way, 0, width);
  for (let column = 0; column < width; column++)
    for (const way of [1, -1]) scan(column, way > 0 ? 0 : height - 1, 0, way, height);
}

/** From the middle of the picture to a pixel's: at a depth of 1 with perspective, and at any depth without. */
function offsetOf({ width, height }: Canvas, { axes, scale }: Camera, column: number, row: number): Triple {
  return moved(scaled(axes.right, (column + 0.5 - width / 2) / scale), axes.up, (height / 2 - row - 0.5) / scale);
}

function paint({ pixels, width }: Canvas, column: number, row: number, light: number): void {
  const at = 4 * (row * width + column);
  for (let channel = 0; channel < 3; channel++) pixels[at + channel] = GREY[channel] * light;
  pixels[at + 3] = 1;
}
