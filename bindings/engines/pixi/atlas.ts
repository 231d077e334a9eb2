// Shader functions for PixiJS's textures, which may be trimmed and turned frames of an atlas. uniforms.ts has their data.
import type { ShaderFunction } from '../../render/shaders/language.js';
import { Texels } from './uniforms.js';

const FRAME = { place: 'vec4', corner: 'vec2', kept: 'vec4', frame: 'vec4' } as const;

/** Takes a place in the whole image to the atlas, with the `Texels` in w. */
export const IN_ATLAS: ShaderFunction = {
  name: 'inAtlas',
  parameters: { ...FRAME, axes: 'vec4' },
  returns: 'vec4',
  body: {
    glsl: /* glsl */ `
  if (frame.w == ${Texels.softDisc}.0) return vec4(corner, 0.0, frame.w);
  vec2 share = (clamp(place.xy, kept.xy, kept.zw) - kept.xy) / max(kept.zw - kept.xy, 1e-9);
  return vec4(frame.xy + share.x * axes.xy + share.y * axes.zw, place.z, frame.w);`,
    wgsl: /* wgsl */ `
  if (frame.w == ${Texels.softDisc}.0) { return vec4f(corner, 0.0, frame.w); }
  let share = (clamp(place.xy, kept.xy, kept.zw) - kept.xy) / max(kept.zw - kept.xy, vec2f(1e-9));
  return vec4f(frame.xy + share.x * axes.xy + share.y * axes.zw, place.z, frame.w);`,
  },
};

/** Shrinks a quad to what is left of its cell after trimming, so that it never samples the frame's neighbours. */
export const TRIMMED: ShaderFunction = {
  name: 'trimmed',
  parameters: { ...FRAME, sheet: 'vec4' },
  returns: 'vec2',
  body: {
    glsl: 'return (corner + (clamp(place.xy, kept.xy, kept.zw) - place.xy) * sheet.xy) * vec2(1.0, frame.z);',
    wgsl: 'return (corner + (clamp(place.xy, kept.xy, kept.zw) - place.xy) * sheet.xy) * vec2f(1.0, frame.z);',
  },
};
