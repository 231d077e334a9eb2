import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('a steady frame allocates nothing on the JavaScript heap', () => {
  // No collection may fall within a round, and optimised code must not depend on how busy the machine is.
  const flags = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation'];
  const script = fileURLToPath(new URL('fixtures/steady-frames.js', import.meta.url));
  const { oneSmallObject, ...calls } = JSON.parse(execFileSync(process.execPath, [...flags, script]));
  expect(oneSmallObject).toBeGreaterThanOrEqual(12);
  expect(calls).toEqual({ step: 0, update: 0, emit: 0, setTransform: 0, instances: 0 });
});
