// The WebGL shaders. As in Babylon.js's own particles, colour is in gamma space until image processing.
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
import { SOFT_DISC_GLSL, spriteVertexGlsl } from '../../render/sprite-glsl.js';
import { attributesOf } from './attributes.js';

export function glslOf(look: Look): { vertexSource: string; fragmentSource: string } {
  return { vertexSource: vertexShader(look), fragmentSource: fragmentShader(look) };
}

function vertexShader(look: Look): string {
  const attributes = attributesOf(look).map(
    ([name, size]) => `attribute ${size > 1 ? `vec${size}` : 'float'} ${name};`,
  );
  const motion = look.mode === 'stretched' ? '0.0, particleVelocity.xyz * sheet.w' : 'particleRotation, vec3(0.0)';
  return /* glsl */ `
${attributes.join('\n')}
uniform mat4 toView;
uniform mat4 projection;
uniform mat4 world;
uniform vec4 sheet;
uniform float forwardZ;
varying vec4 vTint;
varying vec3 vPlace;
#include<clipPlaneVertexDeclaration>
#include<fogVertexDeclaration>
#include<logDepthDeclaration>
${spriteVertexGlsl(look)}

void main() {
  vTint = particleColor;
  vPlace = ${look.textures.length > 0 ? 'motesCell(particleCorner, particleFrame, sheet.xyz)' : 'vec3(particleCorner, 0.0)'};
  vec2 corner = vPlace.z >= 0.0 && vPlace.z < ${Math.max(look.textures.length, 1)}.0 ? particleCorner : vec2(0.0);
  ${look.mode === 'flatXZ' ? 'corner.y *= -forwardZ;' : ''}
  mat4 matrix = toView${look.instanceTransforms ? ' * motesRows(particleRow0, particleRow1, particleRow2)' : ''};
  vec3 inView = motesCorner(corner, particlePositionSize, ${motion}, matrix, projection[2][3] == 0.0, forwardZ);
  gl_Position = projection * vec4(inView, 1.0);
  vec4 worldPos = world * vec4(inView, 1.0);
#include<clipPlaneVertex>
#ifdef FOG
  vFogDistance = inView;
#endif
#include<logDepthVertex>
}`;
}

function fragmentShader({ textures, blend }: Look): string {
  const samples = textures.map(
    (_, i) =>
      `if (vPlace.z < ${i}.5) { texel = inGammaSpace(texture2D(map${i}, (map${i}Matrix * uv).xy), map${i}IsLinear); }`,
  );
  return /* glsl */ `
#ifdef LOGARITHMICDEPTH
#extension GL_EXT_frag_depth : enable
#endif
${textures.map((_, i) => `uniform sampler2D map${i};\nuniform mat4 map${i}Matrix;\nuniform float map${i}IsLinear;`).join('\n')}
varying vec4 vTint;
varying vec3 vPlace;
#include<clipPlaneFragmentDeclaration>
#include<fogFragmentDeclaration>
#include<logDepthDeclaration>
#include<imageProcessingDeclaration>
#include<helperFunctions>
#include<imageProcessingFunctions>
${SOFT_DISC_GLSL}

vec4 inGammaSpace(vec4 texel, float isLinear) {
  return isLinear > 0.5 ? toGammaSpace(texel) : texel;
}

void main() {
#include<clipPlaneFragment>
  vec4 uv = vec4(vPlace.x, 1.0 - vPlace.y, 1.0, 0.0);
  vec4 texel = vec4(1.0);
  ${samples.join(' else ') || 'texel.a = motesDisc(vPlace.xy);'}
  vec4 color = vTint * texel;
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
