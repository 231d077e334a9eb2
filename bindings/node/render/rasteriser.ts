// Draws what `instances()` returns, as the engines' shaders do.
import type { Emitter, InstanceOptions } from '../../index.js';
import type { Camera } from './camera.js';
import { BLENDS, type Blend, type Canvas } from './canvas.js';
import { DISC_COVER, discOpacity } from './disc.js';
import { cross, dot, moved, scaled, type Triple } from './vectors.js';

/** The effect stays at the origin, so an emitter's space is the world's, whether it is local or not. */
export function drawEmitter(canvas: Canvas, camera: Camera, emitter: Emitter): void {
  const { blend, mode, sort, stretch } = emitter.settings.render;
  const order: InstanceOptions = sort === 'none' ? {} : sort === 'depth' ? { sortFrom: camera.eye } : { inFront: sort };
  const { count, positionSize, color, velocity } = emitter.instances({ ...order, velocity: mode === 'stretched' });
  const brush = new Brush(canvas, BLENDS[blend]);
  const flat = mode === 'flat' && emitter.effect.dimensions === 3;
  const { eye, x: toX, y: toY, depth, flatness, scale } = camera;

  for (let at = 0; at < 4 * count; at += 4) {
    const dx = positionSize[at] - eye[0];
    const dy = positionSize[at + 1] - eye[1];
    const dz = positionSize[at + 2] - eye[2];
    const radius = positionSize[at + 3] / 2;
    const x = toX[0] * dx + toX[1] * dy + toX[2] * dz;
    const y = toY[0] * dx + toY[1] * dy + toY[2] * dz;
    const w = depth[0] * dx + depth[1] * dy + depth[2] * dz + flatness;
    if (!(w > 0 && radius > 0 && color[at + 3] > 0 && Number.isFinite(x + y + w + radius))) continue;
    brush.dip(color, at);
    if (flat) {
      brush.quad([x, y, w], camera.projectDirection([radius, 0, 0]), camera.projectDirection([0, 0, -radius]));
    } else if (mode === 'stretched') {
      const [vx, vy, vw] = camera.projectDirection([velocity[at], velocity[at + 1], velocity[at + 2]]);
      const motion: Triple = [vx - (vw * x) / w, vy - (vw * y) / w, 0];
      const speed = Math.hypot(motion[0], motion[1]);
      const along: Triple = speed > 0 ? scaled(motion, 1 / speed) : [1, 0, 0];
      const across: Triple = [along[1] * radius * scale, -along[0] * radius * scale, 0];
      brush.quad([x, y, w], scaled(along, radius * scale + (speed * stretch) / 2), across);
    } else {
      brush.disc(x / w, y / w, (radius * scale) / w);
    }
  }
}

/** Paints in one colour at a time. Places are in pixels from the middle of the canvas. */
class Brush {
  r = 0.5;
  g = 0.5;
  b = 0.5;
  a = 0.5;

  constructor(
    readonly canvas: Canvas,
    readonly blend: Blend,
  ) {}

  dip(color: Uint8Array, at: number): void {
    this.r = color[at] / 255;
    this.g = color[at + 1] / 255;
    this.b = color[at + 2] / 255;
    this.a = color[at + 3] / 255;
  }

  disc(x: number, y: number, radius: number): void {
    const { pixels, width, height } = this.canvas;
    const column = x + width / 2 - 0.5;
    const row = y + height / 2 - 0.5;
    // A disc that could slip between pixel centres shares its whole cover among the nearest four.
    const tiny = radius < 1;
    const reach = tiny ? 1 : radius;
    const strength = tiny ? this.a * Math.min(DISC_COVER * radius * radius, 1) : this.a;
    const right = Math.min(column + reach, width - 1);
    const bottom = Math.min(row + reach, height - 1);
    for (let j = Math.max(Math.ceil(row - reach), 0); j <= bottom; j++) {
      const v = (j - row) / reach;
      for (let i = Math.max(Math.ceil(column - reach), 0); i <= right; i++) {
        const u = (i - column) / reach;
        const cover = tiny ? (1 - Math.abs(u)) * (1 - Math.abs(v)) : discOpacity(u * u + v * v);
        if (cover > 0) this.blend(pixels, 4 * (j * width + i), this.r, this.g, this.b, strength * cover);
      }
    }
  }

  /** A sprite at any slant: its centre and its half-sides, as the camera projects them. */
  quad(centre: Triple, side: Triple, top: Triple): void {
    const { pixels, width, height } = this.canvas;
    // A side shorter than a pixel is widened to one, and the sprite fades to match.
    const [thinU, thinV] = [side, top].map((axis) => Math.min(pixelLength(centre, axis), 1));
    const [u, v] = [scaled(side, 1 / thinU), scaled(top, 1 / thinV)];
    const strength = this.a * thinU * thinV;
    // The rows of the inverse of [u v centre], but for its determinant, take a pixel back to the sprite.
    const [toU, toV, toW] = [cross(v, centre), cross(centre, u), cross(u, v)];
    const facing = dot(centre, toW);
    if (!(Math.abs(facing) > 0)) return;
    const [left, right] = pixelRange(centre, u, v, 0, width);
    const [first, last] = pixelRange(centre, u, v, 1, height);
    for (let j = first; j <= last; j++) {
      const y = j + 0.5 - height / 2;
      for (let i = left; i <= right; i++) {
        const x = i + 0.5 - width / 2;
        const w = toW[0] * x + toW[1] * y + toW[2];
        const s = (toU[0] * x + toU[1] * y + toU[2]) / w;
        const t = (toV[0] * x + toV[1] * y + toV[2]) / w;
        if (!(w * facing > 0 && Math.abs(s) < 1 && Math.abs(t) < 1)) continue;
        this.blend(pixels, 4 * (j * width + i), this.r, this.g, this.b, strength * discOpacity(s * s + t * t));
      }
    }
  }
}

function pixelLength([x, y, w]: Triple, axis: Triple): number {
  return Math.hypot(axis[0] - (axis[2] * x) / w, axis[1] - (axis[2] * y) / w) / w;
}

/** The pixels that a quad spans along one axis: all of them, if a corner is behind the camera. */
function pixelRange(centre: Triple, u: Triple, v: Triple, axis: 0 | 1, pixels: number): [number, number] {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < 4; index++) {
    const corner = moved(moved(centre, u, index & 1 ? 1 : -1), v, index & 2 ? 1 : -1);
    if (corner[2] <= 0) return [0, pixels - 1];
    const place = corner[axis] / corner[2] + pixels / 2 - 0.5;
    low = Math.min(low, place);
    high = Math.max(high, place);
  }
  return [Math.max(Math.ceil(low), 0), Math.min(high, pixels - 1)];
}
