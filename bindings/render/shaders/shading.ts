// The colour of a fragment, for every kind of draw. Engines add their own fog, tone mapping and blending.
import type { Look } from '../look.js';
import { EROSION_EDGE, gainInSrgb, ignoresAlpha } from '../shading.js';
import { customFunction } from './custom.js';
import { type Code, call, inBoth, local, type ShaderFunction, typeName, type ValueType } from './language.js';
import type { Host, Setting } from './program.js';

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

/** The frame after this one. `flipbook` is how many there are, and the first and last that this draw has. */
export const NEXT_FRAME: ShaderFunction = {
  name: 'motesNextFrame',
  parameters: { frame: 'float', flipbook: 'vec4' },
  returns: 'float',
  body: inBoth(
    (language) => `
  ${local('next', 'float', language)} = (floor(frame) + 1.0) * step(floor(frame) + 1.5, flipbook.x);
  if (next < flipbook.y || next > flipbook.z) { return floor(frame); }
  return next;`,
  ),
};

/** The uniforms that shading reads and that are constant for a look. */
export function shadingSettings({ shading, firstFrame, columns, rows, textures }: Look, encoding: Encoding) {
  const { intensity, erosion, blendedFrames } = shading;
  const values: Record<string, Setting['value']> = {};
  if (intensity !== 1 || erosion > 0)
    values.finish = [encoding === 'linear' ? intensity : gainInSrgb(intensity), erosion, 0, 0];
  if (blendedFrames > 0)
    values.flipbook = [blendedFrames, firstFrame, firstFrame + columns * rows * textures.length - 1, 0];
  return values;
}

/** A varying's code: the vertex's depth, its height above the ground, and how far its frame has faded into the next. */
export function measures({ shading }: Look, placed: ShaderFunction): Code {
  const height = shading.ground ? 'dot(ground.xyz, inView) + ground.w' : '1.0';
  return inBoth(
    (language) => `
  ${local('inView', 'vec3', language)} = ${call(placed)};
  return ${typeName('vec4', language)}(inView.z * forwardZ, ${height}, ${shading.blendedFrames > 0 ? 'fract(frame)' : '0.0'}, 0.0);`,
  );
}

/**
 * Returns the fragment's colour, in the same encoding. It reads the varyings, the samples and the settings by name,
 * and `depthTexel` if the host has one.
 */
export function shade({ textures, shading }: Look, { encoding, hasDepth, material }: Host): Code {
  const { intensity, softness, nearFade, lit, erosion, alphaFrom, blendedFrames } = shading;
  const isPremultiplied = encoding === 'premultiplied';
  return inBoth((language) => {
    const vec4 = typeName('vec4', language);
    const texel =
      textures.length > 0 ? 'texel' : `${vec4}(${isPremultiplied ? '' : '1.0, 1.0, 1.0, '}motesDisc(place.xy))`;
    const straight = (color: string) =>
      isPremultiplied ? `${vec4}(${color}.rgb / max(${color}.a, 1e-6), ${color}.a)` : color;
    const steps: string[] = [];
    const add = (name: string, type: ValueType, value: string) =>
      steps.push(`${local(name, type, language)} = ${value};`);

    add('image', 'vec4', blendedFrames > 0 ? 'mix(texel, nextTexel, measures.z)' : texel);
    if (blendedFrames > 0 && !isPremultiplied) {
      // A clear texel must lend no colour.
      const weighted = 'mix(texel.rgb * texel.a, nextTexel.rgb * nextTexel.a, measures.z)';
      steps.push(`image = ${vec4}(${weighted} / max(image.a, 1e-6), image.a);`);
    }
    if (alphaFrom === 'gray') {
      const gray = `dot(${straight('image')}.rgb, ${typeName('vec3', language)}(1.0 / 3.0))`;
      const share = encoding === 'linear' ? `pow(${gray}, 1.0 / 2.2)` : gray;
      steps.push(isPremultiplied ? `image *= ${share};` : `image.a *= ${share};`);
    }
    if (intensity === 1 && softness + nearFade + erosion === 0 && !lit && !material && !ignoresAlpha(alphaFrom))
      return `${steps.join('\n  ')}\n  return tint * image;`;

    add('rgb', 'vec3', `${straight('tint')}.rgb * ${straight('image')}.rgb`);
    const red = encoding === 'linear' ? 'pow(rgb.r, 1.0 / 2.2)' : 'rgb.r';
    add('cover', 'float', alphaFrom === 'red' ? red : alphaFrom === 'none' ? '1.0' : 'image.a');
    add('alpha', 'float', 'tint.a * cover');
    if (intensity !== 1) steps.push('rgb *= finish.x;');
    if (lit) steps.push('rgb *= light.rgb;');
    if (erosion > 0)
      steps.push(`alpha = mix(alpha, max(cover + tint.a - 1.0, 0.0) / max(tint.a, ${EROSION_EDGE}), finish.y);`);
    if (nearFade > 0) steps.push('alpha *= smoothstep(0.0, 1.0, measures.x / fading.y);');
    if (softness > 0) {
      add('gap', 'float', 'measures.y');
      if (hasDepth) steps.push(`if (fading.z > 0.5) { gap = (${call(SCENE_DEPTH)} - measures.x) / fading.x; }`);
      steps.push('alpha *= smoothstep(0.0, 1.0, gap);');
    }
    add('shaded', 'vec4', `${vec4}(rgb, alpha)`);
    if (material) {
      const [own, uniforms] = customFunction(material);
      const uv = textures.length > 0 ? `${typeName('vec2', language)}(place.x, 1.0 - place.y)` : 'place.xy + 0.5';
      steps.push(
        `shaded = ${call(own, { ...uniforms, color: 'shaded', tint: straight('tint'), texel: straight('image'), uv })};`,
      );
    }
    return `${steps.join('\n  ')}\n  return ${isPremultiplied ? `${vec4}(shaded.rgb * shaded.a, shaded.a)` : 'shaded'};`;
  });
}

/** How far in front of the camera the scene is. A texel that nothing was drawn to may give 0. */
export const SCENE_DEPTH: ShaderFunction = {
  name: 'motesSceneDepth',
  parameters: { depthTexel: 'float', depthTerms: 'vec4', fading: 'vec4' },
  returns: 'float',
  body: inBoth(
    (language) => `
  if (fading.w > 0.5) { return exp2(depthTerms.x * depthTexel + depthTerms.y) + depthTerms.z; }
  ${local('depth', 'float', language)} = (depthTerms.x * depthTexel + depthTerms.y) / (depthTerms.z * depthTexel + depthTerms.w);
  if (depth > 0.0) { return depth; }
  return 1e30;`,
  ),
};

/** Statements for an engine's sampling function: they return `sample(i)` for the texture that `place` names. */
export function chooseTexture({ textures }: Look, sample: (index: number) => string): string {
  const last = textures.length - 1;
  const branch = (i: number) => (i < last ? `if (place.z < ${i}.5) { return ${sample(i)}; }` : `return ${sample(i)};`);
  return textures.map((_, i) => branch(i)).join('\n  ');
}
