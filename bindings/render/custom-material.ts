// The user's own shading, which `render.material` names.
import { badArgument, checkOptions } from '../core/checks/arguments.js';

/**
 * The body of a function that returns a fragment's colour, with straight alpha. It can read `color` (what Motes would
 * draw), `tint` (the particle's colour), `texel`, `uv` and each of its uniforms.
 *
 * @example
 * { glsl: 'return vec4(color.rgb, color.a * step(cut, uv.y));', uniforms: { cut: 0.5 } }
 */
export interface CustomMaterial {
  /** For WebGL. */
  readonly glsl?: string;
  /** For WebGPU. */
  readonly wgsl?: string;
  /** Numbers, or arrays of 2 to 4. They are read for each draw, so they can be changed at any time. */
  readonly uniforms?: Readonly<Record<string, number | ArrayLike<number>>>;
}

export const MATERIAL_INPUTS = { color: 'vec4', tint: 'vec4', texel: 'vec4', uv: 'vec2' } as const;
const MOST_UNIFORMS = 8;

export function checkMaterials(materials: Readonly<Record<string, CustomMaterial>>): void {
  if (Object(materials) !== materials || Array.isArray(materials))
    throw badArgument('an object of materials by name', materials, 'options.materials');
  for (const [name, material] of Object.entries(materials)) {
    const path = `options.materials.${name}`;
    const sources = [material?.glsl, material?.wgsl].filter((source) => source !== undefined);
    if (sources.length === 0 || sources.some((source) => typeof source !== 'string'))
      throw badArgument('{ glsl, wgsl, uniforms }, with the body of a function in either language', material, path);
    checkOptions(material, ['glsl', 'wgsl', 'uniforms']);
    const uniforms = Object.entries(material.uniforms ?? {});
    if (uniforms.length > MOST_UNIFORMS)
      throw badArgument(`at most ${MOST_UNIFORMS} uniforms`, uniforms.length, `${path}.uniforms`);
    for (const [key, value] of uniforms) {
      if (!/^[a-z][a-z\d]*$/i.test(key) || Object.hasOwn(MATERIAL_INPUTS, key))
        throw badArgument(
          'a name of letters and digits, other than color, tint, texel and uv',
          key,
          `${path}.uniforms`,
        );
      if (typeof value !== 'number' && (typeof value !== 'object' || ![2, 3, 4].includes(value?.length)))
        throw badArgument('a number, or an array of 2 to 4', value, `${path}.uniforms.${key}`);
    }
  }
}
