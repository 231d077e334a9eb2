export type { AttachOptions } from '../shared/attachments.js';
export { ParticleView, type ParticleViewOptions } from './view.js';
