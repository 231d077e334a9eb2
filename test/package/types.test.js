import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command, linkedProject, ROOT } from './support.js';

test.each([
  ['a page with a bundler', '--module preserve --lib es2022,dom'],
  ['a server without the DOM', '--module nodenext --lib es2022'],
])("a user's strict TypeScript compiles against the declarations, and typos do not: %s", async (_, flags) => {
  const project = linkedProject();
  copyFileSync(new URL('fixtures/user.ts', import.meta.url), join(project, 'user.mts'));
  const strict = '--noEmit --strict --skipLibCheck false --skipDefaultLibCheck --target es2022';
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(await command(project, process.execPath, compiler, ...`${strict} ${flags} user.mts`.split(' '))).toBe('');
});
