// The baseline is only a fair yardstick if it does the same work.
import { describe, expect, test } from 'vitest';
import * as baseline from '../../bench/contenders/baseline.js';
import * as motes from '../../bench/contenders/motes.js';
import * as pooled from '../../bench/contenders/pooled-baseline.js';
import { SCENE_NAMES, sceneOf } from '../../bench/scenes.js';
import { failedChecks } from '../../bench/support/checks.js';

const STATE = ['positionX', 'positionY', 'positionZ', 'velocityX', 'velocityY', 'velocityZ', 'age', 'ageRate'];

/** Noise is chaotic, so rounding differences grow, and that scene is compared early. */
const FRAMES = { ballistic: 200, fountain: 200, noise: 20, many: 200, galaxy: 2 };

function play(contender, scene, frames) {
  const simulation = contender.create(scene);
  for (let frame = 0; frame < frames; frame++) simulation.frame();
  return simulation;
}

describe.each(SCENE_NAMES)('%s', (name) => {
  const scene = sceneOf(name, 3000);

  test('the baseline has the same particles as Motes, within rounding', () => {
    const [emitter] = play(motes, scene, FRAMES[name]).emitters;
    const [system] = play(baseline, scene, FRAMES[name]).systems;
    const { particles } = emitter;
    const { positionSize, color } = emitter.instances();
    const systemColor = system.color && new Uint8Array(system.color.buffer);
    const indexOfId = new Map(Array.from(system.ids.subarray(0, system.count()), (id, i) => [id, i]));
    const tolerance = name === 'galaxy' ? 0.02 : 2e-3;

    const agrees = (i, at) =>
      particles.seed[i] === system.seeds[at] &&
      STATE.every((attribute, part) => Math.abs(particles[attribute][i] - system.state[8 * at + part]) < tolerance) &&
      (!scene.flows ||
        [0, 1, 2, 3].every(
          (part) =>
            Math.abs(positionSize[4 * i + part] - system.positionSize[4 * at + part]) < tolerance &&
            Math.abs(color[4 * i + part] - systemColor[4 * at + part]) <= 2,
        ));
    const matching = Array.from(particles.id.subarray(0, emitter.count)).filter((id, i) =>
      agrees(i, indexOfId.get(id)),
    );

    expect(emitter.count).toBeGreaterThan(90);
    expect(Math.abs(system.count() - emitter.count)).toBeLessThanOrEqual(1);
    // Rounding can move a death or a bounce by one step.
    expect(matching.length).toBeGreaterThanOrEqual(emitter.count - (scene.flows ? 2 : 0));
  });

  test("both pass the benchmark's checks, which a contender that stands still does not", () => {
    for (const contender of [motes, baseline]) expect(failedChecks(play(contender, scene, 200), scene)).toEqual([]);
    const idle = { frame() {}, forEach: (visit) => Array.from({ length: scene.count }, () => visit(1, 2, 1, 1)) };
    expect(failedChecks(idle, scene)).not.toEqual([]);
  });
});

test('the pooled form of `many` has exactly the particles of the separate fountains', () => {
  const scene = sceneOf('many', 3000);
  const drawn = (simulation) => {
    const particles = [];
    simulation.forEach((...values) => {
      particles.push(values.join());
    });
    return particles.sort();
  };
  const pool = play(pooled, scene, 200);
  expect(pool.systems).toHaveLength(1);
  expect(drawn(pool)).toEqual(drawn(play(baseline, scene, 200)));
  expect(failedChecks(pool, scene)).toEqual([]);
});
