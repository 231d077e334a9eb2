import { crc32 } from 'node:zlib';
import { renderEffect } from 'motes/node';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { rejection, SPRAY, workspace } from './support.js';

/** Ten units from the origin with a right angle of view, a unit there is a twentieth of the picture. */
const FRONT = { size: [100, 100], camera: [0, 0, 10], target: [0, 0, 0], fov: 90, seconds: 0.001, background: 'black' };

const dot = (settings) => ({ bursts: [{ count: 1 }], lifetime: 'forever', ...settings });

function decode(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  const pixel = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 4)];
  return { width, height, data, pixel };
}

async function draw(effect, options = FRONT, files = workspace()) {
  const summary = await renderEffect(Array.isArray(effect) ? { emitters: effect } : effect, {
    out: files.path('a.png'),
    ...options,
  });
  return { ...summary, ...decode(files.bytes('a.png')) };
}

/** How much of one channel there is, where its middle is, and the box around it. */
function light({ width, data }, channel = 0) {
  const lit = { total: 0, x: 0, y: 0, left: Infinity, right: 0, top: Infinity, bottom: 0 };
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [value, x, y] = [data[4 * pixel + channel] / 255, pixel % width, Math.floor(pixel / width)];
    if (value === 0) continue;
    Object.assign(lit, { total: lit.total + value, x: lit.x + value * (x + 0.5), y: lit.y + value * (y + 0.5) });
    Object.assign(lit, {
      left: Math.min(lit.left, x),
      right: Math.max(lit.right, x + 1),
      top: Math.min(lit.top, y),
      bottom: y + 1,
    });
  }
  return {
    ...lit,
    x: lit.x / lit.total,
    y: lit.y / lit.total,
    across: lit.right - lit.left,
    down: lit.bottom - lit.top,
  };
}

const near = (values, tolerance = 1) =>
  values.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= tolerance, `near ${value}`));

