// Thousands of large sprites can cover a picture ten thousand times over. As games do, such an emitter is drawn on a
// coarser layer, which is then enlarged: its sprites are large, so little is lost.
import { Camera } from '../../framing/camera.js';
import type { Instances, RenderSettings } from '../../index.js';
import { BLENDS, Canvas } from './canvas.js';

/** A few seconds' work. */
const MOST_PIXELS = 2e8;

/** How many times coarser these instances must be drawn. 1 for nearly all. */
export function coarsenessFor(
  { count, positionSize, color }: Instances,
  { width, height }: Canvas,
  camera: Camera,
): number {
  const stride = Math.max(Math.floor(count / 2000), 1);
  let pixels = 0;
  for (let at = 0; at < 4 * count; at += 4 * stride) {
    const [x, y, w] = camera.project([positionSize[at], positionSize[at + 1], positionSize[at + 2]]);
    const radius = (positionSize[at + 3] * camera.scale) / (2 * w);
    const within = (middle: number, side: number) =>
      Math.max(Math.min(middle + radius, side / 2) - Math.max(middle - radius, -side / 2), 0);
    if (w > 0 && color[at + 3] > 0) pixels += stride * (within(x / w, width) * within(y / w, height) || 0);
  }
  return Math.max(Math.ceil(Math.sqrt(pixels / MOST_PIXELS)), 1);
}

export function drawCoarsely(
  canvas: Canvas,
  { axes, eye, scale, flatness }: Camera,
  blend: RenderSettings['blend'],
  coarseness: number,
  draw: (layer: Canvas, camera: Camera) => void,
): void {
  const { width, height, pixels, depths, bodyDepths } = canvas;
  const layer = new Canvas(Math.ceil(width / coarseness) + 2, Math.ceil(height / coarseness) + 2);
  if (blend === 'multiply') layer.clear([1, 1, 1, 1]);
  layer.depths = depths && resampled(depths, canvas, layer, coarseness);
  layer.bodyDepths = bodyDepths && resampled(bodyDepths, canvas, layer, coarseness);
  const before = layer.bodyDepths?.slice();
  draw(layer, new Camera(axes, eye, scale / coarseness, !flatness));
  // Only new bodies are carried back, so that the earlier ones keep their fine edges.
  const added = layer.bodyDepths?.map((depth, at) => (depth === before?.[at] ? Number.POSITIVE_INFINITY : depth));
  if (added)
    canvas.bodyDepths = resampled(added, layer, canvas, 1 / coarseness).map((depth, at) =>
      Math.min(depth, bodyDepths?.[at] ?? depth),
    );

  const mixed = new Float32Array(4);
  for (let row = 0; row < height; row++) {
    const v = (row + 0.5 - height / 2) / coarseness + layer.height / 2 - 0.5;
    for (let column = 0; column < width; column++) {
      mix(mixed, layer, (column + 0.5 - width / 2) / coarseness + layer.width / 2 - 0.5, v);
      const at = 4 * (row * width + column);
      if (blend === 'screen' || blend === 'multiply') BLENDS[blend](pixels, at, mixed[0], mixed[1], mixed[2], 1);
      // Added light has no cover, so one rule serves for both, and for a trail of either.
      else
        for (let part = 0; part < 4; part++)
          pixels[at + part] = Math.min(mixed[part] + pixels[at + part] * (1 - mixed[3]), 1);
    }
  }
}

/** The nearest of one canvas's depths for each pixel of another, whose pixels are `ratio` times as wide. */
function resampled(depths: Float32Array, from: Canvas, to: Canvas, ratio: number): Float32Array {
  const nearest = (index: number, side: number, fromSide: number) =>
    Math.min(Math.max(Math.floor((index + 0.5 - side / 2) * ratio + fromSide / 2), 0), fromSide - 1);
  return Float32Array.from({ length: to.width * to.height }, (_, at) => {
    const row = nearest(Math.floor(at / to.width), to.height, from.height);
    return depths[row * from.width + nearest(at % to.width, to.width, from.width)];
  });
}

/** Of the four pixels round a place. The layer has a margin, so they are all there. */
function mix(out: Float32Array, { pixels, width }: Canvas, u: number, v: number): void {
  const at = 4 * (Math.floor(v) * width + Math.floor(u));
  const [across, down] = [u % 1, v % 1];
  for (let channel = 0, top = at, bottom = at + 4 * width; channel < 4; channel++, top++, bottom++) {
    const above = pixels[top] + (pixels[top + 4] - pixels[top]) * across;
    out[channel] = above + (pixels[bottom] + (pixels[bottom + 4] - pixels[bottom]) * across - above) * down;
  }
}
