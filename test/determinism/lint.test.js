import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

const REFUSED = [
  ...'sin cos tan atan2 exp expm1 log log2 pow hypot cbrt tanh random'
    .split(' ')
    .map((name) => `use(Math.${name}(x));`),
  'use(x ** 0.5);',
  'use(2 ** x);',
  'x **= 2;',
  'use([x].map(Math.sin));',
  'use(Math[x]);',
  'export const { cos } = Math;',
];
const ALLOWED = ['use(Math.sqrt(x) * Math.PI, Math.LN2, Math.imul(x, 3));', 'use(2 ** 32);'];

it('the linter keeps engine-dependent maths off the path of the simulation, and only off that', () => {
  const folder = mkdtempSync(join(tmpdir(), 'motes-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of ['.biome.json', 'tools/portable-math.grit']) cpSync(file, join(folder, file));
  const guarded = ['simulation', 'modules', 'colliders', 'threads', 'a-new-folder'].map(
    (name) => `bindings/${name}/a.ts`,
  );
  for (const file of [...guarded, 'bindings/editor/a.ts']) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), [...REFUSED, ...ALLOWED].join('\n'));
  }

  const flags = ['lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, [resolve('node_modules/@biomejs/biome/bin/biome'), ...flags], {
    cwd: folder,
    encoding: 'utf8',
  });
  const found = [...stdout.matchAll(/title=plugin,file=.*?(bindings[^,]*),line=(\d+)/g)].map(
    ([, file, line]) => `${file}:${line}`,
  );
  expect(found.sort()).toEqual(guarded.flatMap((file) => REFUSED.map((_, i) => `${file}:${i + 1}`)).sort());
});
