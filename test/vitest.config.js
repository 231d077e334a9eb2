import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    include: ['test/**/*.test.{js,ts}'],
    // Tests import the package by name, and get the built files exactly as Node loads them.
    server: { deps: { external: [/\/dist\//] } },
    // Reusing workers saves most of the start-up time; no test may rely on a fresh global scope.
    isolate: false,
    // By default one core is left free, which on a small machine is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 180_000,
    // Waiting on a condition must not turn into a limit on time.
    expect: { poll: { timeout: 60_000 } },
  },
});
