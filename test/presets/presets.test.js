import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { ParticleWorld, parseEffect } from 'motes';
import { Colliders } from 'motes/colliders';
import * as presetExports from 'motes/presets';
import { BUILT_IN_SPRITES } from 'motes/render';
import { describe, expect, it } from 'vitest';
import { expectNear, mean, record } from '../modules/support.js';
import { column, run } from '../support.js';

const presets = { ...presetExports };

function play(preset, seconds, hertz = 30, options = {}) {
  const world = new ParticleWorld({ onWarning: (warning) => expect.fail(warning.message) });
  const effect = world.add(preset, options);
  run(world, Math.round(seconds * hertz), 1 / hertz);
  return { world, effect };
}

describe('presets', () => {
  it.each([
    ['fountain', 6, 100000],
    ['fire', 6, 1600],
    ['smoke', 8, 800],
    ['sparks', 6, 900],
    ['explosion', 0.1, 1300],
    ['fireworks', 8, 1600],
    ['rain', 6, 4200],
    ['snow', 1, 6000],
    ['muzzleFlash', 1 / 30, 200],
    ['tracers', 6, 10],
  ])(
    '%s is a valid file, and after %d s has about the %d particles that the manual says, with none dropped',
    (name, seconds, count) => {
      const { world, effect } = play(parseEffect(JSON.stringify(presets[name])), seconds);
      expectNear(world.particleCount / count, 1, name === 'fountain' ? 0.01 : 0.2);
      for (const emitter of effect.emitters) {
        expect([emitter.dropped, emitter.settings.render.texture]).toEqual([0, undefined]);
        expect(
          emitter
            .instances()
            .positionSize.subarray(0, 4 * emitter.count)
            .every(Number.isFinite),
        ).toBe(true);
      }
    },
  );

  it('galaxy has a million stars, with blue giants on the fringe only', () => {
    const { world, effect } = play(presets.galaxy, 0.1);
    expect(world.particleCount).toBe(1_000_000);
    const giants = effect.emitter('giants');
    const depths = column(giants, 'positionZ');
    expect(Math.min(...column(giants, 'positionX').map((x, i) => Math.hypot(x, depths[i])))).toBeGreaterThan(1500);
    world.dispose();
  });

  it("a good part of the fountain's drops are on the rebound, well clear of the ground", () => {
    const [water] = play(presets.fountain, 5).effect.emitters;
    const { age, positionY, velocityY } = water.particles;
    const rebounding = column(water, 'id').filter((_, i) => age[i] > 0.5 && velocityY[i] > 0 && positionY[i] > 0.5);
    expect(rebounding.length).toBeGreaterThan(8000);
  });

  it.each([20, 30, 60, 144])(
    'muzzleFlash shows on the first frame at %d Hz, ahead of the muzzle, and is soon over',
    (hertz) => {
      const { world, effect } = play(presets.muzzleFlash, 1 / hertz, hertz);
      for (const emitter of effect.emitters) {
        expect(emitter.count).toBeGreaterThan(0);
        expect(emitter.bounds().max[2]).toBeLessThanOrEqual(0);
      }
      run(world, Math.ceil(0.1 * hertz), 1 / hertz);
      expect(effect.finished).toBe(true);
    },
  );

  it('tracers fly along -Z, and throw sparks back from a wall', () => {
    const { world, effect } = play(presets.tracers, 0);
    new Colliders(world).box({ position: [0, 0, -20], size: [10, 10, 0.01] });
    const hits = record(effect.emitter('rounds'), 'collision');
    run(world, 60);
    expect(hits.length).toBeGreaterThan(7);
    expect(Math.min(...column(effect.emitter('impacts'), 'velocityZ'))).toBeGreaterThan(0);
    expect(effect.emitter('impacts').count).toBeGreaterThan(12);
  });

  it.each(['fire', 'smoke', 'rain', 'snow', 'campfire', 'torch', 'chimney'])('%s leans with the wind', (name) => {
    const [calm, windy] = [0, 4].map((speed) => {
      const { world, effect } = play(presets[name], 0);
      world.wind = [0, 0, speed];
      run(world, 60, 1 / 30);
      return mean(column(effect.emitters[0], 'velocityZ'));
    });
    expect(windy - calm).toBeGreaterThan(0.5);
  });

  it.each([
    ['fire', 4000],
    ['blast', 12000],
  ])('other than %s are left out of its bundle', async (kept, bytes) => {
    const { outputFiles } = await build({
      stdin: {
        contents: `export { ${kept} } from 'motes/presets';`,
        resolveDir: fileURLToPath(new URL('.', import.meta.url)),
      },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const names = Object.values(presets).map(({ name }) => name);
    expect(names.length).toBe(25);
    expect(names.filter((name) => outputFiles[0].text.includes(`"${name}"`))).toEqual([presets[kept].name]);
    expect(outputFiles[0].text.length).toBeLessThan(bytes);
  });
});

describe('textured presets', () => {
  const manual = readFileSync(new URL('../../docs/presets.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+)` +\| +(\d+) \| (`[^|]+)\|/gm)].map(([, name, count, params]) => ({
    name,
    count: Number(count),
    params: params.match(/\w+/g),
  }));
  const ONE_SHOTS = ['blast', 'lightning', 'slash', 'confetti', 'coins'];

  /** The sizes, places and colours that are drawn. */
  const drawn = (effect) =>
    effect.emitters.flatMap((emitter) => {
      const { positionSize, color } = emitter.instances();
      return [...positionSize.subarray(0, 4 * emitter.count), ...color.subarray(0, 4 * emitter.count)];
    });

  it('are all in the manual', () => {
    expect(rows.map(({ name }) => name).sort()).toEqual(
      Object.keys(presets)
        .filter((name) => presets[name].params)
        .sort(),
    );
  });

  it.each(rows)('$name is a valid file with about $count particles, and comes to an end', ({ name, count, params }) => {
    const { world, effect } = play(parseEffect(JSON.stringify(presets[name])), 0);
    expect(Object.keys(presets[name].params)).toEqual(params);
    let most = 0;
    for (let frame = 0; frame < 200; frame++) {
      world.update(1 / 30);
      most = Math.max(most, world.particleCount);
      expect(drawn(effect).every(Number.isFinite)).toBe(true);
    }
    expectNear(most / count, 1, 0.2);
    expect(effect.finished).toBe(ONE_SHOTS.includes(name));
    effect.stop();
    run(world, 200, 1 / 30);
    expect(effect.finished).toBe(true);
    for (const { settings } of effect.emitters)
      if (settings.render.texture) expect(BUILT_IN_SPRITES).toContain(settings.render.texture);
  });

  it.each(rows.flatMap(({ name, params }) => params.map((param) => [name, param])))(
    "%s's %s changes what is drawn, and drops no birth at either end",
    (name, param) => {
      const { type, min, max } = presets[name].params[param];
      const ends = {
        number: [min, max],
        color: ['#f00', '#00f'],
        vector: [
          [-300, 0],
          [300, 0],
        ],
      }[type];
      const [low, high] = ends.map((value) => {
        const { world, effect } = play(presets[name], 0);
        effect.setParam(param, value);
        run(world, { slash: 3, lightning: 3 }[name] ?? 30, 1 / 30);
        return drawn(effect);
      });
      expect(low).not.toEqual(high);
    },
  );

  it.each([20, 60, 144])('lightning is one whole bolt from the ground up, in the first frame at %d Hz', (hertz) => {
    const { count, starts, positionWidth } = play(presets.lightning, 1 / hertz, hertz)
      .effect.emitter('bolt')
      .strips();
    const points = Array.from({ length: starts[1] }, (_, i) => positionWidth.subarray(4 * i, 4 * i + 3));
    expect(count).toBe(1);
    expectNear(points[0][1], 11, 0.5);
    expect(Math.hypot(...points.at(-1))).toBeLessThan(0.6);
    for (let i = 1; i < points.length; i++) expect(points[i][1]).toBeLessThan(points[i - 1][1]);
  });

  it.each([20, 60, 144])('all 16 coins reach their target at %d Hz', (hertz) => {
    const { world, effect } = play(presets.coins, 0, hertz, { position: [100, 500], params: { target: [900, 40] } });
    const arrivals = record(effect.emitter('coins'), 'death');
    run(world, 2 * hertz, 1 / hertz);
    expect(arrivals.length).toBe(16);
    for (const { position } of arrivals) expect(Math.hypot(position[0] - 900, position[1] - 40)).toBeLessThan(11);
  });

  it('blast stays together far below y = 0, once its debris has a ground there', () => {
    const { world, effect } = play(presets.blast, 0, 30, { position: [0, -20, 0] });
    effect.emitter('debris').setModule('ground', { ground: -20 });
    run(world, 4, 1 / 30);
    for (const emitter of effect.emitters)
      for (const height of column(emitter, 'positionY')) expectNear(height, -18, 2.01);
  });

  it('missile drops no smoke at 150 m/s', () => {
    const { world, effect } = play(presets.missile, 0);
    for (let frame = 0; frame < 90; frame++) {
      effect.setPosition(0, 0, -5 * frame);
      world.update(1 / 30);
    }
    expect(effect.emitter('smoke').count).toBeGreaterThan(800);
    expect(effect.emitter('smoke').dropped).toBe(0);
  });

  it('casings come to rest on their sides', () => {
    const { world, effect } = play(presets.casings, 0, 30, { position: [0, 1.4, 0], params: { rate: 0 } });
    const cases = effect.emitter('cases');
    cases.emit(20);
    run(world, 130, 1 / 60);
    const { orientation, positionSize } = cases.instances();
    expect(cases.count).toBe(20);
    for (let i = 0; i < 20; i++) {
      const [x, , z] = orientation.subarray(4 * i);
      expect(Math.abs(1 - 2 * (x * x + z * z)), "the height of the case's axis").toBeLessThan(0.25);
      expect(positionSize[4 * i + 1]).toBeLessThan(0.02);
    }
  });
});
