export type { AttachOptions } from '../shared/attachments.js';
export type { ParticleViewOptions } from './view.js';
export { ParticleView } from './webgpu-view.js';