describe('sprites', () => {
  test('a disc lies where perspective puts it, and holds a third of its area in light', async () => {
    const { x, y, total } = light(await draw([dot({ position: [2, 1, 5], size: 3 })]));
    expect([x, y]).toEqual(near([70, 40], 0.05));
    expect(total / ((Math.PI * 15 ** 2) / 3)).toBeCloseTo(1, 2);
  });

  test.each([0.02, 0.3, 0.9, 1.2, 3])('discs of radius %d px add up to their area', async (radius) => {
    const count = Math.round(600 / radius ** 2 / (radius < 0.1 ? 10 : 1));
    const alpha = radius < 0.1 ? 1 : 0.2;
    const stars = dot({
      bursts: [{ count }],
      size: (2 * radius) / 5,
      color: [1, 1, 1, alpha],
      modules: [{ type: 'box', size: [8, 8, 0] }],
      render: { blend: 'additive' },
    });
    expect(light(await draw([stars])).total / ((count * alpha * Math.PI * radius ** 2) / 3)).toBeCloseTo(1, 1);
  });

  test.each([
    ['alpha', (source, back, a) => source * a + back * (1 - a)],
    ['additive', (source, back, a) => Math.min(source * a + back, 1)],
    ['multiply', (source, back, a) => back * (source * a + 1 - a)],
    ['screen', (source, back, a) => 1 - (1 - source * a) * (1 - back)],
  ])('%s blends as on a GPU', async (blend, equation) => {
    const { pixel } = await draw([dot({ size: 100, color: [1, 0.4, 0, 0.6], render: { blend } })], {
      ...FRONT,
      background: '#996633',
    });
    expect(pixel(50, 50)).toEqual(
      near([...[1, 0.4, 0].map((source, i) => 255 * equation(source, [0.6, 0.4, 0.2][i], 0.6)), 255]),
    );
  });

  test('a transparent picture has straight alpha, which also carries added light', async () => {
    for (const blend of ['alpha', 'additive']) {
      const { pixel } = await draw([dot({ size: 16, color: [1, 0.4, 0, 0.6], render: { blend } })], {
        ...FRONT,
        background: 'transparent',
      });
      expect(pixel(50, 50)).toEqual(near([255, 102, 0, 153]));
      expect(pixel(0, 0)).toEqual([0, 0, 0, 0]);
    }
  });

  test('sorting decides which is in front', async () => {
    // The older has flown nearer, and has turned from red to blue.
    const gradient = {
      keys: [
        [0, '#f00'],
        [0.4, '#00f'],
      ],
      interpolation: 'step',
    };
    const pair = (sort) => [
      {
        bursts: [{ count: 1, cycles: 2, interval: 0.5 }],
        direction: [0, 0, 1],
        speed: 1,
        size: 50,
        modules: [{ type: 'colorOverLife', gradient }],
        render: { sort },
      },
    ];
    const front = async (sort, z) =>
      (await draw(pair(sort), { ...FRONT, seconds: 0.6, camera: [0, 0, z] })).pixel(50, 50);
    const [red, blue] = [near([255, 0, 0, 255]), near([0, 0, 255, 255])];
    expect([await front('depth', 10), await front('depth', -10)]).toEqual([blue, red]);
    expect([await front('oldest', -10), await front('newest', 10)]).toEqual([blue, red]);
  });

  test('a stretched sprite is longer by its travel, and keeps its light when thinner than a pixel', async () => {
    const streak = (size) => [
      dot({ size, direction: [1, 0, 0], speed: 20, render: { mode: 'stretched', stretch: 0.5 } }),
    ];
    const { across, down } = light(await draw(streak(2)));
    expect([across, down]).toEqual(near([60, 10], 2));
    expect(light(await draw(streak(0.1))).total / ((Math.PI * 25.25 * 0.25) / 3)).toBeCloseTo(1, 0.7);
  });

  test('a flat sprite lies on the ground', async () => {
    const { across, down } = light(
      await draw([dot({ render: { mode: 'flat' } })], { size: [200, 200], view: [0, 30], fov: 0, background: 'black' }),
    );
    expect(down / across).toBeCloseTo(0.5, 1);
  });

  test('a texture is found beside its effect, stands upright, turns and plays its cells', async () => {
    const png = new PNG({ width: 16, height: 16 });
    const quarters = [
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 255, 255],
      [255, 255, 255, 255],
    ];
    for (let i = 0; i < 256; i++) png.data.set(quarters[(i & 8 ? 1 : 0) + (i & 128 ? 2 : 0)], 4 * i);
    const files = workspace({ 'tile.png': PNG.sync.write(png) });
    const topLeft = async (settings, dimensions = 3) => {
      files.write('effect.json', {
        dimensions,
        emitters: [dot({ size: 10, render: { texture: 'tile.png' }, ...settings })],
      });
      return (await draw(files.path('effect.json'), { size: [40, 40] }, files)).pixel(12, 12);
    };
    const [red, green, blue] = quarters;
    expect([await topLeft({}), await topLeft({}, 2)]).toEqual([red, red]);
    expect([await topLeft({ rotation: 90 }), await topLeft({ rotation: 90 }, 2)]).toEqual([green, blue]);
    expect(await topLeft({ modules: [{ type: 'textureSheet', columns: 2, rows: 2, progress: 0.6 }] })).toEqual(blue);
  });

  test.each([
    ['spark2.png', {}],
    ['spark%d.png', { frames: 3 }],
  ])('%s does not replace a texture of the effect', async (out, options) => {
    const texture = PNG.sync.write(new PNG({ width: 2, height: 2 }));
    const files = workspace({
      'spark2.png': texture,
      'a.json': { emitters: [dot({ render: { texture: 'spark2.png' } })] },
    });
    const error = await rejection(
      renderEffect(files.path('a.json'), { out: files.path(out), size: [8, 8], ...options }),
    );
    expect(error.message).toContain('spark2.png is already in use');
    expect([files.list(), files.bytes('spark2.png')]).toEqual([['a.json', 'spark2.png'], texture]);
  });

  test('a missing texture gives a warning and a disc', async () => {
    const warnings = [];
    const { data } = await draw([dot({ render: { texture: 'no-such-file.png' } })], {
      ...FRONT,
      onWarning: ({ path }) => warnings.push(path),
    });
    expect(warnings).toEqual(['emitters[0].render.texture']);
    expect(data.equals((await draw([dot()])).data)).toBe(true);
  });
});

