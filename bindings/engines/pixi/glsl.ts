// The WebGL shaders, in the dialect that PixiJS compiles for WebGL 1 and 2. wgsl.ts does the same for WebGPU.
import { GlProgram } from 'pixi.js';
import type { Look } from '../../render/look.js';
import { SOFT_DISC_GLSL } from '../../render/sprite-glsl.js';
import { FRAMES, ROWS, SHEET, Texels, UNIFORMS } from './uniforms.js';

export function glProgramOf(look: Look): GlProgram {
  return GlProgram.from({
    name: 'motes',
    vertex: vertexShader(look),
    fragment: fragmentShader(look),
    preferredFragmentPrecision: 'highp',
  });
}

function vertexShader(look: Look): string {
  const textures = look.textures.length;
  const stretched = look.mode === 'stretched';
  return /* glsl */ `
in vec2 aPosition;
in vec4 aPositionSize;
in vec4 aColor;
${stretched ? 'in vec4 aVelocity;' : 'in float aRotation;'}
${textures > 0 ? 'in float aFrame;' : ''}
${look.instanceTransforms ? 'in vec4 aRowX; in vec4 aRowY;' : ''}
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
uniform vec4 uMotes[${UNIFORMS}];
out vec4 vColor;
out vec4 vPlace;

void main() {
  vec4 sheet = uMotes[${SHEET}];
  vec2 corner = aPosition;
  vPlace = vec4(corner, 0.0, ${Texels.softDisc}.0);
  ${textures > 0 ? cutFrame(textures) : ''}
  vec4 rowX = ${look.instanceTransforms ? 'aRowX' : `uMotes[${ROWS}]`};
  vec4 rowY = ${look.instanceTransforms ? 'aRowY' : `uMotes[${ROWS + 1}]`};
  ${stretched ? STRETCH : TURN}
  vec4 point = vec4(aPositionSize.xyz + offset, 1.0);
  vec3 position = vec3(dot(rowX, point), dot(rowY, point), 1.0);
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * position).xy, 0.0, 1.0);
  vColor = vec4(aColor.rgb * aColor.a, aColor.a) * uColor * uWorldColorAlpha;
}`;
}

/** Shrinks the quad to what is left of its cell after trimming, so that it never samples the frame's neighbours. */
function cutFrame(textures: number): string {
  return /* glsl */ `
  float line = floor((aFrame - sheet.z + 0.5) / sheet.x);
  float index = floor((line + 0.5) / sheet.y);
  vec2 middle = vec2(aFrame - sheet.z - line * sheet.x, line - index * sheet.y) + 0.5;
  float listed = clamp(index, 0.0, ${textures - 1}.0);
  int at = ${FRAMES} + 3 * int(listed);
  vec4 kept = uMotes[at], frame = uMotes[at + 1], axes = uMotes[at + 2];
  vec2 spot = clamp((middle + corner) / sheet.xy, kept.xy, kept.zw);
  vec2 share = (spot - kept.xy) / max(kept.zw - kept.xy, 1e-9);
  if (frame.w != ${Texels.softDisc}.0) vPlace = vec4(frame.xy + share.x * axes.xy + share.y * axes.zw, index, frame.w);
  corner = index == listed ? (spot * sheet.xy - middle) * vec2(1.0, frame.z) : vec2(0.0);`;
}

const TURN = /* glsl */ `
  float c = cos(aRotation), s = sin(aRotation);
  vec3 offset = vec3(c * corner.x - s * corner.y, s * corner.x + c * corner.y, 0.0) * aPositionSize.w;`;

const STRETCH = /* glsl */ `
  vec3 path = aVelocity.xyz * sheet.w;
  vec2 along = dot(path.xy, path.xy) > 1e-20 ? normalize(path.xy) : vec2(1.0, 0.0);
  vec3 offset = path * corner.x + vec3(along * corner.x + vec2(-along.y, along.x) * corner.y, 0.0) * aPositionSize.w;`;

function fragmentShader({ textures }: Look): string {
  return /* glsl */ `
in vec4 vColor;
in vec4 vPlace;
out vec4 finalColor;
${textures.map((_, i) => `uniform sampler2D uTexture${i};`).join('\n')}
${SOFT_DISC_GLSL}

void main() {
  vec4 texel = vec4(0.0);
  if (vPlace.w > ${Texels.softDisc - 0.5}) texel = vec4(motesDisc(vPlace.xy));
  ${textures.map((_, i) => `else if (vPlace.z < ${i}.5) texel = texture(uTexture${i}, vPlace.xy);`).join('\n  ')}
  if (abs(vPlace.w - ${Texels.straight}.0) < 0.5) texel.rgb *= texel.a;
  finalColor = texel * vColor;
}`;
}
