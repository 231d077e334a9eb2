import { cross, dot, moved, scaled, type Triple } from '../../framing/vectors.js';
import type { Blend, Canvas } from './canvas.js';
import { coverOf, eroded, type Finish } from './finish.js';
import { sampleLevel, type Texture } from './texture.js';

/** One cell of a texture's grid. */
export interface Cell {
  readonly texture: Texture;
  readonly columns: number;
  readonly rows: number;
  readonly column: number;
  readonly row: number;
  /** The cell that it is fading into, and how far. */
  readonly next?: Cell;
  readonly share?: number;
}

/** The opacity of the engines' default sprite, by the square of the distance from its centre. Its edge is at 1. */
export function discOpacity(distanceSquared: number): number {
  const inside = Math.max(1 - distanceSquared, 0);
  return inside * inside;
}

/** The integral of that over a disc of radius 1. */
const DISC_COVER = Math.PI / 3;

const texel = new Float32Array(4);
const nextTexel = new Float32Array(4);

/** Paints in one colour at a time. Places are in pixels from the middle of the canvas. */
export class Brush {
  r = 0;
  g = 0;
  b = 0;
  a = 0;
  erosion = 0;
  alphaFrom: Finish['alphaFrom'] = 'alpha';
  /** Multiplies the opacity, after erosion. */
  fade = 1;
  /** Of the sprite's nearest part, so that one which rests on a level is not cut in half. */
  depth = 0;
  centreDepth = 0;
  /** How much deeper a quad is at the ends of its two half-sides. */
  slope: readonly number[] = [0, 0];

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
    const { pixels, width, height, depths, bodyDepths } = this.canvas;
    const column = x + width / 2 - 0.5;
    const row = y + height / 2 - 0.5;
    // A disc that could slip between pixel centres shares its whole cover among the nearest four.
    const tiny = radius < 1;
    const reach = tiny ? 1 : radius;
    const strength = this.fade * (tiny ? this.a * Math.min(DISC_COVER * radius * radius, 1) : 1);
    const right = Math.min(column + reach, width - 1);
    const bottom = Math.min(row + reach, height - 1);
    for (let j = Math.max(Math.ceil(row - reach), 0); j <= bottom; j++) {
      const v = (j - row) / reach;
      for (let i = Math.max(Math.ceil(column - reach), 0); i <= right; i++) {
        if (depths && depths[j * width + i] < this.depth) continue;
        if (bodyDepths && bodyDepths[j * width + i] < this.centreDepth) continue;
        const u = (i - column) / reach;
        const cover = tiny ? (1 - Math.abs(u)) * (1 - Math.abs(v)) : this.#opacity(discOpacity(u * u + v * v));
        if (cover > 0) this.blend(pixels, 4 * (j * width + i), this.r, this.g, this.b, strength * cover);
      }
    }
  }

  /** A sprite at any slant: its centre and its half-sides, as the camera projects them. */
  quad(centre: Triple, side: Triple, top: Triple, cell: Cell | undefined): void {
    const { pixels, width, height, depths, bodyDepths } = this.canvas;
    // A side shorter than a pixel is widened to one, and the sprite fades to match.
    const [lengthU, lengthV] = [pixelLength(centre, side), pixelLength(centre, top)];
    const [thinU, thinV] = [Math.min(lengthU, 1), Math.min(lengthV, 1)];
    const [u, v] = [scaled(side, 1 / thinU), scaled(top, 1 / thinV)];
    const strength = this.fade * thinU * thinV;
    // The rows of the inverse of [u v centre], but for its determinant, take a pixel back to the sprite.
    const [toU, toV, toW] = [cross(v, centre), cross(centre, u), cross(u, v)];
    const facing = dot(centre, toW);
    if (!(Math.abs(facing) > 0)) return;
    const level = cell?.texture.levelFor(2 * lengthU * cell.columns, 2 * lengthV * cell.rows);
    const { next, share = 0 } = cell ?? {};
    const nextLevel = next?.texture.levelFor(2 * lengthU * next.columns, 2 * lengthV * next.rows);
    const [left, right] = pixelRange(centre, u, v, 0, width);
    const [first, last] = pixelRange(centre, u, v, 1, height);
    for (let j = first; j <= last; j++) {
      const y = j + 0.5 - height / 2;
      for (let i = left; i <= right; i++) {
        if (depths && depths[j * width + i] < this.depth) continue;
        const x = i + 0.5 - width / 2;
        const w = toW[0] * x + toW[1] * y + toW[2];
        const s = (toU[0] * x + toU[1] * y + toU[2]) / w;
        const t = (toV[0] * x + toV[1] * y + toV[2]) / w;
        if (!(w * facing > 0 && Math.abs(s) < 1 && Math.abs(t) < 1)) continue;
        if (bodyDepths && bodyDepths[j * width + i] < this.centreDepth + s * this.slope[0] + t * this.slope[1])
          continue;
        const at = 4 * (j * width + i);
        if (!cell || !level) {
          this.blend(pixels, at, this.r, this.g, this.b, strength * this.#opacity(discOpacity(s * s + t * t)));
          continue;
        }
        sampleLevel(level, (cell.column + (1 + s) / 2) / cell.columns, (cell.row + (1 - t) / 2) / cell.rows, texel);
        if (next && nextLevel) {
          sampleLevel(
            nextLevel,
            (next.column + (1 + s) / 2) / next.columns,
            (next.row + (1 - t) / 2) / next.rows,
            nextTexel,
          );
          for (let channel = 0; channel < 4; channel++) texel[channel] += (nextTexel[channel] - texel[channel]) * share;
        }
        const alpha = texel[3];
        if (alpha > 0)
          this.blend(
            pixels,
            at,
            (this.r * texel[0]) / alpha,
            (this.g * texel[1]) / alpha,
            (this.b * texel[2]) / alpha,
            strength * this.#opacity(coverOf(this.alphaFrom, alpha, (this.r * texel[0]) / alpha)),
          );
      }
    }
  }

  #opacity(cover: number): number {
    return eroded(cover, this.a, this.erosion);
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