describe('defaults', () => {
  const FITTED = { size: [160, 90], background: 'black' };

  test.each([1e-3, 1, 1e5])('the camera fits a cloud of radius %d, wherever it is', async (radius) => {
    const cloud = dot({
      bursts: [{ count: 400 }],
      position: [9 * radius, -4 * radius, radius],
      size: radius / 8,
      modules: [{ type: 'sphere', radius }],
    });
    const { left, right, top, bottom, down } = light(await draw([cloud], FITTED));
    expect([(left + right) / 2, (top + bottom) / 2]).toEqual(near([80, 45], 4));
    expect(down).toBeGreaterThan(75);
    expect(down).toBeLessThan(88);
  });

  test('the camera fits the whole length of a stretched sprite', async () => {
    const streak = dot({ direction: [1, 0, 0], speed: 10, render: { mode: 'stretched', stretch: 1 } });
    expect(light(await draw([streak], { ...FITTED, fov: 0 })).across).toEqual(near([0.92 * 160], 6)[0]);
  });

  test('+Y is up in three dimensions and down in two', async () => {
    const emitters = [dot({ position: [0, 3, 0], color: '#f00' }), dot({ color: '#0f0' })];
    expect(light(await draw({ emitters }, FITTED)).y).toBeLessThan(30);
    expect(light(await draw({ dimensions: 2, emitters }, FITTED)).y).toBeGreaterThan(60);
  });

  test('a disc of stars is seen from above', async () => {
    const { across, down } = light(
      await draw([dot({ bursts: [{ count: 2000 }], modules: [{ type: 'circle', radius: 20 }] })], FITTED),
    );
    expect(down / across).toBeGreaterThan(0.6);
  });

  test('a loop is drawn in its steady state, and a burst once it has spread but before it fades', async () => {
    expect((await draw([{ rate: 100, lifetime: 3, delay: 1 }], FITTED)).particles).toEqual(near([300], 2)[0]);
    const fading = [
      {
        type: 'colorOverLife',
        gradient: [
          [0, '#ffff'],
          [1, '#fff0'],
        ],
      },
    ];
    const { seconds } = await draw(
      [{ bursts: [{ time: 1, count: 200 }], lifetime: 2, speed: 9, spread: 180, size: 0.1, modules: fading }],
      FITTED,
    );
    expect(seconds).toBeCloseTo(2, 0.5);
  });

  test('an effect with nothing to show gives the background', async () => {
    expect((await draw([], { size: [4, 4], background: '123456' })).pixel(2, 2)).toEqual([0x12, 0x34, 0x56, 255]);
  });
});

describe('frames', () => {
  const MOVER = { emitters: [dot({ position: [-5, 0, 0], direction: [1, 0, 0], speed: 10, size: 3 })] };
  const SHOT = { ...FRONT, seconds: 1, fps: 4 };
  const PLACES = near([37.5, 50, 62.5, 75], 0.3);

  test('a sequence has a file for each', async () => {
    const files = workspace();
    await renderEffect(MOVER, { ...SHOT, out: files.path('f/%03d.png') });
    expect(files.list('f')).toEqual(['001.png', '002.png', '003.png', '004.png']);
    expect(files.list('f').map((name) => light(decode(files.bytes(`f/${name}`))).x)).toEqual(PLACES);
  });

  test('a sheet runs row by row on a clear background, under a camera that holds still', async () => {
    const sheet = await draw(MOVER, { seconds: 1, sheet: [2, 2], size: [50, 30], fov: 0 });
    const places = [0, 1, 2, 3].map((frame) => {
      const cell = new PNG({ width: 50, height: 30 });
      PNG.bitblt(sheet, cell, 50 * (frame % 2), 30 * (frame >> 1), 50, 30);
      return light(cell, 3).x;
    });
    // The four discs span 10.5 units, and 46 pixels.
    expect(places).toEqual(
      near(
        [-3.75, -1.25, 1.25, 3.75].map((x) => 25 + (x * 46) / 10.5),
        0.2,
      ),
    );
    expect(sheet.pixel(0, 0)[3]).toBe(0);
  });

  test('a GIF has them all, and keeps time', async () => {
    const files = workspace();
    await renderEffect(MOVER, { ...SHOT, out: files.path('a.gif') });
    const gif = new GifReader(files.bytes('a.gif'));
    const places = Array.from({ length: gif.numFrames() }, (_, frame) => {
      const data = new Uint8Array(4 * 100 * 100);
      gif.decodeAndBlitFrameRGBA(frame, data);
      return light({ width: 100, data }).x;
    });
    expect(places).toEqual(PLACES);

    await renderEffect(MOVER, { size: [8, 8], seconds: 1, out: files.path('b.gif') });
    const timed = new GifReader(files.bytes('b.gif'));
    const delays = Array.from({ length: timed.numFrames() }, (_, frame) => timed.frameInfo(frame).delay);
    expect([delays.length, delays.reduce((sum, delay) => sum + delay), timed.loopCount()]).toEqual([30, 100, 0]);
  });

  test('an animated PNG has them all, in numbered chunks', async () => {
    const files = workspace();
    await renderEffect(MOVER, { ...SHOT, out: files.path('a.apng') });
    const bytes = files.bytes('a.apng');
    const chunks = [];
    for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
      const end = at + 8 + bytes.readUInt32BE(at);
      expect(bytes.readUInt32BE(end)).toBe(crc32(bytes.subarray(at + 4, end)));
      chunks.push({ type: bytes.toString('ascii', at + 4, at + 8), data: bytes.subarray(at + 8, end) });
    }
    expect(chunks.map(({ type }) => type).join(' ')).toBe('IHDR acTL fcTL IDAT fcTL fdAT fcTL fdAT fcTL fdAT IEND');
    expect(chunks[1].data.readUInt32BE(0)).toBe(4);
    expect(chunks[2].data.readUInt16BE(20) / chunks[2].data.readUInt16BE(22)).toBe(0.25);
    expect(chunks.filter(({ type }) => type[0] === 'f').map(({ data }) => data.readUInt32BE(0))).toEqual([
      0, 1, 2, 3, 4, 5, 6,
    ]);

    const later = chunks
      .filter(({ type }) => type === 'fdAT')
      .map(({ data }) => {
        const length = Buffer.alloc(4);
        length.writeUInt32BE(data.length - 4);
        const still = Buffer.concat([
          bytes.subarray(0, 33),
          length,
          Buffer.from('IDAT'),
          data.subarray(4),
          Buffer.alloc(4),
          bytes.subarray(-12),
        ]);
        return PNG.sync.read(still, { checkCRC: false });
      });
    expect([decode(bytes), ...later].map((picture) => light(picture).x)).toEqual(PLACES);
  });
});

