import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fromPixi } from 'motes/import';
import { PNG } from 'pngjs';
import { afterAll, describe, expect, test } from 'vitest';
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
    images: { 'spark.png': { url: '../pack/spark.png', width: 12 } },
    textures: ['../pack/spark.png'],
  });
});

describe('images that are opened with a Pixi config', () => {
  const image = (path, width) => ({ path, url: async () => `data:${width}`, imageSize: async () => ({ width }) });
  const IMAGES = [image('run10.png', 3), image('Run2.png', 2), image('run1.png', 1)];
  async function open(type, config) {
    const json = { lifetime: { min: 1, max: 1 }, behaviors: [{ type, config }] };
    const { effect, warnings } = fromPixi(json, await companionOptions(pixi, IMAGES, JSON.stringify(json)));
    return { ...effect.emitters[0], warnings: warnings.map(({ reason }) => reason) };
  }

  test('become the frames of its animation, by name', async () => {
    const anim = {
      framerate: 9,
      loop: true,
      textures: ['images/run1.png', { texture: 'run2', count: 2 }, 'run10.png'],
    };
    expect(await open('animatedSingle', { anim })).toMatchObject({
      render: { texture: ['data:1', 'data:2', 'data:2', 'data:3'], aspect: 'texture' },
      modules: [{ type: 'textureSheet', fps: 9, loop: true, sizes: [1, 2, 2, 3] }],
      warnings: [],
    });
  });

  test('are missed by name', async () => {
    const { warnings } = await open('animatedSingle', { anim: { framerate: 9, textures: ['walk1', 'walk2'] } });
    expect(warnings[0]).toContain('"walk1", "walk2"');
  });

  test('stand in for stills of other names', async () => {
    expect((await open('textureSingle', { texture: 'dot' })).render.texture).toEqual(['data:3', 'data:2', 'data:1']);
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
