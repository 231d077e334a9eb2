// Wraps the shared GLSL for WebGLRenderer.
import { type IUniform, type Material, ShaderMaterial, UniformsLib, UniformsUtils } from 'three';
import type { Look } from '../../render/look.js';
import { call, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program, readsDepth } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';
import { type DepthUniforms, type MapUniform, uvTransformOf } from './material.js';

export function createWebGLMaterial(
  look: Look,
  program: Program,
  maps: readonly MapUniform[],
  depth: DepthUniforms,
): Material {
  const uniforms: Record<string, IUniform> = UniformsUtils.clone(UniformsLib.fog);
  for (const { name, value } of program.settings) uniforms[name] = { value };
  if (readsDepth(program)) Object.assign(uniforms, { depthMap: depth.map, targetSize: depth.size });
  for (const [i, map] of maps.entries()) {
    uniforms[`map${i}`] = map;
    uniforms[`uvTransform${i}`] = {
      get value() {
        return uvTransformOf(map);
      },
    };
  }
  return new ShaderMaterial({
    uniforms,
    vertexShader: vertexShader(program),
    fragmentShader: fragmentShader(program, look),
    fog: true,
    clipping: true,
  });
}

function sharedByStages({ settings, varyings }: Program): string {
  const uniforms = settings.map(({ name }) => `uniform vec4 ${name};`);
  return [...uniforms, ...varyings.map(({ name }) => `varying vec4 ${name};`)].join('\n');
}

function vertexShader(program: Program): string {
  const { attributes, settings, varyings } = program;
  const camera = { toView: 'modelViewMatrix', projection: 'projectionMatrix', forwardZ: '-1.0' };
  const inputs = { ...inputsOf([...attributes, ...settings]), ...camera };
  return /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
${attributes.map(({ name, size }) => `attribute ${typeOfSize(size)} ${name};`).join('\n')}
${sharedByStages(program)}
${define(program.vertexFunctions, 'glsl')}

void main() {
  vec4 mvPosition = vec4(${call(program.position, inputs)}, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  ${varyings.map(({ name, source }) => `${name} = ${call(source, inputs)};`).join('\n  ')}
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}`;
}

function fragmentShader(program: Program, look: Look): string {
  const inputs = inputsOf([...program.varyings, ...program.settings]);
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${place.name})`;
  inputs.depthTexel = 'texture2D(depthMap, gl_FragCoord.xy / targetSize).r';
  return /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
${sharedByStages(program)}
${look.textures.length > 0 ? sampling(look) : ''}
${readsDepth(program) ? 'uniform highp sampler2D depthMap; uniform vec2 targetSize;' : ''}
${define(program.fragmentFunctions, 'glsl')}

void main() {
  vec4 diffuseColor = ${call(program.color, inputs)};
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  gl_FragColor = diffuseColor;
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  ${look.blend === 'alpha' ? '#include <fog_fragment>' : FADE_IN_FOG}
  gl_FragColor.rgb *= gl_FragColor.a;
}`;
}

function sampling(look: Look): string {
  return /* glsl */ `
${look.textures.map((_, i) => `uniform sampler2D map${i}; uniform mat3 uvTransform${i};`).join('\n')}
vec4 sampleMaps(vec4 place) {
  vec3 uv = vec3(place.x, 1.0 - place.y, 1.0);
  ${chooseTexture(look, (i) => `texture2D(map${i}, (uvTransform${i} * uv).xy)`)}
}`;
}

/** Light that is added fades out in fog. Taking on the fog's colour would make it glow at any distance. */
const FADE_IN_FOG = /* glsl */ `
  vec3 unfogged = gl_FragColor.rgb;
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor = vec4(unfogged, gl_FragColor.a * (1.0 - fogFactor));
  #endif`;