test.each([
  [{ size: [0, 10] }, 'size'],
  [{ size: [4096, 4096], sheet: [8, 8] }, 'size'],
  [{ background: 'reddish' }, 'background'],
  [{ fov: 180 }, 'fov'],
  [{ zoom: 0 }, 'zoom'],
  [{ camera: [1, 2, Number.NaN] }, 'camera[2]'],
  [{ camera: [1, 2, 3], view: [0, 0] }, 'view'],
  [{ fps: 24 }, 'fps'],
  [{ sheet: [2, 2], frames: 5 }, 'frames'],
  [{ sheet: [2, 2], from: 2, seconds: 1 }, 'seconds'],
  [{ sheet: [2, 2], format: 'gif' }, 'sheet'],
])('%o is refused, and nothing is written', async (options, path) => {
  const files = workspace();
  expect((await rejection(renderEffect(SPRAY, { out: files.path('a.png'), ...options }))).path).toBe(path);
  expect(files.list()).toEqual([]);
});

describe('shading', () => {
  const square = (color, render, settings) =>
    dot({ size: 4, color, ...settings, render: { texture: 'builtin:square', ...render } });
  const middle = async (...emitters) => (await draw(emitters)).pixel(50, 50);

  test('intensity multiplies the light, up to white', async () => {
    // sRGB 96 and 32 are 0.117 and 0.0144 of full light, and four times those are sRGB 182 and 68.
    expect(await middle(square('#c06020', { intensity: 4 }))).toEqual(near([255, 182, 68, 255], 9));
  });

  test('a higher order is in front', async () => {
    expect(await middle(square('#ff0000', { order: 1 }), square('#0000ff'))).toEqual([255, 0, 0, 255]);
  });

  test('a particle fades near the camera', async () => {
    expect(await middle(square('#ffffff', { nearFade: 20 }))).toEqual(near([128, 128, 128, 255]));
  });

  test('erosion keeps the middle and eats the rim', async () => {
    const { pixel } = await draw([dot({ size: 16, color: [1, 1, 1, 0.5], render: { erosion: true } })]);
    expect([pixel(50, 50)[0], pixel(75, 50)[0]]).toEqual(near([255, 0]));
  });

  test('a blended frame is between its two cells', async () => {
    const at = async (frame) => {
      const modules = [{ type: 'textureSheet', progress: frame / 16 }];
      return light(
        await draw([square('#ffffff', { texture: 'builtin:coin', frameBlend: true }, { size: 16, modules })]),
      ).total;
    };
    const [first, between, second] = [await at(6), await at(6.25), await at(7)];
    expect((first - between) / (first - second)).toBeCloseTo(0.25, 1);
  });

  test('what it cannot draw gets a warning', async () => {
    const warnings = [];
    const onWarning = ({ code, path }) => warnings.push(`${code} ${path}`);
    const emitters = [
      square('#fff', { texture: 'builtin:smok' }),
      square('#fff', { lit: true, softness: 1, material: 'm' }),
    ];
    await draw(emitters, { ...FRONT, onWarning });
    expect(warnings).toEqual([
      ...['softness', 'lit', 'material'].map((name) => `unsupported-setting emitters[1].render.${name}`),
      'read-failed emitters[0].render.texture',
    ]);
  });
});
