import { cross, dot, type Triple } from '../../framing/vectors.js';
import { discOpacity } from './brush.js';
import type { Blend, Canvas } from './canvas.js';
import { coverOf, eroded, type Finish, leftNearCamera } from './finish.js';
import { type Sprites, sampleLevel } from './texture.js';

export interface Vertex {
  /** As the camera projects it. */
  readonly place: Triple;
  readonly depth: number;
  /** r, g, b and a, then u and v in the texture, then x and y on the soft disc. */
  readonly values: readonly number[];
}

/** Sampling just off a pixel's centre gives it to only one of two triangles that meet there. */
const [SAMPLE_X, SAMPLE_Y] = [0.5001, 0.50003];

/** A body's depth is kept a little long, so that rounding hides nothing in its own plane. */
const DEPTH_SLACK = 1 + 2e-7;

const texel = new Float32Array(4);
const value = new Float64Array(8);

/** Paints triangles whose colour varies, with the first cell of the first texture. */
export class StripBrush {
  constructor(
    readonly canvas: Canvas,
    readonly blend: Blend,
    readonly finish: Finish,
    readonly sprites: Sprites | undefined,
    readonly isBody = false,
  ) {}

  /** Between two pairs of vertices. */
  quad([a, b]: readonly Vertex[], [c, d]: readonly Vertex[]): void {
    this.triangle(a, c, b);
    this.triangle(b, c, d);
  }

  triangle(a: Vertex, b: Vertex, c: Vertex): void {
    const { pixels, width, height, depths, bodyDepths } = this.canvas;
    const { erosion, nearFade, alphaFrom } = this.finish;
    const places = [a.place, b.place, c.place];
    // These are the rows of the inverse, which takes a pixel to each vertex's weight.
    const [toA, toB, toC] = [cross(b.place, c.place), cross(c.place, a.place), cross(a.place, b.place)];
    const determinant = dot(a.place, toA);
    if (!(Math.abs(determinant) > 1e-12) || places.every(([, , w]) => w <= 0)) return;
    const [[left, right], [top, bottom]] = [rangeOf(places, 0, width), rangeOf(places, 1, height)];
    const { textures = [], columns = 1, rows = 1 } = this.sprites ?? {};
    const level = textures[0]?.levelFor(Infinity, Math.max(right - left, bottom - top, 1) * rows);
    for (let j = top; j <= bottom; j++) {
      const y = j + SAMPLE_Y - height / 2;
      for (let i = left; i <= right; i++) {
        const x = i + SAMPLE_X - width / 2;
        const ofA = (toA[0] * x + toA[1] * y + toA[2]) / determinant;
        const ofB = (toB[0] * x + toB[1] * y + toB[2]) / determinant;
        const ofC = (toC[0] * x + toC[1] * y + toC[2]) / determinant;
        if (!(ofA >= 0 && ofB >= 0 && ofC >= 0)) continue;
        const depth = (ofA * a.depth + ofB * b.depth + ofC * c.depth) / (ofA + ofB + ofC);
        if (depths && depths[j * width + i] < depth) continue;
        if (bodyDepths && bodyDepths[j * width + i] < depth) continue;
        if (bodyDepths && this.isBody) bodyDepths[j * width + i] = depth * DEPTH_SLACK;
        for (let k = 0; k < value.length; k++)
          value[k] = (ofA * a.values[k] + ofB * b.values[k] + ofC * c.values[k]) / (ofA + ofB + ofC);
        if (level) sampleLevel(level, value[4] / columns, value[5] / rows, texel);
        else texel.fill(discOpacity(4 * (value[6] ** 2 + value[7] ** 2)));
        if (!(texel[3] > 0)) continue;
        for (let k = 0; k < 3; k++) value[k] *= texel[k] / texel[3];
        const opacity = eroded(level ? coverOf(alphaFrom, texel[3], value[0]) : texel[3], value[3], erosion);
        // The weights sum to 1 over the depth.
        const alpha = opacity * leftNearCamera(1 / (ofA + ofB + ofC), nearFade);
        this.blend(pixels, 4 * (j * width + i), value[0], value[1], value[2], alpha);
      }
    }
  }
}

/** The pixels that these span along one axis: all of them, if one is behind the camera. */
function rangeOf(places: readonly Triple[], axis: 0 | 1, pixels: number): [number, number] {
  if (places.some(([, , w]) => w <= 0)) return [0, pixels - 1];
  const along = places.map((place) => place[axis] / place[2] + pixels / 2 - 0.5);
  return [Math.max(Math.floor(Math.min(...along)), 0), Math.min(Math.max(...along), pixels - 1)];
}
