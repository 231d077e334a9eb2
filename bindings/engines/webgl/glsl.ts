// Wraps the shared GLSL for a plain WebGL 2 context.
import type { Look } from '../../render/look.js';
import { call, define, typeOfSize } from '../../render/shaders/language.js';
import { inputsOf, type Program } from '../../render/shaders/program.js';
import { chooseTexture } from '../../render/shaders/shading.js';

export function vertexShader(program: Program, look: Look, isScreen: boolean): string {
  const { attributes, settings, varyings } = program;
  const inputs = inputsOf([...attributes, ...settings]);
  // With y down, the top of a texture is at a corner's lower y.
  const upright = isScreen && inputs.corner ? { ...inputs, corner: `${inputs.corner} * vec2(1.0, -1.0)` } : inputs;
  return /* glsl */ `${preamble(program, look, 'out')}
${attributes.map(({ name, size }, i) => `layout(location = ${i}) in ${typeOfSize(size)} ${name};`).join('\n')}
uniform mat4 toView;
uniform mat4 projection;
uniform mat4 toClip;
uniform float forwardZ;
${define(program.vertexFunctions, 'glsl')}

void main() {
  ${varyings.map(({ name, source }) => `${name} = ${call(source, upright)};`).join('\n  ')}
  gl_Position = toClip * vec4(${call(program.position, inputs)}, 1.0);
  ${isScreen ? 'gl_Position.z = 0.0;' : ''}
}`;
}

export function fragmentShader(program: Program, look: Look): string {
  const inputs = inputsOf([...program.varyings, ...program.settings]);
  for (const { input, place } of program.samples) inputs[input] = `sampleMaps(${place.name})`;
  const sampling = `vec4 sampleMaps(vec4 place) { ${chooseTexture(look, (i) => `texture(map${i}, place.xy)`)} }`;
  return /* glsl */ `${preamble(program, look, 'in')}
out vec4 finalColor;
${program.samples.length > 0 ? sampling : ''}
${define(program.fragmentFunctions, 'glsl')}

void main() {
  finalColor = ${call(program.color, inputs)};
}`;
}

function preamble({ settings, varyings }: Program, { textures }: Look, way: 'in' | 'out'): string {
  return [
    '#version 300 es',
    'precision highp float;',
    ...settings.map(({ name }) => `uniform vec4 ${name};`),
    ...textures.map((_, i) => `uniform sampler2D map${i};`),
    ...varyings.map(({ name }) => `${way} vec4 ${name};`),
  ].join('\n');
}
