// Wraps the shared GLSL, in the dialect that PixiJS compiles for WebGL 1 and 2.

import type { Look } from '../../render/look.js';
import { call, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';
import { GlProgram } from './release.js';
import { settingsIn, Texels, UNIFORMS } from './uniforms.js';
import { vertexFunctions, vertexStatements } from './vertex.js';

export function glProgramOf(program: Program, look: Look): GlProgram {
  return GlProgram.from({
    name: 'motes',
    vertex: vertexShader(program, look),
    fragment: fragmentShader(program, look),
    preferredFragmentPrecision: 'highp',
  });
}

function vertexShader(program: Program, look: Look): string {
  const { attributes, varyings } = program;
  return /* glsl */ `
${attributes.map(({ name, size }) => `in ${typeOfSize(size)} ${name};`).join('\n')}
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
uniform vec4 uMotes[${UNIFORMS}];
${varyings.map(({ name }) => `out vec4 ${name};`).join('\n')}
${vertexFunctions(program, 'glsl')}

void main() {
  ${vertexStatements(program, look, 'glsl', 'uMotes')}
  tint *= uColor * uWorldColorAlpha;
  ${varyings.map(({ name, input }) => `${name} = ${input};`).join('\n  ')}
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * position).xy, 0.0, 1.0);
}`;
}

function sampling(look: Look): string {
  return /* glsl */ `
${look.textures.map((_, i) => `uniform sampler2D uTexture${i};`).join('\n')}

vec4 fetchTexel(vec4 place) {
  ${chooseTexture(look, (i) => `texture(uTexture${i}, place.xy)`)}
}

vec4 sampleMaps(vec4 place) {
  if (place.w > ${Texels.softDisc - 0.5}) return vec4(motesDisc(place.xy));
  vec4 texel = fetchTexel(place);
  return place.w > ${Texels.straight - 0.5} ? vec4(texel.rgb * texel.a, texel.a) : texel;
}`;
}

function fragmentShader(program: Program, look: Look): string {
  const inputs = { ...inputsOf(program.varyings), ...settingsIn('uMotes', program) };
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${place.name})`;
  return /* glsl */ `
${program.varyings.map(({ name }) => `in vec4 ${name};`).join('\n')}
out vec4 finalColor;
uniform vec4 uMotes[${UNIFORMS}];
${define(program.fragmentFunctions, 'glsl')}
${look.textures.length > 0 ? sampling(look) : ''}

void main() {
  finalColor = ${call(program.color, inputs)};
}`;
}
