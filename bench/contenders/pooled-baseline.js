import * as baseline from './baseline.js';

export const create = (scene) => baseline.create(scene, { pooled: true });
