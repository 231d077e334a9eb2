import { readFileSync } from 'node:fs';
import { makePng } from './support.js';

/** Options of `openPage` for an engine's tests: WebGPU, threads, and an image that is red over half-clear green. */
export const ENGINE_PAGE = {
  webgpu: true,
  headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  files: {
    '/top-red': makePng(8, 8, (_, y) => (y < 4 ? [255, 0, 0, 255] : [0, 255, 0, 128])),
    '/threads-worker.js': readFileSync(new URL('../../dist/threads-worker.js', import.meta.url)),
  },
};
