// The light on a particle, worked out at its vertices: the scene's ambient light and its main directional one.
import { type Code, call, inBoth, local, type ShaderFunction, typeName } from './language.js';

/** `side` and `top` lie in the surface. `bulge` leans the normal outwards, so that a puff is shaded as a ball. */
export const LIGHT: ShaderFunction = {
  name: 'motesLight',
  parameters: {
    toEye: 'vec3',
    side: 'vec3',
    top: 'vec3',
    bulge: 'vec2',
    wrap: 'float',
    ambient: 'vec4',
    sunlight: 'vec4',
    towardsSun: 'vec4',
  },
  returns: 'vec4',
  body: inBoth(
    (language) => `
  ${local('normal', 'vec3', language)} = cross(side, top);
  if (dot(normal, normal) < 1e-30) { return ambient + sunlight * 0.5; }
  normal = normalize(normal) * (2.0 * step(0.0, dot(normal, toEye)) - 1.0);
  normal = normalize(normal + normalize(side) * bulge.x + normalize(top) * bulge.y);
  return ambient + sunlight * max((dot(normal, towardsSun.xyz) + wrap) / (1.0 + wrap), 0.0);`,
  ),
};

/**
 * A varying's code. A quad that turns to the camera stands for something round, which light passes through. Any other
 * quad is a surface. What is no quad gets the light that a round thing does on average.
 */
export function lighting(placed: ShaderFunction, isQuad: boolean, isRound: boolean): Code {
  return inBoth((language) => {
    if (!isQuad) return 'return ambient + sunlight * 0.5;';
    const at = (corner: string) => call(placed, { corner: `${typeName('vec2', language)}(${corner})` });
    const light = call(LIGHT, {
      toEye: `mix(${typeName('vec3', language)}(0.0, 0.0, -forwardZ), -center, abs(projection[2][3]))`,
      side: `${at('0.5, 0.0')} - center`,
      top: `${at('0.0, 0.5')} - center`,
      bulge: `corner * ${isRound ? '3.0' : '0.0'}`,
      wrap: isRound ? '1.0' : '0.0',
    });
    return `${local('center', 'vec3', language)} = ${at('0.0')};\n  return ${light};`;
  });
}
