// Composes a look's shader functions. An engine declares what a program lists, and calls its functions.

import { type Attribute, type Geometry, layoutOf } from '../buffers.js';
import type { CustomMaterial } from '../custom-material.js';
import type { Look } from '../look.js';
import { hasPivot, isBody } from '../shape.js';
import { type AspectOf, aspectFollowers, tallestCell } from './aspect.js';
import { customFunction } from './custom.js';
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
import { LIGHT, lighting } from './lighting.js';
import { DISC, type Encoding, measures, NEXT_FRAME, SCENE_DEPTH, shade, shadingSettings, TINTS } from './shading.js';
import { solid, solidLighting } from './solid.js';
import { sprite } from './sprite.js';
import { strip } from './strip.js';
import { type Follower, followersOf, type Surroundings } from './surroundings.js';

/** A model has the engine's own shaders, so it never comes here. */
const KINDS: Record<Look['kind'], Kind> = { solid, model: solid, sprite, strip };

/** What a program needs to know of the engine that will run it. */
export interface Host {
  readonly encoding: Encoding;
  /** On a screen, instances are shaped in the emitter's XY plane, and then transformed like any other picture. */
  readonly isScreen?: boolean;
  /** It has a texture of the scene's depth, and passes `depthTexel` to a `color` that asks for it. */
  readonly hasDepth?: boolean;
  /** The one that the look names. */
  readonly material?: CustomMaterial;
  /** Without this, it is for the engine to fit sprites to their images. */
  readonly aspectOf?: AspectOf;
}

/** A vec4 with a name in the shared functions, and another in an engine. */
interface Variable {
  readonly input: string;
  readonly name: string;
}

/** A uniform of four numbers. As part of the source, each new value would compile a shader. */
export interface Setting extends Variable {
  readonly value: number[];
  /** Without this, it is constant for a look. */
  readonly follow?: Follower;
}

export interface Varying extends Variable {
  /** Reads what the position does. */
  readonly source: ShaderFunction;
}

/** A texel that the engine fetches, in its own encoding, from the place in a varying. */
export interface Sample {
  readonly input: string;
  readonly place: Varying;
}

