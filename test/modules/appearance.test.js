import { describe, expect, it } from 'vitest';
import { column, run, single } from '../support.js';
import { expectIndependentUniforms, expectNear, expectUniform, holding } from './support.js';

const COUNT = 1031;
const AGES = Array.from({ length: COUNT }, (_, i) => i / COUNT);

/** What is drawn of particles whose ages run from 0 to 1, and whose speeds run from 0 to 10. */
function drawn(modules, settings) {
  const { emitter } = holding(
    AGES.map((age) => [
      [0, 0, 0],
      [6 * age, 0, 8 * age],
    ]),
    { modules, ...settings },
  );
  emitter.particles.age.set(AGES);
  return read(emitter);
}

function read(emitter) {
  const { count, positionSize, color, frame } = emitter.instances();
  const each = (value) => Array.from({ length: count }, (_, i) => value(i));
  return {
    sizes: each((i) => positionSize[4 * i + 3]),
    colors: each((i) => [...color.subarray(4 * i, 4 * i + 4)]),
    frames: each((i) => frame[i]),
  };
}

function linear(keys, t) {
  const after = keys.findIndex(([time]) => time > t);
  if (after <= 0) return keys.at(after)[1];
  const [[t0, a], [t1, b]] = keys.slice(after - 1);
  return a + ((b - a) * (t - t0)) / (t1 - t0);
}

describe('size', () => {
  it.each([
    [
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      [
        [0.2, 1],
        [0.6, 3],
      ],
    ],
    [
      [
        [0.1, 0],
        [0.3, 2],
        [0.9, 0.5],
      ],
    ],
    [
      [
        [0, 0],
        [0.2, 1],
        [0.5, 0.25],
        [0.7, 2],
        [1, 0],
      ],
    ],
  ])('over life follows %j', (curve) => {
    expectNear(
      drawn([{ type: 'sizeOverLife', curve }], { size: 2 }).sizes,
      AGES.map((age) => 2 * linear(curve, age)),
      0.02,
    );
  });

  it('holds each key of a stepped curve, and never overshoots a smooth one', () => {
    const keys = [
      [0, 1],
      [0.25, 3],
      [0.5, 3],
      [0.75, 2],
    ];
    const [stepped, smooth] = ['step', 'smooth'].map(
      (interpolation) => drawn([{ type: 'sizeOverLife', curve: { keys, interpolation } }]).sizes,
    );
    expect(stepped).toEqual(AGES.map((age) => (age < 0.25 ? 1 : age < 0.75 ? 3 : 2)));
    expectNear([Math.min(...smooth), Math.max(...smooth), smooth[400], smooth[1000]], [1, 3, 3, 2]);
    expect(smooth[240]).toBeGreaterThan(linear(keys, AGES[240]) + 0.05);
  });

  it('by speed and over life multiply', () => {
    const curve = [
      [0, 0.5],
      [1, 2],
    ];
    const { sizes } = drawn([{ type: 'sizeBySpeed', curve, minSpeed: 2, maxSpeed: 7 }, { type: 'sizeOverLife' }], {
      size: 3,
    });
    expectNear(
      sizes,
      AGES.map((age) => 3 * linear(curve, (10 * age - 2) / 5) * (1 - age)),
    );
  });

  it('two ranges blend independently', () => {
    const range = { min: 0, max: 1 };
    const { sizes, colors } = drawn([
      { type: 'sizeOverLife', curve: range },
      { type: 'colorOverLife', alpha: range },
    ]);
    expectIndependentUniforms(sizes.map((size, i) => [size, colors[i][3] / 255]));
  });
});

describe('colour', () => {
  const gradient = [
    [0, [1, 0, 0.5, 1]],
    [0.5, [0, 1, 0.5, 0.5]],
    [1, [0, 0, 1, 0]],
  ];
  const tint = (t) =>
    [0, 1, 2, 3].map((channel) =>
      linear(
        gradient.map(([time, color]) => [time, color[channel]]),
        t,
      ),
    );
  const start = [1, 0.5, 0.8, 0.6];
  const bytes = (...colors) =>
    [0, 1, 2, 3].map((channel) => colors.reduce((product, color) => product * color[channel], 255));

  it('is the starting colour, rounded to bytes, with no module', () => {
    expect(drawn([], { color: '#12ab7f80' }).colors).toEqual(AGES.map(() => [0x12, 0xab, 0x7f, 0x80]));
  });

  it('over life multiplies it by the gradient and the alpha curve', () => {
    const alpha = [
      [0, 0.2],
      [1, 1],
    ];
    const { colors } = drawn([{ type: 'colorOverLife', gradient, alpha }], { color: start });
    expectNear(
      colors,
      AGES.map((age) => bytes(start, tint(age), [1, 1, 1, linear(alpha, age)])),
      1.6,
    );
  });

  it('by speed and over life multiply', () => {
    const modules = [
      { type: 'colorBySpeed', gradient, minSpeed: 2, maxSpeed: 7, alpha: 0.5 },
      { type: 'colorOverLife', gradient },
    ];
    expectNear(
      drawn(modules, { color: start }).colors,
      AGES.map((age) => bytes(start, tint((10 * age - 2) / 5), tint(age), [1, 1, 1, 0.5])),
      2.5,
    );
  });

  it('takes up a colour that is written to one particle, clamped', () => {
    const { emitter } = holding([[[0, 0]], [[0, 0]]], {
      modules: [
        {
          type: 'colorOverLife',
          gradient: [
            [0, '#fff'],
            [1, '#000'],
          ],
        },
      ],
    });
    expect(read(emitter).colors[1]).toEqual([255, 255, 255, 255]);
    const { colorR, colorG, colorB } = emitter.particles;
    [colorR[1], colorG[1], colorB[1]] = [7, 0.2, -1];
    expect(read(emitter).colors).toEqual([
      [255, 255, 255, 255],
      [255, 51, 0, 255],
    ]);
  });

  it.each([
    { min: '#000', max: '#f0f' },
    {
      gradient: [
        [0, '#000'],
        [1, '#f0f'],
      ],
    },
  ])('starts anywhere along %j', (color) => {
    const { colors } = drawn([], { color });
    expectUniform(colors.map(([red]) => red / 255));
    expect(colors.every(([red, green, blue]) => red === blue && green === 0)).toBe(true);
  });
});

