// Wraps the shared WGSL, as glsl.ts does the GLSL.

import type { Look } from '../../render/look.js';
import { call, declare, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';
import { GpuProgram } from './release.js';
import { settingsIn, Texels, UNIFORMS } from './uniforms.js';
import { vertexFunctions, vertexStatements } from './vertex.js';

export function gpuProgramOf(program: Program, look: Look): GpuProgram {
  const source = bindings(look) + vertexShader(program, look) + fragmentShader(program, look);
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
@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
@group(2) @binding(0) var<uniform> motes: Motes;${textures.join('')}`;
}

function vertexShader(program: Program, look: Look): string {
  const { attributes, varyings } = program;
  const inputs = attributes.map(({ name, size }, i) => `@location(${i}) ${declare(name, typeOfSize(size), 'wgsl')}, `);
  return /* wgsl */ `
struct Varyings {
  @builtin(position) position: vec4f,
  ${varyings.map(({ name }, i) => `@location(${i}) ${name}: vec4f,`).join('\n  ')}
}
${vertexFunctions(program, 'wgsl')}

@vertex
fn mainVertex(${inputs.join('')}) -> Varyings {
  ${vertexStatements(program, look, 'wgsl', 'motes.uMotes')}
  tint *= localUniforms.uColor * globalUniforms.uWorldColorAlpha;
  let toClip = globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix * localUniforms.uTransformMatrix;
  return Varyings(vec4f((toClip * position).xy, 0.0, 1.0), ${varyings.map(({ input }) => input).join(', ')});
}`;
}

function sampling(look: Look): string {
  return /* wgsl */ `
fn fetchTexel(place: vec4f, dx: vec2f, dy: vec2f) -> vec4f {
  ${chooseTexture(look, (i) => `textureSampleGrad(uTexture${i}, uSampler${i}, place.xy, dx, dy)`)}
}

fn sampleMaps(place: vec4f) -> vec4f {
  let texel = fetchTexel(place, dpdx(place.xy), dpdy(place.xy));
  if (place.w > ${Texels.softDisc - 0.5}) { return vec4f(motesDisc(place.xy)); }
  return select(texel, vec4f(texel.rgb * texel.a, texel.a), place.w > ${Texels.straight - 0.5});
}`;
}

function fragmentShader(program: Program, look: Look): string {
  const inputs = { ...inputsOf(program.varyings, 'varyings.'), ...settingsIn('motes.uMotes', program) };
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${inputs[place.input]})`;
  return /* wgsl */ `
${define(program.fragmentFunctions, 'wgsl')}
${look.textures.length > 0 ? sampling(look) : ''}

@fragment
fn mainFragment(varyings: Varyings) -> @location(0) vec4f {
  return ${call(program.color, inputs)};
}`;
}
