// A built-in solid, or vertices from a file. Its `corner` is the place on its texture, as on a sprite.
import { attribute } from '../buffers.js';
import type { Look } from '../look.js';
import { trianglesOf } from '../solids.js';
import type { Kind } from './kind.js';
import { inBoth, typeName } from './language.js';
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
