// The part of the vertex shader that is the same in both languages: it calls the shared functions, with y down.
import type { Look } from '../../render/look.js';
import { call, define, identityMatrix, type Language, local, typeName } from '../../render/shaders/language.js';
import { inputsOf, type Program } from '../../render/shaders/program.js';
import { IN_ATLAS, TRIMMED } from './atlas.js';
import { FRAMES, ROWS, settingsIn } from './uniforms.js';

export function vertexFunctions(program: Program, language: Language): string {
  return define([...program.vertexFunctions, IN_ATLAS, TRIMMED], language);
}

/** Statements that leave a variable for each varying's input, and `position`. `array` is that of uniforms.ts. */
export function vertexStatements(program: Program, look: Look, language: Language, array: string): string {
  const inputs: Record<string, string> = {
    ...inputsOf(program.attributes),
    ...settingsIn(array, program),
    toView: `motesRows(${array}[${ROWS}], ${array}[${ROWS + 1}], ${typeName('vec4', language)}(0.0))`,
    projection: identityMatrix(language),
    forwardZ: '1.0',
  };
  const upright = { ...inputs, corner: `${inputs.corner} * ${typeName('vec2', language)}(1.0, -1.0)` };
  const frameOf = (place: string) => {
    const index = `${language === 'glsl' ? 'int' : 'i32'}(clamp(${place}.z, 0.0, ${look.textures.length - 1}.0))`;
    const [kept, frame, axes] = [0, 1, 2].map((i) => `${array}[${FRAMES + i} + 3 * ${index}]`);
    // A strip whose texture is missing is soft only across.
    const corner = look.kind === 'strip' ? `${inputs.corner} * ${typeName('vec2', language)}(0.0, 1.0)` : inputs.corner;
    return { ...inputs, corner, place, kept, frame, axes };
  };
  const places = program.samples.map(({ place }) => place.input);
  // The pivot is a point of the picture, whose top is up and whose height follows its image.
  const height = places.length > 0 ? `${frameOf(places[0]).frame}.z` : '1.0';
  const position = call(program.position, {
    ...inputs,
    pivot: `${inputs.pivot} * ${typeName('vec4', language)}(1.0, -${height}, 1.0, 0.0)`,
    corner: places.length > 0 && look.kind === 'sprite' ? call(TRIMMED, frameOf(places[0])) : inputs.corner,
  });
  return [
    ...program.varyings.map(({ input, source }) => `${local(input, 'vec4', language)} = ${call(source, upright)};`),
    `${local('position', 'vec3', language)} = ${typeName('vec3', language)}(${position}.xy, 1.0);`,
    ...places.map((place) => `${place} = ${call(IN_ATLAS, frameOf(place))};`),
  ].join('\n  ');
}
