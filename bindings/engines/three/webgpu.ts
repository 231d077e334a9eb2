/**
 * Draws a world in three.js, with `WebGPURenderer`.
 *
 * @packageDocumentation
 */

export type { AttachOptions } from '../../render/attachments.js';
export type { ParticleViewOptions } from './view.js';
export { ParticleView } from './webgpu-view.js';
