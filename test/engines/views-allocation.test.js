import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it.each(['babylon', 'pixi'])('motes/%s allocates nothing in a steady frame', async (engine) => {
  const script = fileURLToPath(new URL('views-allocation.js', import.meta.url));
  const flags = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation'];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, script, engine]);
  const { bytesPerFrame, particles } = JSON.parse(stdout.trim().split('\n').at(-1));
  expect(particles).toBeGreaterThan(500);
  // The smallest object is 12 bytes; the measuring itself accounts for a little.
  expect(bytesPerFrame).toBeLessThan(8);
});
