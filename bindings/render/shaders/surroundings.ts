// The uniforms that follow the scene, the camera or the user's own values, and so are rewritten before each draw.

import type { CustomMaterial } from '../custom-material.js';
import type { Look } from '../look.js';

/** What an engine knows of a render, in view space and in its own encoding of colour. */
export class Surroundings {
  /** From the particle world's coordinates, column-major. */
  readonly toView = new Float64Array(16);
  readonly ambient = new Float64Array(3);
  readonly sunlight = new Float64Array(3);
  /** A unit vector. */
  readonly towardsSun = new Float64Array(3);
  /** Whether the scene's depth was drawn from this camera. */
  hasDepth = false;
  /** A texel `d` of that depth is (x d + y) / (z d + w) in front of the camera. */
  readonly depthTerms = new Float64Array(4);
  /** It is then 2 ^ (x d + y) + z instead. */
  depthIsLogarithmic = false;

  /** For a depth buffer, whose texel `d` is `scale` × d + `offset` in clip space. */
  setDepthTerms(projection: ArrayLike<number>, scale: number, offset: number, forwardZ: number): void {
    const terms = this.depthTerms;
    terms[0] = -forwardZ * projection[15] * scale;
    terms[1] = forwardZ * (projection[14] - projection[15] * offset);
    terms[2] = projection[11] * scale;
    terms[3] = projection[11] * offset - projection[10];
  }
}

/** Writes a uniform's four numbers. */
export type Follower = (value: number[], surroundings: Surroundings) => void;

export function followersOf({ shading }: Look, material: CustomMaterial | undefined): Record<string, Follower> {
  const { softness, nearFade, ground, lit } = shading;
  const followers: Record<string, Follower> = {};
  if (softness > 0 || nearFade > 0) {
    followers.fading = (value, { toView, hasDepth, depthIsLogarithmic }) => {
      const scale = Math.sqrt(toView[0] ** 2 + toView[1] ** 2 + toView[2] ** 2);
      value[0] = softness * scale;
      value[1] = nearFade * scale;
      value[2] = hasDepth ? 1 : 0;
      value[3] = depthIsLogarithmic ? 1 : 0;
    };
  }
  if (softness > 0) followers.depthTerms = (value, { depthTerms }) => copy(value, depthTerms);
  if (ground) followers.ground = (value, { toView }) => movePlane(value, ground, toView);
  if (lit) {
    followers.ambient = (value, { ambient }) => copy(value, ambient);
    followers.sunlight = (value, { sunlight }) => copy(value, sunlight);
    followers.towardsSun = (value, { towardsSun }) => copy(value, towardsSun);
  }
  const uniforms = material?.uniforms ?? {};
  for (const name of Object.keys(uniforms)) {
    followers[`own_${name}`] = (value) => {
      const own = uniforms[name];
      if (typeof own === 'number') value[0] = own;
      else copy(value, own);
    };
  }
  return followers;
}

function copy(value: number[], source: ArrayLike<number>): void {
  for (let i = 0; i < source.length && i < 4; i++) value[i] = source[i];
}

/** By the matrix's inverse transpose, so that the result still gives heights in the plane's own units. */
function movePlane(out: number[], plane: readonly number[], m: Float64Array): void {
  let determinant = 0;
  for (let row = 0; row < 3; row++) {
    const next = (row + 1) % 3;
    const last = (row + 2) % 3;
    out[row] = 0;
    for (let column = 0; column < 3; column++) {
      const a = 4 * ((column + 1) % 3);
      const b = 4 * ((column + 2) % 3);
      const cofactor = m[a + next] * m[b + last] - m[a + last] * m[b + next];
      out[row] += cofactor * plane[column];
      if (column === 0) determinant += cofactor * m[row];
    }
  }
  out[3] = plane[3];
  for (let row = 0; row < 3; row++) {
    out[row] /= determinant;
    out[3] -= out[row] * m[12 + row];
  }
}
