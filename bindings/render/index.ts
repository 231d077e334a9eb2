/**
 * The engine-free layer that every adapter stands on, for writing your own.
 *
 * @packageDocumentation
 */

export { STREAMS, type StreamArrays, type StreamName } from '../core/memory/streams.js';
export type { CustomMaterial } from './custom-material.js';
export { type CreateDrawable, type Draw, type Drawable, Viewpoint } from './draw.js';
export { DrawList, type DrawListOptions } from './draw-list.js';
export type { Look } from './look.js';
export { BUILT_IN_SPRITES, builtInSprite, type SpritePixels } from './sprites/built-in.js';
