/**
 * A WebGL 2 renderer that needs no engine.
 *
 * @packageDocumentation
 */

export { type PlayOptions, play } from './play.js';
export type { TextureSource } from './textures.js';
export { ParticleView, type ParticleViewOptions } from './view.js';
