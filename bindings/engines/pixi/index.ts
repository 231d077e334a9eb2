/**
 * Draws a world in PixiJS.
 *
 * @packageDocumentation
 */

export type { AttachOptions } from '../../render/attachments.js';
export { ParticleView, type ParticleViewOptions } from './view.js';
