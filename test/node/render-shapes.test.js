// Ten units from the origin with a right angle of view, (x, y) is at (50 + 5x, 50 − 5y) in the picture.
import { readFileSync, writeFileSync } from 'node:fs';
import { renderEffect } from 'motes/node';
import { describe, expect, test } from 'vitest';
import { BLACK, BLUE, boxOf, expectNear, GREEN, PICTURED, quarters, RED, WHITE } from '../browser/pixels.js';
import { makePng, Picture } from '../browser/support.js';
import { workspace } from './support.js';

const FRONT = { size: [100, 100], camera: [0, 0, 10], target: [0, 0, 0], fov: 90, seconds: 0.001, background: 'black' };

async function draw({ render, ...settings }, options) {
  const files = workspace();
  const image = (name, height, colorAt) => writeFileSync(files.path(name), makePng(32, height, colorAt));
  image('white', 32, () => [...WHITE, 255]);
  image('tall', 96, () => [...WHITE, 255]);
  image('quarters', 32, (x, y) => [...[RED, GREEN, BLUE, WHITE][(x >> 4) + 2 * (y >> 4)], 255]);
  const { texture = 'white' } = render ?? {};
  const emitter = { bursts: [{ count: 1 }], lifetime: 'forever', size: 4, ...settings };
  emitter.render = { ...render, texture: texture ? files.path(texture) : undefined };
  await renderEffect({ emitters: [emitter] }, { out: files.path('a.png'), ...FRONT, ...options });
  return new Picture(files.bytes('a.png'));
}

test.each([
  [{ scale: [2, 0.5] }, [50, 50, 40, 10]],
  [{ scale: [2, 0.5], rotation: 90 }, [50, 50, 10, 40]],
  [{ scale: [1, 0.5], render: { pivot: [0.5, -0.5] } }, [40, 45, 20, 10]],
  [{ rotation: 90, render: { pivot: [0, -0.5] } }, [40, 50, 20, 20]],
  [{ size: 2, render: { texture: 'tall', aspect: 'texture' } }, [50, 50, 10, 30]],
  [
    { size: 2, speed: 4, render: { mode: 'stretched', stretch: 0.5, stretchLength: 2, pivot: [0.5, 0] } },
    [50, 65, 10, 30],
  ],
  [
    { size: 2, speed: 4, render: { mode: 'stretched', stretch: 0.5, stretchLength: 0, stretchBySize: true } },
    [50, 50, 10, 20],
  ],
  [{ position: [0, 0, -2], render: { mode: 'mesh', texture: '' } }, [50, 50, 20, 20]],
])('%j fills the box %j', async (settings, box) => {
  expectNear(boxOf(await draw(settings)), box, 1);
});

test.each(PICTURED)('%j shows the quarters %j', async (settings, seen) => {
  expect(quarters(await draw(settings), 50, 50, 5)).toEqual(seen);
});

test.each(['red', 'none'])("a particle's alpha fades a picture with alphaFrom %s", async (alphaFrom) => {
  expectNear((await draw({ color: '#ffffff40', render: { alphaFrom } })).at(50, 50), [64, 64, 64], 2);
});

test('an oriented quad shows its back, and an upright one turns to the camera about Y alone', async () => {
  const back = await draw({ rotation3d: [0, 180, 0], render: { mode: 'oriented', texture: 'quarters' } });
  expect(quarters(back, 50, 50)).toEqual([GREEN, RED, WHITE, BLUE]);
  const above = { camera: [5, 10 * Math.sin(Math.PI / 3), 0] };
  const upright = await draw({ size: 1, scale: [4, 4], render: { mode: 'upright', texture: 'quarters' } }, above);
  expect(quarters(upright, 50, 50, 2)).toEqual([RED, GREEN, BLUE, WHITE]);
  expectNear([boxOf(upright)[3]], [10], 1);
});

test('a stretched sprite that drag has stopped keeps its direction', async () => {
  const streak = { size: 2, speed: 0.01, drag: 60, render: { mode: 'stretched', stretchLength: 3 } };
  expectNear(boxOf(await draw(streak, { seconds: 2 })), [50, 50, 10, 30], 1);
});

test("a body's near faces hide its far ones, and are shaded by their slant", async () => {
  const cube = await draw({ rotation3d: [0, 45, 0], render: { mode: 'mesh', texture: '' } });
  // The light comes from (−0.35, 0.57, 0.74), and the faces look along (∓1, 0, 1) / √2.
  expectNear([cube.at(45, 50)[0], cube.at(55, 50)[0]], [255, 255 * (0.45 + (0.75 * 0.39) / Math.SQRT2)]);
});

test('vertices in the file take a texture by their uvs', async () => {
  const mesh = { positions: [0, 0, 0, 2, 0, 0, 0, 2, 0], uvs: [0, 0, 1, 0, 0, 1] };
  const picture = await draw({ render: { mode: 'mesh', mesh, texture: 'quarters' } });
  expect([picture.at(55, 45), picture.at(78, 45), picture.at(55, 22), picture.at(85, 15)]).toEqual([
    BLUE,
    WHITE,
    RED,
    BLACK,
  ]);
});

describe("a body and a later emitter's particles", () => {
  const STILL = { bursts: [{ count: 1 }], lifetime: 'forever' };
  const CUBE = { ...STILL, size: 2, color: '#f00', render: { mode: 'mesh' } };
  const KINDS = {
    disc: { size: 8 },
    quad: { size: 8, render: { mode: 'oriented' } },
    body: { size: 8, scale: [1, 1, 0.01], render: { mode: 'mesh' } },
    trail: { size: 3, speed: 60, direction: [1, 0, 0], modules: [{ type: 'trail' }], render: { mode: 'none' } },
  };

  async function greenInMiddle(first, kind, z, options) {
    const { path, bytes } = workspace();
    const later = { ...STILL, ...KINDS[kind], color: '#0f0', position: [kind === 'trail' ? -3 : 0, 0, z] };
    await renderEffect({ emitters: [first, later] }, { ...FRONT, seconds: 0.1, out: path('a.png'), ...options });
    return new Picture(bytes('a.png')).at(50, 50)[1] > 20;
  }

  test.each(Object.keys(KINDS).flatMap((kind) => [90, 0].map((fov) => [kind, fov])))(
    'it hides a %s behind it, and not one before it, with a view of %i°',
    async (kind, fov) => {
      const shows = (z) => greenInMiddle(CUBE, kind, z, { fov });
      expect([await shows(-2), await shows(2)]).toEqual([false, true]);
    },
  );

  test('a mesh that adds light hides nothing', async () => {
    expect(await greenInMiddle({ ...CUBE, render: { mode: 'mesh', blend: 'additive' } }, 'disc', -2)).toBe(true);
  });

  test('it hides nothing in the frames after it has gone', async () => {
    const options = { sheet: [2, 1], seconds: 1, out: workspace().path('a.png') };
    const later = { ...STILL, size: 8, color: '#0f0', position: [0, 0, -2] };
    await renderEffect({ emitters: [{ ...CUBE, lifetime: 0.7 }, later] }, { ...FRONT, ...options });
    const sheet = new Picture(readFileSync(options.out));
    expect([sheet.at(50, 50)[1] > 20, sheet.at(150, 50)[1] > 20]).toEqual([false, true]);
  });
});
