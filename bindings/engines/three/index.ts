/**
 * Draws a world in three.js, with `WebGLRenderer`.
 *
 * @packageDocumentation
 */

export type { AttachOptions } from '../../render/attachments.js';
export type { ParticleViewOptions } from './view.js';
export { ParticleView } from './webgl-view.js';
