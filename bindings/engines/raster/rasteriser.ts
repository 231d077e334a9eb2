// Draws what `instances()` returns, with the shapes that the engines' shaders give it.

import type { Camera } from '../../framing/camera.js';
import { dot, moved, normalised, scaled } from '../../framing/vectors.js';
import type { Emitter, InstanceOptions } from '../../index.js';
import { Brush, type Cell } from './brush.js';
import type { Canvas } from './canvas.js';
import { blendOf, finishOf, leftNearCamera } from './finish.js';
import { Placer } from './placer.js';
import { SolidBrush } from './solid-brush.js';
import { drawStrips } from './strips.js';
import type { Sprites } from './texture.js';

/** @param onProgress - Hears the share of the sprites that are drawn. */
export function drawEmitter(
  canvas: Canvas,
  camera: Camera,
  emitter: Emitter,
  sprites: Sprites,
  onProgress: (share: number) => void,
): void {
  drawStrips(canvas, camera, emitter, sprites);
  if (['ribbon', 'none'].includes(emitter.settings.render.mode)) return;
  const { mode, sort, aspect } = emitter.settings.render;
  const { erosion, nearFade, alphaFrom } = finishOf(emitter.settings.render, camera);
  const order: InstanceOptions = sort === 'none' ? {} : sort === 'depth' ? { sortFrom: camera.eye } : { inFront: sort };
  const instances = emitter.instances({
    ...order,
    velocity: mode === 'stretched',
  });
  const brush = new Brush(canvas, blendOf(emitter.settings.render));
  brush.erosion = erosion;
  brush.alphaFrom = alphaFrom;
  const { count, positionSize, color, frame } = instances;
  const placer = new Placer(emitter, instances, camera);
  const solids = mode === 'mesh' && new SolidBrush(canvas, camera, emitter.settings.render);
  const { eye, x: toX, y: toY, depth, flatness, scale } = camera;
  const { forward } = camera.axes;

  for (let i = 0, at = 0; i < count; i++, at += 4) {
    if ((i & 255) === 255) onProgress(i / count);
    const dx = positionSize[at] - eye[0];
    const dy = positionSize[at + 1] - eye[1];
    const dz = positionSize[at + 2] - eye[2];
    const radius = positionSize[at + 3] / 2;
    const x = toX[0] * dx + toX[1] * dy + toX[2] * dz;
    const y = toY[0] * dx + toY[1] * dy + toY[2] * dz;
    const w = depth[0] * dx + depth[1] * dy + depth[2] * dz + flatness;
    if (!(w > 0 && radius > 0 && color[at + 3] > 0 && Number.isFinite(x + y + w + radius))) continue;
    brush.dip(color, at);
    if (nearFade > 0) brush.fade = leftNearCamera(w, nearFade);
    const cell = blendedCellOf(sprites, frame[i]);
    brush.centreDepth = forward[0] * dx + forward[1] * dy + forward[2] * dz;
    brush.depth = brush.centreDepth - radius;
    if (placer.isPlain && !cell) {
      brush.disc(x / w, y / w, (radius * scale) / w);
      continue;
    }
    const ray = flatness ? camera.axes.forward : normalised([dx, dy, dz]);
    const height = aspect === 'texture' && cell && !solids ? (cell.texture.aspect * cell.columns) / cell.rows : 1;
    const { axes, offset } = placer.place(i, ray, height);
    const centre = moved([positionSize[at], positionSize[at + 1], positionSize[at + 2]], offset, 1);
    const [side, top] = [axes[0], axes[1]].map((axis) => camera.projectDirection(scaled(axis, 0.5)));
    if (canvas.bodyDepths) {
      brush.centreDepth += dot(offset, forward);
      brush.slope = [dot(axes[0], forward) / 2, dot(axes[1], forward) / 2];
    }
    if (solids) solids.paint(centre, axes, ray, color.subarray(at, at + 4), cell);
    else brush.quad(camera.project(centre), side, top, cell);
  }
}

function blendedCellOf(sprites: Sprites, frame: number): Cell | undefined {
  const whole = Math.floor(frame);
  const cell = cellOf(sprites, whole);
  if (!cell || whole === frame) return cell;
  return { ...cell, next: cellOf(sprites, (whole + 1) % sprites.frames), share: frame - whole };
}

function cellOf({ textures, columns, rows }: Sprites, frame: number): Cell | undefined {
  if (textures.length === 0) return undefined;
  const line = Math.floor(frame / columns);
  const texture = textures[Math.floor(line / rows)];
  return texture && { texture, columns, rows, column: frame % columns, row: line % rows };
}
