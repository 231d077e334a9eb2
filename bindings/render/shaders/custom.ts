import { type CustomMaterial, MATERIAL_INPUTS } from '../custom-material.js';
import { inBoth, type ShaderFunction, typeOfSize } from './language.js';

/** The material as a function, and what to pass for each of its uniforms. */
export function customFunction(material: CustomMaterial): [ShaderFunction, Record<string, string>] {
  const sizes = Object.entries(material.uniforms ?? {}).map(
    ([name, value]) => [name, typeof value === 'number' ? 1 : value.length] as const,
  );
  return [
    {
      name: 'motesMaterial',
      parameters: { ...MATERIAL_INPUTS, ...Object.fromEntries(sizes.map(([name, size]) => [name, typeOfSize(size)])) },
      returns: 'vec4',
      body: inBoth((language) => material[language] ?? 'return color;'),
    },
    Object.fromEntries(sizes.map(([name, size]) => [name, `own_${name}.${'xyzw'.slice(0, size)}`])),
  ];
}