export interface Program {
  /** A drawable's `oversize`, as the textures stand now. */
  oversize(): number;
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

export function programOf(asked: Look, host: Host): Program {
  const look = withinReach(asked, host);
  const { softness, nearFade, lit, blendedFrames } = look.shading;
  const kind = KINDS[look.kind];
  const attributes = [geometryOf(look), ...look.streams.map(layoutOf)].flatMap((layout) => layout.attributes);
  const settings = [...settingsOf(look), ...shadingSettingsOf(look, host)];
  const inputs = {
    ...Object.fromEntries(attributes.map(({ input, size }) => [input, typeOfSize(size)])),
    ...vectors(settings),
    toView: 'mat4',
    projection: 'mat4',
    forwardZ: 'float',
  } as const;
  const varying = (input: string, body: Code): Varying => ({
    input,
    name: `vertex_${input}`,
    source: { name: `motes_${input}`, parameters: inputs, returns: 'vec4', body },
  });
  const cell: ShaderFunction = { name: 'motesPlace', parameters: inputs, returns: 'vec4', body: kind.place(look) };
  const place = varying('place', returning(cell, wholeFrame(look)));
  const tint = inBoth((language) => (kind.color?.(look)[language] ?? '') + TINTS[host.encoding][language]);
  const varyings = [varying('tint', tint), place];
  const samples = look.textures.length > 0 ? [{ input: 'texel', place }] : [];

  const vertex: ShaderFunction = {
    name: 'motesVertex',
    parameters: inputs,
    returns: 'vec3',
    body: kind.position(
      host.isScreen && (look.mode === 'flatXZ' || look.mode === 'upright') ? { ...look, mode: 'flatXY' } : look,
    ),
  };
  const placed = { ...vertex, name: 'motesPlaced', body: transformed(vertex, look, host) };
  const position = { ...vertex, name: 'motesPosition', body: returning(placed) };
  const helpers = [ROWS, ...kind.helpers(look), vertex, placed, cell];
  if (softness + nearFade + blendedFrames > 0) varyings.push(varying('measures', measures(look, placed)));
  if (blendedFrames > 0) {
    const next = varying('nextPlace', returning(cell, { frame: call(NEXT_FRAME) }));
    helpers.push(NEXT_FRAME);
    varyings.push(next);
    samples.push({ input: 'nextTexel', place: next });
  }
  const showsForm = look.kind === 'solid' && (lit || isBody(look));
  if (showsForm) {
    helpers.push(LIGHT);
    varyings.push(varying('light', solidLighting(placed, lit, host.encoding)));
  } else if (lit) {
    helpers.push(LIGHT);
    varyings.push(varying('light', lighting(placed, look.kind === 'sprite', !/^(flat|oriented)/.test(look.mode))));
  }
  const color: ShaderFunction = {
    name: 'motesColor',
    parameters: {
      ...vectors([...varyings, ...samples, ...settings]),
      ...(host.hasDepth && softness > 0 && { depthTexel: 'float' }),
    },
    returns: 'vec4',
    body: shade({ ...look, shading: { ...look.shading, lit: lit || showsForm } }, host),
  };
  const vertexFunctions = [...helpers, position, ...varyings.map(({ source }) => source)];
  const { aspectOf } = host;
  return {
    oversize: () => (aspectOf ? tallestCell(look, aspectOf) : 1),
    attributes,
    settings,
    varyings,
    samples,
    position,
    color,
    vertexFunctions,
    fragmentFunctions: [DISC, SCENE_DEPTH, ...(host.material ? [customFunction(host.material)[0]] : []), color],
  };
}

export function readsDepth({ color }: Program): boolean {
  return 'depthTexel' in color.parameters;
}

/** Brings the settings that are not constant up to date. */
export function followSurroundings({ settings }: Program, surroundings: Surroundings): void {
  for (let i = 0; i < settings.length; i++) settings[i].follow?.(settings[i].value, surroundings);
}

/** For `call`: each variable's name in the engine, after a prefix such as that of a struct. */
export function inputsOf(variables: readonly Variable[], prefix = ''): Record<string, string> {
  return Object.fromEntries(variables.map(({ input, name }) => [input, prefix + name]));
}

function settingsOf({ textures, columns, rows, firstFrame, mode, stretch, shape }: Look): Setting[] {
  const values: Record<string, Setting['value']> = {};
  if (textures.length > 0) values.sheet = [columns, rows, firstFrame, 0];
  if (mode === 'stretched') values.stretch = [stretch, shape.stretchLength, 0, 0];
  if (hasPivot(shape)) values.pivot = [...shape.pivot, 0];
  return Object.entries(values).map(([input, value]) => ({ input, name: `look_${input}`, value }));
}

function shadingSettingsOf(look: Look, { encoding, material, aspectOf }: Host): Setting[] {
  const constant = Object.entries(shadingSettings(look, encoding)).map(([input, value]) => ({ input, value }));
  const following = Object.entries({
    ...followersOf(look, material),
    ...(aspectOf && aspectFollowers(look, aspectOf)),
  }).map(([input, follow]) => ({ input, follow }));
  return [...constant, ...following].map((setting) => ({
    name: `look_${setting.input}`,
    value: [0, 0, 0, 0],
    ...setting,
  }));
}

/** A screen has no lights and no depth, and only what has frames can blend them. */
function withinReach(look: Look, { isScreen, aspectOf }: Host): Look {
  const hasFrames = look.textures.length > 0 && look.streams.includes('frame');
  const flat = isScreen && { softness: 0, nearFade: 0, lit: false, ground: undefined };
  const shape = { ...look.shape, followsAspect: look.shape.followsAspect && aspectOf !== undefined };
  return { ...look, shape, shading: { ...look.shading, ...flat, ...(!hasFrames && { blendedFrames: 0 }) } };
}

function returning(callee: ShaderFunction, inputs?: Record<string, string>): Code {
  return inBoth(() => `return ${call(callee, inputs)};`);
}

/** A kind of draw knows only whole frames. */
function wholeFrame({ shading }: Look): Record<string, string> {
  return shading.blendedFrames > 0 ? { frame: 'floor(frame)' } : {};
}

function transformed(vertex: ShaderFunction, look: Look, { isScreen }: Host): Code {
  const toView = look.instanceTransforms ? 'toView * motesRows(transform0, transform1, transform2)' : 'toView';
  return inBoth((language) => {
    if (!isScreen) return `return ${call(vertex, { ...wholeFrame(look), toView })};`;
    const shaped = call(vertex, { ...wholeFrame(look), toView: identityMatrix(language) });
    return `return (${toView} * ${typeName('vec4', language)}(${shaped}, 1.0)).xyz;`;
  });
}

function vectors(variables: readonly { readonly input: string }[]): Record<string, ValueType> {
  return Object.fromEntries(variables.map(({ input }) => [input, 'vec4']));
}
