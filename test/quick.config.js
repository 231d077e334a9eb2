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
      // These start many processes, step other libraries or try random inputs, which takes most of the time.
      'test/{docs,node,properties,threads,tools}/**',
      'test/import/*-library.test.js',
      'test/import/{command,quarks-and-babylon,quarks-releases}.test.js',
      'test/bad-input/arguments.test.js',
    ],
    // Skips what needs a browser or another engine in the other folders.
    env: { MOTES_QUICK_TESTS: 'true' },
  },
});
