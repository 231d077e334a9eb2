import type { Camera } from '../../framing/camera.js';
import { cross, dot, moved, normalised, type Triple } from '../../framing/vectors.js';
import type { RenderSettings } from '../../index.js';
import { FORM_LIGHT, isBody, solidOf } from '../../render/shape.js';
import { type Triangle, trianglesOf } from '../../render/solids.js';
import type { Cell } from './brush.js';
import type { Canvas } from './canvas.js';
import { blendOf, finishOf } from './finish.js';
import { type Basis, inBasis } from './placer.js';
import { StripBrush } from './strip-brush.js';

/** Paints one emitter's meshes. As on a GPU, a body hides whatever is drawn behind it afterwards. */
export class SolidBrush {
  readonly #canvas: Canvas;
  readonly #camera: Camera;
  readonly #render: RenderSettings;
  readonly #triangles: readonly Triangle[];
  readonly #isBody: boolean;

  constructor(canvas: Canvas, camera: Camera, render: RenderSettings) {
    const mesh = solidOf(render);
    const textures = render.texture?.length ? [render.texture].flat() : [];
    this.#canvas = canvas;
    this.#camera = camera;
    this.#render = render;
    this.#triangles = trianglesOf(mesh);
    this.#isBody = isBody({ kind: 'solid', blend: render.blend, textures, shape: { mesh } });
    if (this.#isBody)
      canvas.bodyDepths ??= new Float32Array(canvas.width * canvas.height).fill(Number.POSITIVE_INFINITY);
  }

  /** @param color - Four bytes. */
  paint(centre: Triple, axes: Basis, ray: Triple, color: Uint8Array, cell: Cell | undefined): void {
    const camera = this.#camera;
    const sprites = cell && { ...cell, textures: [cell.texture], frames: 1 };
    const brush = new StripBrush(
      this.#canvas,
      blendOf(this.#render),
      finishOf(this.#render, camera),
      sprites,
      this.#isBody,
    );
    // These take normals to the world, whatever the scale.
    const normals: Basis = [cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])];
    for (const triangle of this.#triangles) {
      const [a, b, c] = triangle.map(({ position, normal, uv }) => {
        const point = moved(centre, inBasis(axes, position), 1);
        const light = (this.#isBody ? this.#formLight(normalised(inBasis(normals, normal)), ray) : 1) / 255;
        const [u, v] = [(cell?.column ?? 0) + uv[0], (cell?.row ?? 0) + 1 - uv[1]];
        return {
          place: camera.project(point),
          depth: camera.depthOf(point),
          values: [color[0] * light, color[1] * light, color[2] * light, color[3] / 255, u, v, 0, 0],
        };
      });
      brush.triangle(a, b, c);
    }
  }

  #formLight(normal: Triple, ray: Triple): number {
    const { right, up, forward } = this.#camera.axes;
    const { least, gain, towards } = FORM_LIGHT;
    const cosine = dot([dot(normal, right), dot(normal, up), -dot(normal, forward)], towards);
    return Math.min(least + gain * (Math.max(dot(normal, ray) > 0 ? -cosine : cosine, 0) || 0), 1);
  }
}
