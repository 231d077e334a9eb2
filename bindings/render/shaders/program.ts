// Composes a look's shader functions. An engine declares what a program lists, and calls its functions.
import { type Attribute, type Geometry, layoutOf } from '../buffers.js';
import type { Look } from '../look.js';
import type { Kind } from './kind.js';
import {
  type Code,
  call,
  identityMatrix,
  inBoth,
  type ShaderFunction,
  typeName,
  typeOfSize,
  type ValueType,
} from './language.js';
import { DISC, type Encoding, shade, TINTS } from './shading.js';
import { sprite } from './sprite.js';

const KINDS: Record<Look['kind'], Kind> = { sprite };

/** What a program needs to know of the engine that will run it. */
export interface Host {
  readonly encoding: Encoding;
  /** On a screen, instances are shaped in the emitter's XY plane, and then transformed like any other picture. */
  readonly isScreen?: boolean;
}

/** A vec4 with a name in the shared functions, and another in an engine. */
interface Variable {
  readonly input: string;
  readonly name: string;
}

/** A uniform that is constant for a look. As part of the source, each new value would compile a shader. */
export interface Setting extends Variable {
  readonly value: readonly [number, number, number, number];
}

export interface Varying extends Variable {
  /** Reads the attributes and the settings. */
  readonly source: ShaderFunction;
}

/** A texel that the engine fetches, in its own encoding, from the place in a varying. */
export interface Sample {
  readonly input: string;
  readonly place: Varying;
}

export interface Program {
  /** The geometry's, then the streams'. */
  readonly attributes: readonly Attribute[];
  readonly settings: readonly Setting[];
  readonly varyings: readonly Varying[];
  readonly samples: readonly Sample[];
  /** The vertex in view space, from the attributes, the settings, `toView`, `projection` and `forwardZ`. */
  readonly position: ShaderFunction;
  /** The fragment's colour, from the varyings, the samples and the settings. */
  readonly color: ShaderFunction;
  /** All that each stage must define, in order. */
  readonly vertexFunctions: readonly ShaderFunction[];
  readonly fragmentFunctions: readonly ShaderFunction[];
}

/** Makes a matrix of its top three rows. */
const ROWS: ShaderFunction = {
  name: 'motesRows',
  parameters: { x: 'vec4', y: 'vec4', z: 'vec4' },
  returns: 'mat4',
  body: inBoth(
    (language) =>
      `return ${typeName('mat4', language)}(x.x, y.x, z.x, 0.0, x.y, y.y, z.y, 0.0, x.z, y.z, z.z, 0.0, x.w, y.w, z.w, 1.0);`,
  ),
};

export function geometryOf(look: Look): Geometry {
  return KINDS[look.kind].geometry(look);
}

export function programOf(look: Look, host: Host): Program {
  const kind = KINDS[look.kind];
  const attributes = [geometryOf(look), ...look.streams.map(layoutOf)].flatMap((layout) => layout.attributes);
  const settings = settingsOf(look);
  const inputs = {
    ...Object.fromEntries(attributes.map(({ input, size }) => [input, typeOfSize(size)])),
    ...vectors(settings),
  };
  const varying = (input: string, body: Code): Varying => ({
    input,
    name: `vertex_${input}`,
    source: { name: `motes_${input}`, parameters: inputs, returns: 'vec4', body },
  });
  const place = varying('place', kind.place(look));
  const varyings = [varying('tint', TINTS[host.encoding]), place];
  const samples = look.textures.length > 0 ? [{ input: 'texel', place }] : [];

  const vertex: ShaderFunction = {
    name: 'motesVertex',
    parameters: { ...inputs, toView: 'mat4', projection: 'mat4', forwardZ: 'float' },
    returns: 'vec3',
    body: kind.position(host.isScreen && look.mode === 'flatXZ' ? { ...look, mode: 'flatXY' } : look),
  };
  const position = { ...vertex, name: 'motesPosition', body: transformed(vertex, look, host) };
  const color: ShaderFunction = {
    name: 'motesColor',
    parameters: vectors([...varyings, ...samples, ...settings]),
    returns: 'vec4',
    body: shade(look, host.encoding),
  };
  const vertexFunctions = [ROWS, ...kind.helpers(look), vertex, position, ...varyings.map(({ source }) => source)];
  return {
    attributes,
    settings,
    varyings,
    samples,
    position,
    color,
    vertexFunctions,
    fragmentFunctions: [DISC, color],
  };
}

/** For `call`: each variable's name in the engine, after a prefix such as that of a struct. */
export function inputsOf(variables: readonly Variable[], prefix = ''): Record<string, string> {
  return Object.fromEntries(variables.map(({ input, name }) => [input, prefix + name]));
}

function settingsOf({ textures, columns, rows, firstFrame, mode, stretch }: Look): Setting[] {
  const values: Record<string, Setting['value']> = {};
  if (textures.length > 0) values.sheet = [columns, rows, firstFrame, 0];
  if (mode === 'stretched') values.stretch = [stretch, 0, 0, 0];
  return Object.entries(values).map(([input, value]) => ({ input, name: `look_${input}`, value }));
}

function transformed(vertex: ShaderFunction, { instanceTransforms }: Look, { isScreen }: Host): Code {
  const toView = instanceTransforms ? 'toView * motesRows(transform0, transform1, transform2)' : 'toView';
  return inBoth((language) => {
    if (!isScreen) return `return ${call(vertex, { toView })};`;
    const shaped = call(vertex, { toView: identityMatrix(language) });
    return `return (${toView} * ${typeName('vec4', language)}(${shaped}, 1.0)).xyz;`;
  });
}

function vectors(variables: readonly { readonly input: string }[]): Record<string, ValueType> {
  return Object.fromEntries(variables.map(({ input }) => [input, 'vec4']));
}
