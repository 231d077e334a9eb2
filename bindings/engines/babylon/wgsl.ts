// Wraps the shared WGSL as glsl.ts does the GLSL, so that Babylon.js need not download a translator.
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragment.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragmentDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertex.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertexDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/fogFragmentDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/fogVertexDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/helperFunctions.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingFunctions.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthFragment.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/logDepthVertex.js';
import type { Look } from '../../render/look.js';
import { call, declare, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program, readsDepth } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';

export function wgslOf(program: Program, look: Look): { vertexSource: string; fragmentSource: string } {
  return { vertexSource: vertexShader(program), fragmentSource: fragmentShader(program, look) };
}

function sharedByStages({ settings, varyings }: Program): string {
  const uniforms = settings.map(({ name }) => `uniform ${name}: vec4f;`);
  return [...uniforms, ...varyings.map(({ name }) => `varying ${name}: vec4f;`)].join('\n');
}

const CAMERA = { toView: 'uniforms.toView', projection: 'uniforms.projection', forwardZ: 'uniforms.forwardZ' };

function vertexShader(program: Program): string {
  const { attributes, settings, varyings } = program;
  const inputs = { ...inputsOf(attributes, 'vertexInputs.'), ...inputsOf(settings, 'uniforms.'), ...CAMERA };
  return /* wgsl */ `
${attributes.map(({ name, size }) => `attribute ${declare(name, typeOfSize(size), 'wgsl')};`).join('\n')}
uniform toView: mat4x4f;
uniform projection: mat4x4f;
uniform world: mat4x4f;
uniform forwardZ: f32;
${sharedByStages(program)}
#include<clipPlaneVertexDeclaration>
#include<fogVertexDeclaration>
#include<logDepthDeclaration>
${define(program.vertexFunctions, 'wgsl')}

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let inView = vec4f(${call(program.position, inputs)}, 1.0);
  vertexOutputs.position = uniforms.projection * inView;
  ${varyings.map(({ name, source }) => `vertexOutputs.${name} = ${call(source, inputs)};`).join('\n  ')}
  let worldPos = uniforms.world * inView;
#include<clipPlaneVertex>
#ifdef FOG
  vertexOutputs.vFogDistance = inView.xyz;
#endif
#include<logDepthVertex>
}`;
}

function sampling(look: Look): string {
  const maps = look.textures.map(
    (_, i) => `
var map${i}: texture_2d<f32>;
var map${i}Sampler: sampler;
uniform map${i}Matrix: mat4x4f;
uniform map${i}IsLinear: f32;`,
  );
  const sample = (i: number) =>
    `inGammaSpace(textureSample(map${i}, map${i}Sampler, (uniforms.map${i}Matrix * uv).xy), uniforms.map${i}IsLinear)`;
  return /* wgsl */ `${maps.join('')}

fn inGammaSpace(texel: vec4f, isLinear: f32) -> vec4f {
  if (isLinear > 0.5) { return toGammaSpace(texel); }
  return texel;
}

fn sampleMaps(place: vec4f) -> vec4f {
  let uv = vec4f(place.x, 1.0 - place.y, 1.0, 0.0);
  ${chooseTexture(look, sample)}
}`;
}

/** Loaded, since a texture of 32-bit floats may not be filtered. */
const DEPTH_TEXEL =
  'textureLoad(depthMap, vec2i(fragmentInputs.position.xy / uniforms.targetSize * vec2f(textureDimensions(depthMap))), 0).r';

function fragmentShader(program: Program, look: Look): string {
  const { textures, blend } = look;
  const inputs = { ...inputsOf(program.varyings, 'fragmentInputs.'), ...inputsOf(program.settings, 'uniforms.') };
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${inputs[place.input]})`;
  inputs.depthTexel = DEPTH_TEXEL;
  // The choice of texture is the same all over an instance, which the compiler cannot know.
  return /* wgsl */ `
#define DISABLE_UNIFORMITY_ANALYSIS
${sharedByStages(program)}
#include<clipPlaneFragmentDeclaration>
#include<fogFragmentDeclaration>
#include<logDepthDeclaration>
#include<imageProcessingDeclaration>
#include<helperFunctions>
#include<imageProcessingFunctions>
${textures.length > 0 ? sampling(look) : ''}
${readsDepth(program) ? 'var depthMap: texture_2d<f32>;\nuniform targetSize: vec2f;' : ''}
${define(program.fragmentFunctions, 'wgsl')}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#include<clipPlaneFragment>
  var color = ${call(program.color, inputs)};
#include<logDepthFragment>
#ifdef FOG
  ${blend === 'alpha' ? 'color = vec4f(mix(uniforms.vFogColor, color.rgb, CalcFogFactor()), color.a);' : 'color.a *= CalcFogFactor();'}
#endif
#if defined(IMAGEPROCESSINGPOSTPROCESS) || defined(IMAGEPROCESSING)
  color = vec4f(toLinearSpaceVec3(color.rgb), color.a);
#endif
#ifdef IMAGEPROCESSING
  color = applyImageProcessing(color);
#endif
  fragmentOutputs.color = ${blend === 'multiply' ? 'vec4f(mix(vec3f(1.0), color.rgb, color.a), 0.0)' : 'vec4f(color.rgb * color.a, color.a)'};
}`;
}
