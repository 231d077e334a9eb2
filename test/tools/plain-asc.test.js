import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectWith } from './support.js';

it('plain asc builds the binary that ships', () => {
  const outFile = join(projectWith({}), 'motes.wasm');
  execFileSync(process.execPath, ['node_modules/assemblyscript/bin/asc.js', '--outFile', outFile]);
  expect(readFileSync(outFile).equals(readFileSync('dist/motes.wasm'))).toBe(true);
});
