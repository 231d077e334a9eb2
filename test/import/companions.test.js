import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { pixi } from '../../bindings/import/pixi/importer.ts';
import { companionOptions } from '../../bindings/import/recognise.ts';
import { findCompanions } from '../../bindings/node/import/companions.ts';

const root = mkdtempSync(join(tmpdir(), 'motes-companions-'));
afterAll(() => rmSync(root, { recursive: true }));

const png = (width, height) => PNG.sync.write(new PNG({ width, height }));
for (const [path, contents] of Object.entries({
  'pack/config.json': '{}',
  'pack/spark.png': png(12, 5),
  'pack/art/Smoke.PNG': png(3, 3),
  'pack/art/torn.png': 'not a picture',
  'pack/.cache/old.png': png(1, 1),
  'outside.png': png(1, 1),
})) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), contents);
}

const find = (search, file = join(root, 'pack/config.json')) =>
  findCompanions({ ...pixi, companions: { ...pixi.companions, search } }, file, join(root, 'out/effect.json'));

test.each([
  ['nowhere', []],
  ['beside', ['spark.png']],
  ['below', ['art/Smoke.PNG', 'art/torn.png', 'spark.png']],
])('an importer that searches %s finds %j', async (search, paths) => {
  expect((await find(search)).map(({ path }) => path)).toEqual(paths);
});

test('standard input has no companions', async () => {
  expect(await find('below', '-')).toEqual([]);
});

test('companions become options, named from where the effect is written', async () => {
  expect(await companionOptions(pixi, await find('beside'), '{}')).toEqual({
    textureSize: 12,
    textures: ['../pack/spark.png'],
  });
});

test('an image that cannot be read is named', async () => {
  const [, torn] = await find('below');
  expect(new TextDecoder().decode(await torn.bytes())).toBe('not a picture');
  await expect(torn.imageSize()).rejects.toMatchObject({
    code: 'read-failed',
    message: expect.stringContaining('torn.png'),
  });
});
