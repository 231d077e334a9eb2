/**
 * Converts effects from three.quarks, Babylon.js, Unity, Pixi and Roblox.
 *
 * @packageDocumentation
 */

export { type BabylonOptions, fromBabylon } from './babylon/from-babylon.js';
export { type ImportedFile, type ImportFormat, type ImportOptions, importEffect } from './import-effect.js';
export { fromPixi, type PixiOptions } from './pixi/from-pixi.js';
export type { PixiAnimation, PixiTexture } from './pixi/textures.js';
export { fromQuarks, type QuarksOptions } from './quarks/from-quarks.js';
export { fromRoblox, type RobloxOptions } from './roblox/from-roblox.js';
export type { NamedImage } from './toolkit/images.js';
export type { Imported } from './toolkit/result.js';
export { fromUnity, type UnityOptions } from './unity/from-unity.js';
