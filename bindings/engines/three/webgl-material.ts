import { type IUniform, type Material, ShaderMaterial, UniformsLib, UniformsUtils, Vector3 } from 'three';
import type { Look } from '../../render/look.js';
import { SOFT_DISC_GLSL, spriteVertexGlsl } from '../../render/sprite-glsl.js';
import { type TextureSlot, uvTransformOf } from './material.js';

export function createWebGLMaterial(look: Look, textures: readonly TextureSlot[]): Material {
  const uniforms: Record<string, IUniform> = {
    ...UniformsUtils.clone(UniformsLib.fog),
    stretch: { value: look.stretch },
    sheet: { value: new Vector3(look.columns, look.rows, look.firstFrame) },
  };
  for (const [i, slot] of textures.entries()) {
    uniforms[`map${i}`] = slot;
    uniforms[`uvTransform${i}`] = {
      get value() {
        return uvTransformOf(slot);
      },
    };
  }
  return new ShaderMaterial({
    uniforms,
    vertexShader: vertexShader(look),
    fragmentShader: fragmentShader(look),
    fog: true,
    clipping: true,
  });
}

function vertexShader(look: Look): string {
  const textures = look.textures.length;
  const stretched = look.mode === 'stretched';
  return /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
attribute vec4 particlePositionSize;
attribute vec4 particleColor;
attribute float particleRotation;
attribute float particleFrame;
${stretched ? 'attribute vec4 particleVelocity;' : ''}
${look.instanceTransforms ? 'attribute vec4 particleRow0; attribute vec4 particleRow1; attribute vec4 particleRow2;' : ''}
uniform float stretch;
uniform vec3 sheet;
varying vec4 vTint;
varying vec3 vPlace;
${spriteVertexGlsl(look)}

void main() {
  vec2 corner = uv - 0.5;
  mat4 toView = modelViewMatrix${look.instanceTransforms ? ' * motesRows(particleRow0, particleRow1, particleRow2)' : ''};
  vec3 travel = ${stretched ? 'particleVelocity.xyz * stretch' : 'vec3(0.0)'};
  bool orthographic = !isPerspectiveMatrix(projectionMatrix);
  vec4 mvPosition = vec4(motesCorner(corner, particlePositionSize, particleRotation, travel, toView, orthographic, -1.0), 1.0);
  gl_Position = projectionMatrix * mvPosition;
  vec3 srgb = particleColor.rgb;
  vTint = vec4(mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb)), particleColor.a);
  vPlace = ${textures > 0 ? 'motesCell(corner, particleFrame, sheet)' : 'vec3(corner, 0.0)'};
  if (vPlace.z < 0.0 || vPlace.z >= ${Math.max(textures, 1)}.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}`;
}

function fragmentShader({ textures, blend }: Look): string {
  const samples = textures.map(
    (_, i) =>
      `if (vPlace.z < ${i}.5) texel = texture2D(map${i}, (uvTransform${i} * vec3(vPlace.x, 1.0 - vPlace.y, 1.0)).xy);`,
  );
  return /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
${textures.map((_, i) => `uniform sampler2D map${i}; uniform mat3 uvTransform${i};`).join('\n')}
varying vec4 vTint;
varying vec3 vPlace;
${SOFT_DISC_GLSL}

void main() {
  vec4 diffuseColor = vTint;
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  vec4 texel = vec4(1.0);
  ${samples.join('\n  else ') || 'texel.a = motesDisc(vPlace.xy);'}
  gl_FragColor = diffuseColor * texel;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  ${blend === 'alpha' ? '#include <fog_fragment>' : FADE_IN_FOG}
  gl_FragColor.rgb *= gl_FragColor.a;
}`;
}

/** Light that is added fades out in fog. Taking on the fog's colour would make it glow at any distance. */
const FADE_IN_FOG = /* glsl */ `
  vec3 unfogged = gl_FragColor.rgb;
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor = vec4(unfogged, gl_FragColor.a * (1.0 - fogFactor));
  #endif`;
