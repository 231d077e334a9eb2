// `motes/webgl`: a WebGL 2 renderer that needs no engine.
export { type PlayOptions, play } from './play.js';
export type { TextureSource } from './textures.js';
export { ParticleView, type ParticleViewOptions } from './view.js';
