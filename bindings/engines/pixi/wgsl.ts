// The WebGPU shaders: glsl.ts, line for line.
import { GpuProgram } from 'pixi.js';
import type { Look } from '../../render/look.js';
import { FRAMES, ROWS, SHEET, Texels, UNIFORMS } from './uniforms.js';

export function gpuProgramOf(look: Look): GpuProgram {
  const source = bindings(look) + vertexShader(look) + fragmentShader(look);
  return GpuProgram.from({
    name: 'motes',
    vertex: { source, entryPoint: 'mainVertex' },
    fragment: { source, entryPoint: 'mainFragment' },
  });
}

/** PixiJS fills the first two groups, which it knows by their names. */
function bindings(look: Look): string {
  const textures = look.textures.map(
    (_, i) => `
@group(2) @binding(${2 * i + 1}) var uTexture${i}: texture_2d<f32>;
@group(2) @binding(${2 * i + 2}) var uSampler${i}: sampler;`,
  );
  return /* wgsl */ `
struct GlobalUniforms {
  uProjectionMatrix: mat3x3<f32>,
  uWorldTransformMatrix: mat3x3<f32>,
  uWorldColorAlpha: vec4<f32>,
  uResolution: vec2<f32>,
}
struct LocalUniforms { uTransformMatrix: mat3x3<f32>, uColor: vec4<f32>, uRound: f32 }
struct Motes { uMotes: array<vec4<f32>, ${UNIFORMS}> }
struct Varyings { @builtin(position) position: vec4f, @location(0) color: vec4f, @location(1) place: vec4f }
@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
@group(2) @binding(0) var<uniform> motes: Motes;${textures.join('')}`;
}

function vertexShader(look: Look): string {
  const textures = look.textures.length;
  const stretched = look.mode === 'stretched';
  const inputs = ['aPosition: vec2<f32>', 'aPositionSize: vec4<f32>', 'aColor: vec4<f32>'];
  inputs.push(stretched ? 'aVelocity: vec4<f32>' : 'aRotation: f32');
  if (textures > 0) inputs.push('aFrame: f32');
  if (look.instanceTransforms) inputs.push('aRowX: vec4<f32>', 'aRowY: vec4<f32>');
  return /* wgsl */ `
@vertex
fn mainVertex(${inputs.map((input, i) => `@location(${i}) ${input}, `).join('')}) -> Varyings {
  let sheet = motes.uMotes[${SHEET}];
  var corner = aPosition;
  var place = vec4f(corner, 0.0, ${Texels.softDisc}.0);
  ${textures > 0 ? cutFrame(textures) : ''}
  let rowX = ${look.instanceTransforms ? 'aRowX' : `motes.uMotes[${ROWS}]`};
  let rowY = ${look.instanceTransforms ? 'aRowY' : `motes.uMotes[${ROWS + 1}]`};
  ${stretched ? STRETCH : TURN}
  let point = vec4f(aPositionSize.xyz + offset, 1.0);
  let toClip = globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix * localUniforms.uTransformMatrix;
  let position = toClip * vec3f(dot(rowX, point), dot(rowY, point), 1.0);
  let color = vec4f(aColor.rgb * aColor.a, aColor.a) * localUniforms.uColor * globalUniforms.uWorldColorAlpha;
  return Varyings(vec4f(position.xy, 0.0, 1.0), color, place);
}`;
}

function cutFrame(textures: number): string {
  return /* wgsl */ `
  let line = floor((aFrame - sheet.z + 0.5) / sheet.x);
  let index = floor((line + 0.5) / sheet.y);
  let middle = vec2f(aFrame - sheet.z - line * sheet.x, line - index * sheet.y) + 0.5;
  let listed = clamp(index, 0.0, ${textures - 1}.0);
  let at = ${FRAMES} + 3 * i32(listed);
  let kept = motes.uMotes[at];
  let frame = motes.uMotes[at + 1];
  let axes = motes.uMotes[at + 2];
  let spot = clamp((middle + corner) / sheet.xy, kept.xy, kept.zw);
  let share = (spot - kept.xy) / max(kept.zw - kept.xy, vec2f(1e-9));
  if (frame.w != ${Texels.softDisc}.0) { place = vec4f(frame.xy + share.x * axes.xy + share.y * axes.zw, index, frame.w); }
  corner = select(vec2f(0.0), (spot * sheet.xy - middle) * vec2f(1.0, frame.z), index == listed);`;
}

const TURN = /* wgsl */ `
  let c = cos(aRotation);
  let s = sin(aRotation);
  let offset = vec3f(c * corner.x - s * corner.y, s * corner.x + c * corner.y, 0.0) * aPositionSize.w;`;

const STRETCH = /* wgsl */ `
  let path = aVelocity.xyz * sheet.w;
  let along = select(vec2f(1.0, 0.0), normalize(path.xy), dot(path.xy, path.xy) > 1e-20);
  let offset = path * corner.x + vec3f(along * corner.x + vec2f(-along.y, along.x) * corner.y, 0.0) * aPositionSize.w;`;

function fragmentShader({ textures }: Look): string {
  const samples = textures.map(
    (_, i) => `else if (place.z < ${i}.5) { texel = textureSampleGrad(uTexture${i}, uSampler${i}, place.xy, dx, dy); }`,
  );
  return /* wgsl */ `
@fragment
fn mainFragment(@location(0) color: vec4f, @location(1) place: vec4f) -> @location(0) vec4f {
  let dx = dpdx(place.xy);
  let dy = dpdy(place.xy);
  let inside = max(1.0 - 4.0 * dot(place.xy, place.xy), 0.0);
  var texel = vec4f(0.0);
  if (place.w > ${Texels.softDisc - 0.5}) { texel = vec4f(inside * inside); }
  ${samples.join('\n  ')}
  if (abs(place.w - ${Texels.straight}.0) < 0.5) { texel = vec4f(texel.rgb * texel.a, texel.a); }
  return texel * color;
}`;
}
