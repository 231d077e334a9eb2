import { mkdirSync } from 'node:fs';
import { checkFiles, loadEffect, loadPlugins } from 'motes/node';
import * as presets from 'motes/presets';
import { expect, test } from 'vitest';
import { IMPORT_MOTES, rejection, SPRAY, workspace } from './support.js';

const FAULTY = `{
  "emitters": [
    { "rte": 5,
      "lifetime": -1 }
  ]
}`;
const WINDY = { emitters: [{ modules: [{ type: 'test.wind', force: 'strong' }] }] };
const WIND = `${IMPORT_MOTES} export const wind = defineModule({ type: 'test.wind', fields: { force: field.number(1) } });`;

test('every fault of every file is reported with its place, path and remedy', async () => {
  const { code, stdout, stderr } = await workspace({ 'good.json': SPRAY, 'bad.json': FAULTY }).motes(
    'check gone.json bad.json good.json -',
    '{ "emitters": [ }',
  );
  expect(stdout.trim().split('\n')).toEqual([
    'gone.json: error: cannot read gone.json: no such file or directory. [read-failed]',
    'bad.json:3:7: error: emitters[0].rte: unknown key. Did you mean "rate"? [unknown-key]',
    expect.stringMatching(/^bad\.json:4:19: error: emitters\[0\]\.lifetime: expected .*, got -1\. \[invalid-value\]$/),
    expect.stringMatching(/^<stdin>:1:17: error: not valid JSON/),
    '4 files checked: 4 errors, 0 warnings',
  ]);
  expect([code, stderr]).toEqual([1, '']);
});

test('a warning fails only a strict check, and a plugin has its fields checked', async () => {
  const { motes } = workspace({ 'a.json': WINDY, 'wind.mjs': WIND });
  const [plain, strict, loaded] = await Promise.all(
    ['', '--strict', '--plugin wind.mjs'].map((flags) => motes(`check a.json --json ${flags}`)),
  );
  expect([plain.code, strict.code, loaded.code]).toEqual([0, 1, 1]);
  expect(JSON.parse(plain.stdout)).toMatchObject({
    files: 1,
    errors: 0,
    warnings: 1,
    faults: [{ file: 'a.json', line: 1, severity: 'warning', code: 'unknown-plugin' }],
  });
  expect(JSON.parse(loaded.stdout).faults).toMatchObject([{ severity: 'error', path: 'emitters[0].modules[0].force' }]);
});

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['UTF-16LE with no mark', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
  ['Windows-1252', (text) => Buffer.from(text.replace('€', '\x80'), 'latin1')],
])('%s reads as a clean file does', async (_, encode) => {
  const effect = { name: 'Étoile €', emitters: [{ rate: 5 }] };
  const files = workspace({
    'good.json': encode(JSON.stringify(effect)),
    'bad.json': encode(FAULTY.replaceAll('\n', '\r\n')),
  });
  expect(await loadEffect(files.path('good.json'))).toEqual(effect);
  const [{ errors }] = await checkFiles([files.path('bad.json')]);
  expect(errors.map(({ line, column }) => [line, column])).toEqual([
    [3, 7],
    [4, 19],
  ]);
});

test('presets load by name, and a near miss is suggested', async () => {
  for (const [name, preset] of Object.entries(presets)) expect(await loadEffect(name)).toEqual(preset);
  expect(await loadEffect('muzzle-flash')).toEqual(presets.muzzleFlash);
  expect((await rejection(loadEffect('galxy'))).message).toContain('Did you mean "galaxy"?');
});

test('a file hides a preset of its name, but a folder does not', async () => {
  const files = workspace({ fire: FAULTY });
  mkdirSync(files.path('smoke'));
  expect((await files.motes('check fire smoke')).stdout).toMatch(/^(fire:.*\n){2}2 files checked: 2 errors/);
});

test('a folder, an oversized file and a binary one are faults, not crashes', async () => {
  const files = workspace({
    'a.png': Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'),
    'huge.json': Buffer.alloc(2 ** 25 + 5, ' '),
  });
  const reports = await checkFiles(['.', 'huge.json', 'a.png'].map(files.path));
  expect(reports.map(({ errors }) => errors[0].reason)).toEqual([
    expect.stringContaining('it is a folder'),
    expect.stringContaining('32 MiB'),
    expect.stringContaining('binary'),
  ]);
});

test('plugins are found by name, by default, in lists and in CommonJS, each once', async () => {
  const files = workspace({
    'named.mjs': `${WIND} export default [wind, { collide() {} }]; export const helper = 1;`,
    'common.cjs': "module.exports = { floor: { collide() {} }, gust: { type: 'test.gust', update() {} } };",
    'empty.mjs': 'export const nothing = null;',
    'broken.mjs': 'throw new Error("no wind today");',
  });
  const { modules, providers } = await loadPlugins(['named.mjs', 'common.cjs'].map(files.path));
  expect([modules.map(({ type }) => type), providers.length]).toEqual([['test.wind', 'test.gust'], 2]);
  const failure = async (name) => (await rejection(loadPlugins([files.path(name)]))).message;
  expect(await failure('empty.mjs')).toMatch(/empty\.mjs: it exports no module/);
  expect(await failure('broken.mjs')).toMatch(/broken\.mjs: no wind today/);
  expect(await failure('gone.mjs')).toMatch(/gone\.mjs: no such file/);
});
