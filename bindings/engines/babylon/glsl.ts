// Wraps the shared GLSL. As in Babylon.js's own particles, colour is in gamma space until image processing.
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragment.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragmentDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertexDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/fogFragmentDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/fogVertexDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/helperFunctions.js';
import '@babylonjs/core/Shaders/ShadersInclude/imageProcessingDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/imageProcessingFunctions.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthFragment.js';
import '@babylonjs/core/Shaders/ShadersInclude/logDepthVertex.js';
import type { Look } from '../../render/look.js';
import { call, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program, readsDepth } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';

export function glslOf(program: Program, look: Look): { vertexSource: string; fragmentSource: string } {
  return { vertexSource: vertexShader(program), fragmentSource: fragmentShader(program, look) };
}

function sharedByStages({ settings, varyings }: Program): string {
  const uniforms = settings.map(({ name }) => `uniform vec4 ${name};`);
  return [...uniforms, ...varyings.map(({ name }) => `varying vec4 ${name};`)].join('\n');
}

function vertexShader(program: Program): string {
  const { attributes, settings, varyings } = program;
  const inputs = inputsOf([...attributes, ...settings]);
  return /* glsl */ `
${attributes.map(({ name, size }) => `attribute ${typeOfSize(size)} ${name};`).join('\n')}
uniform mat4 toView;
uniform mat4 projection;
uniform mat4 world;
uniform float forwardZ;
${sharedByStages(program)}
#include<clipPlaneVertexDeclaration>
#include<fogVertexDeclaration>
#include<logDepthDeclaration>
${define(program.vertexFunctions, 'glsl')}

void main() {
  vec3 inView = ${call(program.position, inputs)};
  gl_Position = projection * vec4(inView, 1.0);
  ${varyings.map(({ name, source }) => `${name} = ${call(source, inputs)};`).join('\n  ')}
  vec4 worldPos = world * vec4(inView, 1.0);
#include<clipPlaneVertex>
#ifdef FOG
  vFogDistance = inView;
#endif
#include<logDepthVertex>
}`;
}

function sampling(look: Look): string {
  return /* glsl */ `
${look.textures.map((_, i) => `uniform sampler2D map${i};\nuniform mat4 map${i}Matrix;\nuniform float map${i}IsLinear;`).join('\n')}

vec4 inGammaSpace(vec4 texel, float isLinear) {
  return isLinear > 0.5 ? toGammaSpace(texel) : texel;
}

vec4 sampleMaps(vec4 place) {
  vec4 uv = vec4(place.x, 1.0 - place.y, 1.0, 0.0);
  ${chooseTexture(look, (i) => `inGammaSpace(texture2D(map${i}, (map${i}Matrix * uv).xy), map${i}IsLinear)`)}
}`;
}

function fragmentShader(program: Program, look: Look): string {
  const { textures, blend } = look;
  const inputs = inputsOf([...program.varyings, ...program.settings]);
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${place.name})`;
  inputs.depthTexel = 'texture2D(depthMap, gl_FragCoord.xy / targetSize).r';
  return /* glsl */ `
#ifdef LOGARITHMICDEPTH
#extension GL_EXT_frag_depth : enable
#endif
${sharedByStages(program)}
#include<clipPlaneFragmentDeclaration>
#include<fogFragmentDeclaration>
#include<logDepthDeclaration>
#include<imageProcessingDeclaration>
#include<helperFunctions>
#include<imageProcessingFunctions>
${textures.length > 0 ? sampling(look) : ''}
${readsDepth(program) ? 'uniform highp sampler2D depthMap;\nuniform vec2 targetSize;' : ''}
${define(program.fragmentFunctions, 'glsl')}

void main() {
#include<clipPlaneFragment>
  vec4 color = ${call(program.color, inputs)};
#include<logDepthFragment>
#ifdef FOG
  ${blend === 'alpha' ? 'color.rgb = mix(vFogColor, color.rgb, CalcFogFactor());' : 'color.a *= CalcFogFactor();'}
#endif
#if defined(IMAGEPROCESSINGPOSTPROCESS) || defined(IMAGEPROCESSING)
  color.rgb = toLinearSpace(color.rgb);
#endif
#ifdef IMAGEPROCESSING
  color = applyImageProcessing(color);
#endif
  gl_FragColor = ${blend === 'multiply' ? 'vec4(mix(vec3(1.0), color.rgb, color.a), 0.0)' : 'vec4(color.rgb * color.a, color.a)'};
}`;
}
