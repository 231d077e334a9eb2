// A built-in solid, or vertices from a file. Its `corner` is the place on its texture, as on a sprite.
import { attribute } from '../buffers.js';
import type { Look } from '../look.js';
import { FORM_LIGHT } from '../shape.js';
import { trianglesOf } from '../solids.js';
import type { Kind } from './kind.js';
import { type Code, call, inBoth, local, type ShaderFunction, typeName } from './language.js';
import { LIGHT } from './lighting.js';
import type { Encoding } from './shading.js';
import { posed, sprite } from './sprite.js';

export const solid: Kind = {
  geometry({ shape }: Look) {
    const vertices = trianglesOf(shape.mesh as NonNullable<Look['shape']['mesh']>).flat();
    return {
      type: 'float32',
      width: 8,
      attributes: [attribute('corner', 2), attribute('spot', 3, 2), attribute('outward', 3, 5)],
      array: new Float32Array(
        vertices.flatMap(({ uv, position, normal }) => [uv[0] - 0.5, uv[1] - 0.5, ...position, ...normal]),
      ),
      indices: vertices.map((_, i) => i),
    };
  },

  helpers: sprite.helpers,

  position: (look) => posed(look, () => 'spot'),

  // The middle of the soft disc is opaque.
  place: (look) =>
    look.textures.length > 0 ? sprite.place(look) : inBoth((language) => `return ${typeName('vec4', language)}(0.0);`),
};

/** A varying's code: the scene's light on a vertex or, when it is not lit, a light that goes with the camera. */
export function solidLighting(placed: ShaderFunction, isLit: boolean, encoding: Encoding): Code {
  const { least, gain, towards } = FORM_LIGHT;
  return inBoth((language) => {
    const [vec2, vec3, vec4] = (['vec2', 'vec3', 'vec4'] as const).map((type) => typeName(type, language));
    const own = {
      ambient: `${vec4}(${least})`,
      sunlight: `${vec4}(${gain})`,
      towardsSun: `${vec4}(${towards[0]}, ${towards[1]}, ${-towards[2]} * forwardZ, 0.0)`,
    };
    // Placing two tangents allows for any scale or mirror, as placing the normal would not.
    const light = call(LIGHT, {
      toEye: `mix(${vec3}(0.0, 0.0, -forwardZ), -here, abs(projection[2][3]))`,
      side: `${call(placed, { spot: 'spot + tangent' })} - here`,
      top: `${call(placed, { spot: 'spot + cross(outward, tangent)' })} - here`,
      bulge: `${vec2}(0.0)`,
      wrap: '0.0',
      ...(!isLit && own),
    });
    const form = `pow(min(${light}, ${vec4}(1.0)), ${vec4}(${encoding === 'linear' ? '2.2' : '1.0'}))`;
    return `
  ${local('here', 'vec3', language)} = ${call(placed)};
  ${local('tangent', 'vec3', language)} = motesAcross(${vec3}(1.0, 0.0, 0.0), outward, ${vec3}(0.0, 1.0, 0.0));
  return ${isLit ? light : form};`;
  });
}
