// An emitter whose arrays nobody has taken interpolates with no marks. Its twin's arrays say what it should show.
import { describe, expect, it } from 'vitest';
import { single } from '../support.js';

const STEP = 1 / 30;
const SPRAY = {
  rate: 1500,
  lifetime: { min: 0.01, max: 1.4 },
  position: [0, 0.6, 0],
  speed: { min: 1, max: 3 },
  spread: 120,
  size: { min: 0.03, max: 0.06 },
  acceleration: [0, -9, 0],
  drag: 0.5,
};
const ground = { type: 'collision', ground: 0, bounce: 0.6, lifetimeLoss: 0.1 };
const looks = [{ type: 'colorOverLife' }, { type: 'sizeOverLife' }];

const CASES = {
  'in flight': { modules: looks },
  'pulled sideways': { acceleration: [2, -9, -1], modules: [{ type: 'colorOverLife' }] },
  'under forces': { modules: [{ type: 'noise', strength: 9 }] },
  bouncing: { modules: [ground, ...looks] },
  'that the ground kills': { modules: [{ ...ground, kill: true }] },
  'that come to rest': { modules: [{ ...ground, bounce: 0, lifetimeLoss: 0 }] },
  'born on the ground': { position: [0, 0, 0], modules: [ground] },
  'that land soon after birth': { position: [0, 0.2, 0], modules: [ground] },
  'that are few': { rate: 60, modules: [ground, ...looks] },
};

const MEDDLING = {
  'left alone': () => {},
  sorted: () => ({ sortFrom: [0, 9, 9] }),
  'after their bounds are measured': ({ effect }) => void effect.bounds(),
  'after an edit': ({ emitter }, frame) => void (frame % 9 || emitter.set({ capacity: 3000 + frame })),
  'after more are emitted': ({ emitter }) => void emitter.emit(3),
  'after a restart': ({ effect }, frame) => void (frame === 40 && effect.restart()),
  'after the origin moves': ({ world }) => void world.shiftOrigin([0.001, 0, 0]),
  'beside a copy that takes two substeps': ({ world }, frame, settings) =>
    void (frame || Object.assign(world.add({ emitters: [settings] }), { timeScale: 2 })),
};

/** A newborn's path is taken for part of a whole step's: out by a·dt²/8, and by what drag takes in a step. */
const NEWBORN_ERROR = (9 * STEP ** 2) / 8 + 3.3 * STEP * (2 ** (0.5 * STEP) - 1);

describe.each(Object.keys(CASES))('particles %s', (name) => {
  it.each(Object.keys(MEDDLING))('are shown as they are with marks, %s', (meddling) => {
    const settings = { ...SPRAY, ...CASES[name] };
    const scenes = [0, 1].map(() => single(settings, { world: { fixedStep: STEP, interpolate: true } }));
    const { particles } = scenes[1].emitter;
    expect(particles.age).toBeInstanceOf(Float32Array);
    const worst = { old: 0, newborn: 0, size: 0, alpha: 0 };
    // The world's time when each was first seen.
    const seenAt = new Map();
    let compared = 0;
    for (let frame = 0; frame < 70; frame++) {
      if (meddling === 'after a restart' && frame === 40) seenAt.clear();
      const [shown, expected] = scenes.map((scene) => {
        scene.world.update(STEP * 0.63);
        return scene.emitter.instances(MEDDLING[meddling](scene, frame, settings));
      });
      for (let at = 0; at < expected.count; at++, compared++) {
        const error = (part) => Math.abs(shown.positionSize[4 * at + part] - expected.positionSize[4 * at + part]);
        const id = particles.id[meddling === 'sorted' ? expected.index[at] : at];
        if (!seenAt.has(id)) seenAt.set(id, scenes[1].world.time);
        const kind = seenAt.get(id) === scenes[1].world.time ? 'newborn' : 'old';
        worst[kind] = Math.max(worst[kind], error(0), error(1), error(2));
        worst.size = Math.max(worst.size, error(3));
        if (expected.positionSize[4 * at + 3] > 0)
          worst.alpha = Math.max(worst.alpha, Math.abs(shown.color[4 * at + 3] - expected.color[4 * at + 3]));
      }
    }
    expect(compared).toBeGreaterThan(900);
    expect(worst.old).toBeLessThan(4e-6);
    expect(worst.newborn).toBeLessThan(NEWBORN_ERROR);
    expect(worst.size).toBeLessThan(1e-6);
    expect(worst.alpha).toBeLessThanOrEqual(1);
  });
});
