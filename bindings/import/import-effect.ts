import { checkEffect, MotesError, type ParseOptions } from '../index.js';
import { fromPixi, type PixiOptions } from './pixi/from-pixi.js';
import { fromRoblox, type RobloxOptions } from './roblox/from-roblox.js';
import { fromRbxmx } from './roblox/rbxmx.js';
import { readJson } from './toolkit/json.js';
import type { Imported } from './toolkit/result.js';
import { openOptions, Source } from './toolkit/source.js';

/** What a file held: a Motes effect, a Pixi config, a Roblox emitter's properties as JSON, or a Roblox XML model. */
export type ImportFormat = 'motes' | 'pixi' | 'roblox' | 'rbxmx';

/** Options for {@link importEffect}. Each is used by the format that it belongs to. */
export interface ImportOptions extends PixiOptions, RobloxOptions, ParseOptions {}

/** What {@link importEffect} returns. */
export interface ImportedFile extends Imported {
  readonly format: ImportFormat;
}

const PIXI_KEYS = 'behaviors frequency emitterLifetime maxParticles particlesPerWave spawnType startRotation'.split(
  ' ',
);

/** No Motes emitter or Pixi config has any of these, in any letter case. */
const ROBLOX_KEYS = `ClassName EmissionDirection SpreadAngle RotSpeed Transparency LightEmission LockedToPart
  VelocityInheritance WindAffectsDrag FlipbookLayout ShapeStyle Squash ZOffset`.split(/\s+/);

/** These tell only by their capital. */
const ROBLOX_CAPITALS = 'Rate Lifetime Speed Acceleration Drag Size Color Rotation Texture Shape TimeScale'.split(' ');

/**
 * Reads the text of a file in any format that Motes knows, and tells which by its contents.
 *
 * @throws {@link MotesError} when it is none of them, or has a value that makes no sense.
 */
export function importEffect(text: string, options?: ImportOptions): ImportedFile {
  if (typeof text !== 'string') throw new MotesError('invalid-argument', "expected a file's text.", { path: 'text' });
  openOptions(options, ['textureSize', 'textures', 'parentSize', 'modules'], []);
  const { textureSize, textures, parentSize, modules } = options ?? {};
  const body = text.replace(/^\uFEFF+/, '');
  if (body.trimStart().startsWith('<')) return { ...fromRbxmx(body, { parentSize }), format: 'rbxmx' };

  const { effect, errors, warnings } = checkEffect(body, { modules });
  if (effect) return { effect, warnings, format: 'motes' };
  // A fault with no path is in the JSON itself, whoever wrote it.
  if (errors[0].path === '' && (errors[0].code === 'syntax' || errors[0].code === 'limit')) throw errors[0];
  const json = new Source(readJson(body));
  const data = json.value as object;
  if (json.has('emitters')) throw errors[0];
  if (PIXI_KEYS.some((key) => json.has(key))) return { ...fromPixi(data, { textureSize, textures }), format: 'pixi' };
  if (ROBLOX_KEYS.some((key) => json.has(key)) || ROBLOX_CAPITALS.some((key) => json.has(key) && key in data))
    return { ...fromRoblox(data, { parentSize }), format: 'roblox' };
  throw new MotesError(
    'invalid-value',
    'not a format that Motes reads. Expected an effect (with "emitters"), a Pixi config (with "behaviors" or ' +
      '"frequency"), the properties of a Roblox emitter (such as "Rate"), or an .rbxmx model.',
  );
}