describe('a period', () => {
  it.each([
    [
      {
        type: 'sizeOverLife',
        curve: [
          [0, 0],
          [1, 1],
        ],
      },
      ({ sizes }) => sizes,
    ],
    [
      {
        type: 'colorOverLife',
        alpha: [
          [0, 0],
          [1, 1],
        ],
      },
      ({ colors }) => colors.map((color) => color[3] / 255),
    ],
  ])('makes %j repeat by the clock, each particle at its own phase', (module, phasesOf) => {
    const { world, emitter } = single({ lifetime: 'forever', modules: [{ ...module, period: 2 }] });
    emitter.emit(1000);
    const before = phasesOf(read(emitter));
    expectUniform(before);
    world.step(1000.5);
    expectNear(
      phasesOf(read(emitter)).map((phase, i) => (phase - before[i] + 1) % 1),
      before.map(() => 0.25),
      0.005,
    );
  });
});

describe('textureSheet', () => {
  const sheet = { type: 'textureSheet', columns: 4, rows: 2 };

  it.each([
    [{}, (age) => Math.floor(8 * age)],
    [{ frames: 5 }, (age) => Math.floor(5 * age)],
    [{ cycles: 3 }, (age) => Math.floor(24 * age) % 8],
    [{ cycles: 2, loop: false }, (age) => Math.min(Math.floor(16 * age), 7)],
    [
      {
        progress: [
          [0, 1],
          [1, 0],
        ],
      },
      (age) => Math.min(Math.floor(8 * (1 - age)), 7),
    ],
    [{ fps: 10 }, (age) => Math.floor(20 * age) % 8],
    [{ fps: 10, loop: false }, (age) => Math.min(Math.floor(20 * age), 7)],
  ])('with %j plays its frames', (fields, frameAt) => {
    expect(drawn([{ ...sheet, ...fields }], { lifetime: 2 }).frames).toEqual(AGES.map(frameAt));
  });

  it('starts each particle one frame after the last', () => {
    const { frames } = drawn([{ ...sheet, frames: 7, progress: 0, startInTurn: true }]);
    expect(frames).toEqual(AGES.map((_, i) => i % 7));
  });

  it('keeps each particle to one row', () => {
    const { frames } = drawn([{ ...sheet, rows: 3, randomRow: true }]);
    expect(frames.map((frame) => frame % 4)).toEqual(AGES.map((age) => Math.floor(4 * age)));
    for (const row of [0, 1, 2])
      expect(frames.filter((frame) => Math.floor(frame / 4) === row).length / COUNT).toBeCloseTo(1 / 3, 1);
  });

  it('gives each texture its size', () => {
    const modules = [
      { ...sheet, sizes: [3, 0.5] },
      { type: 'sizeOverLife', curve: 2 },
    ];
    const { sizes } = drawn(modules, { render: { texture: ['a.png', 'b.png', 'c.png'] } });
    expect(sizes).toEqual(AGES.map((age) => [6, 1, 2][Math.floor(3 * age)]));
  });

  it('goes on into the next texture', () => {
    expect(drawn([sheet], { render: { texture: ['a.png', 'b.png'] } }).frames).toEqual(
      AGES.map((age) => Math.floor(16 * age)),
    );
  });

  it('follows the clock for particles that live for ever', () => {
    const { world, emitter } = holding([[[0, 0]]], { lifetime: 'forever', modules: [{ ...sheet, fps: 10 }] });
    world.step(1.15);
    expect(read(emitter).frames).toEqual([3]);
  });

  it.each([
    [{ modules: [{ ...sheet, progress: 0, randomStart: true }] }, 8],
    [{ render: { texture: ['a.png', 'b.png', 'c.png'] } }, 3],
  ])('with %j each particle keeps one of %d frames, all as likely', (settings, frames) => {
    const { world, emitter } = single({ capacity: 8000, lifetime: { min: 0.1, max: 1 }, ...settings });
    emitter.emit(8000);
    const first = read(emitter).frames;
    for (let frame = 0; frame < frames; frame++)
      expectNear(first.filter((value) => value === frame).length / 8000, 1 / frames, 0.02);
    run(world, 30);
    expect(read(emitter).frames).toEqual(column(emitter, 'id').map((id) => first[id]));
  });
});
