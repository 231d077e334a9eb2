// Draws what `instances()` returns, with the shapes that the engines' shaders give it.

import { type Camera, SCREEN_AXES } from '../../framing/camera.js';
import { cross, dot, moved, normalised, scaled, type Triple } from '../../framing/vectors.js';
import type { Emitter, InstanceOptions } from '../../index.js';
import { Brush, type Cell } from './brush.js';
import { BLENDS, type Canvas } from './canvas.js';
import { drawStrips } from './strips.js';
import type { Sprites } from './texture.js';

/** Unit vectors: a sprite's right side before it turns, and the way that it turns towards. */
interface Plane {
  readonly first: Triple;
  readonly second: Triple;
  /** 1 where the top of a sprite is along `second`, and −1 where it is opposite. */
  readonly upward: number;
}

const GROUND: Plane = { first: [1, 0, 0], second: [0, 0, 1], upward: -1 };
const SCREEN: Plane = { first: [1, 0, 0], second: [0, 1, 0], upward: -1 };

export function drawEmitter(canvas: Canvas, camera: Camera, emitter: Emitter, sprites: Sprites): void {
  drawStrips(canvas, camera, emitter, sprites);
  if (['ribbon', 'none'].includes(emitter.settings.render.mode)) return;
  const { blend, mode, sort, stretch } = emitter.settings.render;
  const order: InstanceOptions = sort === 'none' ? {} : sort === 'depth' ? { sortFrom: camera.eye } : { inFront: sort };
  const { count, positionSize, color, rotation, frame, velocity } = emitter.instances({
    ...order,
    velocity: mode === 'stretched',
  });
  const brush = new Brush(canvas, BLENDS[blend]);
  const plane = planeOf(emitter, camera);
  const { eye, x: toX, y: toY, depth, flatness, scale } = camera;

  for (let i = 0, at = 0; i < count; i++, at += 4) {
    const dx = positionSize[at] - eye[0];
    const dy = positionSize[at + 1] - eye[1];
    const dz = positionSize[at + 2] - eye[2];
    const radius = positionSize[at + 3] / 2;
    const x = toX[0] * dx + toX[1] * dy + toX[2] * dz;
    const y = toY[0] * dx + toY[1] * dy + toY[2] * dz;
    const w = depth[0] * dx + depth[1] * dy + depth[2] * dz + flatness;
    if (!(w > 0 && radius > 0 && color[at + 3] > 0 && Number.isFinite(x + y + w + radius))) continue;
    brush.dip(color, at);
    const cell = cellOf(sprites, frame[i]);
    if (mode === 'billboard' && !cell) {
      brush.disc(x / w, y / w, (radius * scale) / w);
      continue;
    }
    const [side, top] =
      mode === 'stretched'
        ? stretchedSides(
            scaled([velocity[at], velocity[at + 1], velocity[at + 2]], stretch),
            radius,
            flatness ? camera.axes.forward : normalised([dx, dy, dz]),
            camera,
          )
        : turnedSides(plane, rotation[i], radius);
    brush.quad([x, y, w], camera.projectDirection(side), camera.projectDirection(top), cell);
  }
}

function planeOf({ settings, effect }: Emitter, { axes }: Camera): Plane {
  if (settings.render.mode === 'flat') return effect.dimensions === 2 ? SCREEN : GROUND;
  const upward = axes === SCREEN_AXES ? -1 : 1;
  return { first: axes.right, second: scaled(axes.up, upward), upward };
}

function cellOf({ textures, columns, rows }: Sprites, frame: number): Cell | undefined {
  if (textures.length === 0) return undefined;
  const line = Math.floor(frame / columns);
  const texture = textures[Math.floor(line / rows)];
  return texture && { texture, columns, rows, column: frame % columns, row: line % rows };
}

/** From a sprite's centre to the middle of its right side, and to the middle of its top. */
type Sides = readonly [side: Triple, top: Triple];

function turnedSides({ first, second, upward }: Plane, angle: number, radius: number): Sides {
  const [cosine, sine] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return [moved(scaled(first, cosine), second, sine), scaled(moved(scaled(second, cosine), first, -sine), upward)];
}

/** Its width and its own length face the eye, so it is still a disc when it flies along the `ray` from there. */
function stretchedSides(path: Triple, radius: number, ray: Triple, { axes }: Camera): Sides {
  const across = (direction: Triple) => moved(direction, ray, -dot(direction, ray));
  const seen = across(path);
  const along = normalised(dot(seen, seen) > 1e-10 * dot(path, path) ? seen : across(axes.right));
  return [moved(scaled(path, 0.5), along, radius), scaled(cross(along, ray), radius)];
}
