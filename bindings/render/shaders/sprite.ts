// A sprite: a quad whose `corner` runs from −0.5 to 0.5, with +x to the texture's right and +y to its top.
import { attribute } from '../buffers.js';
import type { Look } from '../look.js';
import { hasPivot } from '../shape.js';
import { aspectAt, followsAspect } from './aspect.js';
import type { Kind } from './kind.js';
import { type Code, call, inBoth, type Language, local, type ShaderFunction, typeName } from './language.js';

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

const ORIENT: ShaderFunction = {
  name: 'motesOrient',
  parameters: { point: 'vec3', orientation: 'vec4' },
  returns: 'vec3',
  body: inBoth(
    () => 'return point + 2.0 * cross(orientation.xyz, cross(orientation.xyz, point) + orientation.w * point);',
  ),
};

/** `direction` as a unit vector at right angles to the unit vector `axis`, or `otherwise` when it lies along that. */
const ACROSS: ShaderFunction = {
  name: 'motesAcross',
  parameters: { direction: 'vec3', axis: 'vec3', otherwise: 'vec3' },
  returns: 'vec3',
  body: inBoth(
    (language) => `
  ${local('whole', 'vec3', language)} = direction / max(max(abs(direction.x), abs(direction.y)), max(abs(direction.z), 1e-30));
  ${local('across', 'vec3', language)} = whole - axis * dot(whole, axis);
  if (dot(across, across) > 1e-10) { return normalize(across); }
  return normalize(otherwise - axis * dot(otherwise, axis));`,
  ),
};

/** From the eye to the instance. */
const RAY: Code = {
  glsl: 'vec3 ray = projection[2][3] == 0.0 ? vec3(0.0, 0.0, forwardZ) : normalize(center);',
  wgsl: 'let ray = select(normalize(center), vec3f(0.0, 0.0, forwardZ), projection[2][3] == 0.0);',
};

const ON_AXES =
  'return center + (toView[0].xyz * point.x + toView[1].xyz * point.y + toView[2].xyz * point.z) * positionSize.w;';

/** Each places `point`, the vertex for a size of 1. Its +Z is towards whoever sees a sprite's front. */
const MODES: Record<Look['mode'], Code> = {
  billboard: inBoth(() => 'point.z *= -forwardZ;\n  return center + point * size;'),
  // Its width and its own length face the eye, so it is still a disc when it flies straight at the camera.
  stretched: inBoth(
    (language) => `${RAY[language]}
  ${local('movement', 'vec3', language)} = (toView * ${typeName('vec4', language)}(velocity.xyz, 0.0)).xyz;
  ${local('along', 'vec3', language)} = motesAcross(movement, ray, ${typeName('vec3', language)}(1.0, 0.0, 0.0));
  return center + movement * stretch.x * share + (along * point.x + cross(ray, along) * forwardZ * point.y - ray * point.z) * size;`,
  ),
  upright: inBoth(
    (language) => `${RAY[language]}
  ${local('up', 'vec3', language)} = normalize(toView[1].xyz);
  ${local('away', 'vec3', language)} = motesAcross(ray, up, ${typeName('vec3', language)}(0.0, 1.0, 0.0));
  return center + (cross(up, away) * forwardZ * point.x - away * point.z) * size + toView[1].xyz * point.y * positionSize.w;`,
  ),
  flatXZ: inBoth(() => `point = point.xzy;\n  ${ON_AXES}`),
  flatXY: inBoth(() => ON_AXES),
  oriented: inBoth(() => ON_AXES),
};

/** The code that scales, turns and places a vertex, given as a vec3 for a particle of size 1. */
export function posed(look: Look, vertex: (language: Language) => string): Code {
  const { textures, streams, mode, shape } = look;
  return inBoth((language) => {
    const vec3 = typeName('vec3', language);
    const steps = [
      `${local('center', 'vec3', language)} = (toView * ${typeName('vec4', language)}(positionSize.xyz, 1.0)).xyz;`,
      `${local('size', 'float', language)} = positionSize.w * length(toView[0].xyz);`,
      `${local('point', 'vec3', language)} = ${vertex(language)};`,
    ];
    if (textures.length > 0) {
      // An instance whose frame is in another draw's textures shrinks to nothing.
      steps.push(`${local('index', 'float', language)} = ${call(CELL)}.z;`);
      steps.push(`if (index < 0.0 || index >= ${textures.length}.0) { return center; }`);
    }
    if (shape.pictureAxes) {
      const [right, top] = shape.pictureAxes.map(([x, y]) => `${vec3}(${x}.0, ${y}.0, 0.0)`);
      steps.push(`point = ${right} * point.x + ${top} * point.y;`);
    }
    if (hasPivot(shape)) steps.push('point -= pivot.xyz;');
    if (followsAspect(look)) steps.push(`point.y *= ${aspectAt(typeName('vec4', language))};`);
    if (mode === 'stretched') steps.push(`${local('share', 'float', language)} = point.x;`, 'point.x *= stretch.y;');
    if (shape.stretchBySize) steps.push('share *= positionSize.w;');
    if (streams.includes('scale')) steps.push('point *= scale;');
    // Seen from above, the texture is not mirrored, and rotation runs from +X towards +Z, as faceVelocity's does.
    if (mode === 'flatXZ') steps.push('point.y *= forwardZ;');
    if (streams.includes('orientation')) steps.push(`point = ${call(ORIENT)};`);
    else if (mode !== 'stretched') steps.push(`point = ${vec3}(motesTurn(point.xy, rotation), point.z);`);
    return [...steps, MODES[mode][language]].join('\n  ');
  });
}

export const sprite: Kind = {
  geometry: () => ({
    type: 'float32',
    width: 2,
    attributes: [attribute('corner', 2)],
    array: new Float32Array([-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]),
    indices: [0, 1, 2, 2, 1, 3],
  }),

  helpers: () => [CELL, TURN, ORIENT, ACROSS],

  position: (look) => posed(look, (language) => `${typeName('vec3', language)}(corner, 0.0)`),

  place({ textures }) {
    const place = textures.length > 0 ? call(CELL) : 'corner, 0.0';
    return inBoth((language) => `return ${typeName('vec4', language)}(${place}, 0.0);`);
  },
};
