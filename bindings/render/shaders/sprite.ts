// A sprite: a quad whose `corner` runs from −0.5 to 0.5, with +x to the texture's right and +y to its top.
import { attribute } from '../buffers.js';
import type { Look } from '../look.js';
import type { Kind } from './kind.js';
import { type Code, call, inBoth, local, type ShaderFunction, typeName } from './language.js';

/** u, v from the top, and the index of the texture. */
const CELL: ShaderFunction = {
  name: 'motesCell',
  parameters: { corner: 'vec2', frame: 'float', sheet: 'vec4' },
  returns: 'vec3',
  body: {
    glsl: /* glsl */ `
  float line = floor((frame - sheet.z + 0.5) / sheet.x);
  float index = floor((line + 0.5) / sheet.y);
  vec2 cell = vec2(frame - sheet.z - line * sheet.x, line - index * sheet.y);
  return vec3((cell + vec2(0.5 + corner.x, 0.5 - corner.y)) / sheet.xy, index);`,
    wgsl: /* wgsl */ `
  let line = floor((frame - sheet.z + 0.5) / sheet.x);
  let index = floor((line + 0.5) / sheet.y);
  let cell = vec2f(frame - sheet.z - line * sheet.x, line - index * sheet.y);
  return vec3f((cell + vec2f(0.5 + corner.x, 0.5 - corner.y)) / sheet.xy, index);`,
  },
};

const TURN: ShaderFunction = {
  name: 'motesTurn',
  parameters: { point: 'vec2', angle: 'float' },
  returns: 'vec2',
  body: {
    glsl: 'return cos(angle) * point + sin(angle) * vec2(-point.y, point.x);',
    wgsl: 'return cos(angle) * point + sin(angle) * vec2f(-point.y, point.x);',
  },
};

/** `point` is the vertex on a sprite of size 1. */
const START: Code = {
  glsl: /* glsl */ `
  vec3 center = (toView * vec4(positionSize.xyz, 1.0)).xyz;
  float size = positionSize.w * length(toView[0].xyz);
  vec2 point = corner;`,
  wgsl: /* wgsl */ `
  let center = (toView * vec4f(positionSize.xyz, 1.0)).xyz;
  let size = positionSize.w * length(toView[0].xyz);
  var point = corner;`,
};

/** An instance whose frame is in another draw's textures shrinks to nothing. */
function skipOthers({ textures }: Look): Code {
  return inBoth(
    (language) => `
  ${local('index', 'float', language)} = ${call(CELL)}.z;
  if (index < 0.0 || index >= ${textures.length}.0) { return center; }`,
  );
}

const MODES: Record<Look['mode'], Code> = {
  billboard: {
    glsl: '\n  return center + vec3(motesTurn(point, rotation) * size, 0.0);',
    wgsl: '\n  return center + vec3f(motesTurn(point, rotation) * size, 0.0);',
  },
  // Its width and its own length face the eye, so it is still a disc when it flies straight at the camera.
  stretched: {
    glsl: /* glsl */ `
  vec3 ray = projection[2][3] == 0.0 ? vec3(0.0, 0.0, forwardZ) : normalize(center);
  vec3 path = (toView * vec4(velocity.xyz * stretch.x, 0.0)).xyz;
  vec3 across = path - ray * dot(path, ray);
  vec3 along = normalize(dot(across, across) > 1e-10 * dot(path, path) ? across : vec3(1.0, 0.0, 0.0) - ray * ray.x);
  return center + (path + along * size) * point.x + cross(ray, along) * forwardZ * size * point.y;`,
    wgsl: /* wgsl */ `
  let ray = select(normalize(center), vec3f(0.0, 0.0, forwardZ), projection[2][3] == 0.0);
  let path = (toView * vec4f(velocity.xyz * stretch.x, 0.0)).xyz;
  let across = path - ray * dot(path, ray);
  let along = normalize(select(vec3f(1.0, 0.0, 0.0) - ray * ray.x, across, dot(across, across) > 1e-10 * dot(path, path)));
  return center + (path + along * size) * point.x + cross(ray, along) * forwardZ * size * point.y;`,
  },
  // Seen from above, the texture is not mirrored, and rotation runs from +X towards +Z, as faceVelocity's does.
  flatXZ: inBoth(
    () => `
  point.y *= forwardZ;
  point = motesTurn(point, rotation) * positionSize.w;
  return center + toView[0].xyz * point.x + toView[2].xyz * point.y;`,
  ),
  flatXY: inBoth(
    () => `
  point = motesTurn(point, rotation) * positionSize.w;
  return center + toView[0].xyz * point.x + toView[1].xyz * point.y;`,
  ),
};

export const sprite: Kind = {
  geometry: () => ({
    type: 'float32',
    width: 2,
    attributes: [attribute('corner', 2)],
    array: new Float32Array([-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]),
    indices: [0, 1, 2, 2, 1, 3],
  }),

  helpers: () => [CELL, TURN],

  position(look) {
    const steps = look.textures.length > 0 ? [START, skipOthers(look), MODES[look.mode]] : [START, MODES[look.mode]];
    return inBoth((language) => steps.map((step) => step[language]).join(''));
  },

  place({ textures }) {
    const place = textures.length > 0 ? call(CELL) : 'corner, 0.0';
    return inBoth((language) => `return ${typeName('vec4', language)}(${place}, 0.0);`);
  },
};
