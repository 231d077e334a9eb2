// The WebGPU shaders: glsl.ts and shared/sprite-glsl.ts in WGSL, so that Babylon.js need not download a translator.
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
import { attributesOf } from './attributes.js';

export function wgslOf(look: Look): { vertexSource: string; fragmentSource: string } {
  return { vertexSource: vertexShader(look), fragmentSource: fragmentShader(look) };
}

const TURN = /* wgsl */ `
  let c = cos(vertexInputs.particleRotation);
  let s = sin(vertexInputs.particleRotation);
  let turned = vec2f(c * corner.x - s * corner.y, s * corner.x + c * corner.y);`;

/** Each gives the corner's `offset` from the centre, in view space. */
const PLACEMENTS: Record<Look['mode'], string> = {
  billboard: `${TURN}\n  let offset = vec3f(turned * size, 0.0);`,
  stretched: /* wgsl */ `
  let ray = select(normalize(center), vec3f(0.0, 0.0, uniforms.forwardZ), uniforms.projection[2][3] == 0.0);
  let path = (matrix * vec4f(vertexInputs.particleVelocity.xyz * uniforms.sheet.w, 0.0)).xyz;
  let across = path - ray * dot(path, ray);
  let along = normalize(select(vec3f(1.0, 0.0, 0.0) - ray * ray.x, across, dot(across, across) > 1e-10 * dot(path, path)));
  let offset = (path + along * size) * corner.x + cross(ray, along) * uniforms.forwardZ * size * corner.y;`,
  flatXZ: /* wgsl */ `
  corner.y *= uniforms.forwardZ;${TURN}
  let offset = (matrix[0].xyz * turned.x + matrix[2].xyz * turned.y) * positionSize.w;`,
  flatXY: `${TURN}\n  let offset = (matrix[0].xyz * turned.x + matrix[1].xyz * turned.y) * positionSize.w;`,
};

const CELL = /* wgsl */ `
  let frame = vertexInputs.particleFrame - uniforms.sheet.z;
  let line = floor((frame + 0.5) / uniforms.sheet.x);
  let index = floor((line + 0.5) / uniforms.sheet.y);
  let cell = vec2f(frame - line * uniforms.sheet.x, line - index * uniforms.sheet.y);
  let place = vec3f((cell + vec2f(0.5 + corner.x, 0.5 - corner.y)) / uniforms.sheet.xy, index);`;

const ROWS =
  'transpose(mat4x4f(vertexInputs.particleRow0, vertexInputs.particleRow1, vertexInputs.particleRow2, vec4f(0.0, 0.0, 0.0, 1.0)))';

function vertexShader(look: Look): string {
  const attributes = attributesOf(look).map(
    ([name, size]) => `attribute ${name}: ${size > 1 ? `vec${size}f` : 'f32'};`,
  );
  return /* wgsl */ `
${attributes.join('\n')}
uniform toView: mat4x4f;
uniform projection: mat4x4f;
uniform world: mat4x4f;
uniform sheet: vec4f;
uniform forwardZ: f32;
varying vTint: vec4f;
varying vPlace: vec3f;
#include<clipPlaneVertexDeclaration>
#include<fogVertexDeclaration>
#include<logDepthDeclaration>

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  var corner = vertexInputs.particleCorner;
  ${look.textures.length > 0 ? CELL : 'let place = vec3f(corner, 0.0);'}
  corner *= select(0.0, 1.0, place.z >= 0.0 && place.z < ${Math.max(look.textures.length, 1)}.0);
  let matrix = uniforms.toView${look.instanceTransforms ? ` * ${ROWS}` : ''};
  let positionSize = vertexInputs.particlePositionSize;
  let center = (matrix * vec4f(positionSize.xyz, 1.0)).xyz;
  let size = positionSize.w * length(matrix[0].xyz);
  ${PLACEMENTS[look.mode]}
  let inView = vec4f(center + offset, 1.0);
  let worldPos = uniforms.world * inView;
  vertexOutputs.position = uniforms.projection * inView;
  vertexOutputs.vTint = vertexInputs.particleColor;
  vertexOutputs.vPlace = place;
#include<clipPlaneVertex>
#ifdef FOG
  vertexOutputs.vFogDistance = inView.xyz;
#endif
#include<logDepthVertex>
}`;
}

function fragmentShader({ textures, blend }: Look): string {
  const maps = textures.map(
    (_, i) => `
var map${i}: texture_2d<f32>;
var map${i}Sampler: sampler;
uniform map${i}Matrix: mat4x4f;
uniform map${i}IsLinear: f32;`,
  );
  const samples = textures.map(
    (_, i) => `if (place.z < ${i}.5) {
    texel = inGammaSpace(textureSample(map${i}, map${i}Sampler, (uniforms.map${i}Matrix * uv).xy), uniforms.map${i}IsLinear);
  }`,
  );
  // The choice of texture is the same all over a sprite, which the compiler cannot know.
  return /* wgsl */ `
#define DISABLE_UNIFORMITY_ANALYSIS
${maps.join('')}
varying vTint: vec4f;
varying vPlace: vec3f;
#include<clipPlaneFragmentDeclaration>
#include<fogFragmentDeclaration>
#include<logDepthDeclaration>
#include<imageProcessingDeclaration>
#include<helperFunctions>
#include<imageProcessingFunctions>

fn inGammaSpace(texel: vec4f, isLinear: f32) -> vec4f {
  if (isLinear > 0.5) { return toGammaSpace(texel); }
  return texel;
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#include<clipPlaneFragment>
  let place = fragmentInputs.vPlace;
  let uv = vec4f(place.x, 1.0 - place.y, 1.0, 0.0);
  let inside = max(1.0 - 4.0 * dot(place.xy, place.xy), 0.0);
  var texel = vec4f(1.0);
  ${samples.join(' else ') || 'texel.a = inside * inside;'}
  var color = fragmentInputs.vTint * texel;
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
