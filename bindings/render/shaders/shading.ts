// The colour of a fragment, for every kind of draw. Engines add their own fog, tone mapping and blending.
import type { Look } from '../look.js';
import { type Code, inBoth, type ShaderFunction, typeName } from './language.js';

/** How an engine holds colours while it shades: sRGB or linear with straight alpha, or sRGB multiplied by alpha. */
export type Encoding = 'srgb' | 'linear' | 'premultiplied';

/** Each returns the particle's `color` in that encoding. */
export const TINTS: Record<Encoding, Code> = {
  srgb: inBoth(() => 'return color;'),
  linear: {
    glsl: 'return vec4(mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb)), color.a);',
    wgsl: 'return vec4f(mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3f(2.4)), step(vec3f(0.04045), color.rgb)), color.a);',
  },
  premultiplied: {
    glsl: 'return vec4(color.rgb * color.a, color.a);',
    wgsl: 'return vec4f(color.rgb * color.a, color.a);',
  },
};

/** The opacity of the default sprite. */
export const DISC: ShaderFunction = {
  name: 'motesDisc',
  parameters: { point: 'vec2' },
  returns: 'float',
  body: {
    glsl: 'float inside = max(1.0 - 4.0 * dot(point, point), 0.0);\n  return inside * inside;',
    wgsl: 'let inside = max(1.0 - 4.0 * dot(point, point), 0.0);\n  return inside * inside;',
  },
};

/** Returns the fragment's colour, in the same encoding. It reads the varyings, the samples and the settings by name. */
export function shade({ textures }: Look, encoding: Encoding): Code {
  const white = encoding === 'premultiplied' ? '' : '1.0, 1.0, 1.0, ';
  return inBoth((language) => {
    const disc = `${typeName('vec4', language)}(${white}motesDisc(place.xy))`;
    return `return tint * ${textures.length > 0 ? 'texel' : disc};`;
  });
}

/** Statements for an engine's sampling function: they return `sample(i)` for the texture that `place` names. */
export function chooseTexture({ textures }: Look, sample: (index: number) => string): string {
  const last = textures.length - 1;
  const branch = (i: number) => (i < last ? `if (place.z < ${i}.5) { return ${sample(i)}; }` : `return ${sample(i)};`);
  return textures.map((_, i) => branch(i)).join('\n  ');
}
