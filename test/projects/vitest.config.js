// `npm run test:projects`: installs the tarball beside other packages, as users do, and tries it there.
import { defineConfig } from 'vitest/config';
import usual from '../vitest.config.js';

export default defineConfig({
  ...usual,
  test: {
    ...usual.test,
    include: ['test/projects/*.project.js'],
    globalSetup: ['test/projects/install.js'],
    // Removing the projects is slow on a busy disk.
    teardownTimeout: 300_000,
  },
});
