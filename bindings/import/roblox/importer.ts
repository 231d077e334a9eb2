import type { Importer, ImporterOption } from '../toolkit/importer.js';
import { fromRoblox, type RobloxOptions } from './from-roblox.js';
import { fromRbxmx } from './rbxmx.js';

/** No Motes emitter or Pixi config has any of these, in any letter case. */
const KEYS = `ClassName EmissionDirection SpreadAngle RotSpeed Transparency LightEmission LockedToPart
  VelocityInheritance WindAffectsDrag FlipbookLayout ShapeStyle Squash ZOffset`.split(/\s+/);

/** These tell only by their capital. */
const CAPITALS = 'Rate Lifetime Speed Acceleration Drag Size Color Rotation Texture Shape TimeScale'.split(' ');

const parentSize: ImporterOption = {
  kind: 'vector',
  value: 'X,Y,Z',
  help: 'the size of the part, for an emitter that comes without one.',
};

export const roblox: Importer<'roblox', RobloxOptions> = {
  format: 'roblox',
  tool: 'Roblox',
  title: "a Roblox emitter's properties",
  sign: 'such as "Rate"',
  syntax: 'json',
  recognises: (json) =>
    KEYS.some((key) => json.has(key)) || CAPITALS.some((key) => json.has(key) && key in (json.value as object)),
  read: fromRoblox,
  options: { parentSize },
};

export const rbxmx: Importer<'rbxmx', RobloxOptions> = {
  format: 'rbxmx',
  tool: 'Roblox',
  title: 'a Roblox model',
  sign: 'saved as .rbxmx',
  syntax: 'text',
  recognises: (text) => text.trimStart().startsWith('<'),
  read: fromRbxmx,
  options: { parentSize },
  example: 'Campfire.rbxmx --out campfire.json',
};
