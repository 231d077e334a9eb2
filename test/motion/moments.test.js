// What is shown between steps, against a blend of the positions that each particle had after the last two.
import { describe, expect, it } from 'vitest';
import { single } from '../support.js';

const STEP = 1 / 30;
const SLOW = { world: { fixedStep: STEP, interpolate: true } };
const SPRAY = {
  rate: 900,
  lifetime: { min: 0.2, max: 1.4 },
  position: [0, 0.4, 0],
  speed: { min: 1, max: 3 },
  spread: 120,
  size: 0.05,
  acceleration: [1, -9, 0.5],
  drag: 2,
  followWind: true,
};
const ground = { type: 'collision', ground: 0, bounce: 0.3, friction: 0.2 };

const CASES = {
  'in flight': {},
  'with drag that all but stops them': { drag: 600 },
  'with drag below 0': { drag: -3 },
  'under forces': { modules: [{ type: 'noise', strength: 9 }, { type: 'vortex' }, { type: 'speedLimit' }] },
  'bouncing and resting on the ground': { modules: [ground, { type: 'colorOverLife' }] },
  'on a slope': { modules: [{ ...ground, groundNormal: [0.3, 1, 0] }] },
  'moved apart from their velocity': { modules: [{ type: 'velocityOverLife', x: 2 }] },
  'in local space': { space: 'local' },
  'in steps of several parts': { timeScale: 2.5, rate: 900, modules: [ground] },
};

const MEDDLING = {
  'left alone': () => {},
  'after their bounds are measured': ({ effect }) => effect.bounds(),
  'after their velocities are written': ({ emitter }, frame) => frame > 50 && emitter.particles.velocityY.fill(1),
  'after an edit': ({ emitter }, frame) =>
    frame % 9 || emitter.set({ acceleration: [frame, -9, 0], capacity: 2000 + frame }),
};

function positionsById({ particles: { count, id, positionX, positionY, positionZ } }) {
  return new Map(Array.from({ length: count }, (_, i) => [id[i], [positionX[i], positionY[i], positionZ[i]]]));
}

describe.each(Object.keys(CASES))('particles %s', (name) => {
  it.each(Object.keys(MEDDLING))('are shown between their last two places, %s', (meddling) => {
    const scene = single({ ...SPRAY, ...CASES[name] }, SLOW);
    const { world, emitter } = scene;
    world.wind = [2, 0, -1];
    let [before, now, time, worst, compared] = [new Map(), new Map(), 0, 0, 0];
    for (let frame = 0; frame < 70; frame++) {
      world.update(STEP * 0.63);
      if (world.time > time) [before, now, time] = [now, positionsById(emitter), world.time];
      MEDDLING[meddling](scene, frame);
      const { positionSize } = emitter.instances();
      for (const [i, [id, to]] of [...now].entries()) {
        for (const [axis, from] of (before.get(id) ?? []).entries()) {
          const expected = from + (to[axis] - from) * world.alpha;
          worst = Math.max(worst, Math.abs(positionSize[4 * i + axis] - expected) / (1 + Math.abs(expected)));
          compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(50_000);
    expect(worst).toBeLessThan(2e-6);
  });
});
