/**
 * Draws a world in Babylon.js.
 *
 * @packageDocumentation
 */

export type { AttachOptions } from '../../render/attachments.js';
export { ParticleView, type ParticleViewOptions } from './view.js';
