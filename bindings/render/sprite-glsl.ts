// The shape of a sprite and the choice of its cell, in GLSL ES 3.00, for every engine that takes GLSL.
import type { Look } from './look.js';

/**
 * Functions for a vertex shader. `corner` runs from −0.5 to 0.5, with +x to the texture's right and +y to its top.
 *
 * - `motesCorner` gives the corner in view space. `toView` takes instances there, and its scale multiplies their
 *   sizes. `forwardZ` is the way that the camera looks along view-space Z: −1 if right-handed, 1 if left-handed.
 * - `motesCell` gives u and v, with v from the top, and the index of the texture. `sheet` is the look's columns, rows
 *   and first frame. An index that is not one of the draw's textures means that the instance is not to be drawn.
 * - `motesRows` makes a matrix of an instance's three transform rows.
 */
export function spriteVertexGlsl({ mode }: Look): string {
  return /* glsl */ `
vec3 motesCorner(vec2 corner, vec4 positionSize, float rotation, vec3 travel, mat4 toView, bool orthographic, float forwardZ) {
  vec3 center = (toView * vec4(positionSize.xyz, 1.0)).xyz;
  float size = positionSize.w * length(toView[0].xyz);
  float c = cos(rotation), s = sin(rotation);
  vec2 turned = vec2(c * corner.x - s * corner.y, s * corner.x + c * corner.y);
  ${PLACEMENTS[mode]}
}

vec3 motesCell(vec2 corner, float frame, vec3 sheet) {
  float line = floor((frame - sheet.z + 0.5) / sheet.x);
  float index = floor((line + 0.5) / sheet.y);
  vec2 cell = vec2(frame - sheet.z - line * sheet.x, line - index * sheet.y);
  return vec3((cell + vec2(0.5 + corner.x, 0.5 - corner.y)) / sheet.xy, index);
}

mat4 motesRows(vec4 x, vec4 y, vec4 z) {
  return mat4(x.x, y.x, z.x, 0.0, x.y, y.y, z.y, 0.0, x.z, y.z, z.z, 0.0, x.w, y.w, z.w, 1.0);
}`;
}

const PLACEMENTS: Record<Look['mode'], string> = {
  billboard: 'return center + vec3(turned * size, 0.0);',
  // Its width and its own length face the eye, so it is still a disc when it flies straight at the camera.
  stretched: /* glsl */ `vec3 ray = orthographic ? vec3(0.0, 0.0, forwardZ) : normalize(center);
  vec3 path = (toView * vec4(travel, 0.0)).xyz;
  vec3 across = path - ray * dot(path, ray);
  vec3 along = normalize(dot(across, across) > 1e-10 * dot(path, path) ? across : vec3(1.0, 0.0, 0.0) - ray * ray.x);
  return center + (path + along * size) * corner.x + cross(ray, along) * forwardZ * size * corner.y;`,
  // Seen from above, the texture is not mirrored, and rotation runs from +X towards +Z, as faceVelocity's does.
  flatXZ: /* glsl */ `vec2 onPlane = vec2(c * corner.x + s * corner.y, s * corner.x - c * corner.y) * positionSize.w;
  return center + toView[0].xyz * onPlane.x + toView[2].xyz * onPlane.y;`,
  flatXY: 'return center + (toView[0].xyz * turned.x + toView[1].xyz * turned.y) * positionSize.w;',
};

/** For a fragment shader: the opacity of the default sprite. */
export const SOFT_DISC_GLSL = /* glsl */ `
float motesDisc(vec2 corner) {
  float inside = max(1.0 - 4.0 * dot(corner, corner), 0.0);
  return inside * inside;
}`;

/** The same disc as white RGBA pixels with straight alpha, to stand in for a texture that fails to load. */
export function softDiscPixels(size: number): Uint8Array {
  return Uint8Array.from({ length: 4 * size * size }, (_, i) => {
    if (i % 4 < 3) return 255;
    const x = (((i >> 2) % size) + 0.5) / size - 0.5;
    const y = (Math.floor((i >> 2) / size) + 0.5) / size - 0.5;
    return Math.round(255 * Math.max(1 - 4 * (x * x + y * y), 0) ** 2);
  });
}
