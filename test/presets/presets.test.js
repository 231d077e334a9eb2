import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { ParticleWorld, parseEffect } from 'motes';
import { Colliders } from 'motes/colliders';
import * as presetExports from 'motes/presets';
import { describe, expect, it } from 'vitest';
import { expectNear, mean, record } from '../modules/support.js';
import { column, run } from '../support.js';

const presets = { ...presetExports };

function play(preset, seconds, hertz = 30) {
  const world = new ParticleWorld({ onWarning: (warning) => expect.fail(warning.message) });
  const effect = world.add(preset);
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

  it.each(['fire', 'smoke', 'rain', 'snow'])('%s leans with the wind', (name) => {
    const [calm, windy] = [0, 4].map((speed) => {
      const { world, effect } = play(presets[name], 0);
      world.wind = [0, 0, speed];
      run(world, 60, 1 / 30);
      return mean(column(effect.emitters[0], 'velocityZ'));
    });
    expect(windy - calm).toBeGreaterThan(0.5);
  });

  it('that are not imported are left out of a bundle', async () => {
    const { outputFiles } = await build({
      stdin: {
        contents: "export { fire } from 'motes/presets';",
        resolveDir: fileURLToPath(new URL('.', import.meta.url)),
      },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const names = Object.values(presets).map(({ name }) => name);
    expect(names.length).toBe(25);
    expect(names.filter((name) => outputFiles[0].text.includes(`"${name}"`))).toEqual(['Fire']);
    expect(outputFiles[0].text.length).toBeLessThan(4000);
  });
});
