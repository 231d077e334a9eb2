import { defineConfig } from 'vitest/config';
import usual from './vitest.config.js';

export default defineConfig({
  ...usual,
  test: {
    ...usual.test,
    exclude: [
      'test/browser/**',
      'test/package/**',
      'test/release/declarations.test.js',
      'test/tools/plain-asc.test.js',
    ],
    // Skips what needs a browser or another engine in the other folders.
    env: { MOTES_QUICK_TESTS: 'true' },
  },
});
