// Providers have short cuts: a late move, a quick response to a lone hit, and radii that are written once. Each must give
// the bits of the general way.
import { DeathCause } from 'motes';
import { describe, expect, it } from 'vitest';
import { record } from '../modules/support.js';
import { run, single } from '../support.js';

const spray = (collision, settings) => ({
  rate: 12_000,
  lifetime: { min: 0.6, max: 1 },
  position: [0, 0.5, 0],
  speed: 3,
  spread: 70,
  size: 0.1,
  acceleration: [1, -20, 0],
  drag: 0.7,
  modules: [{ type: 'collision', providers: true, bounce: 0.5, friction: 0.1, ...collision }],
  ...settings,
});

/** A slope that rises steadily. It reports each particle within `margin` of it, and with `decoy` a plane out of reach too. */
function slope({ margin = 0, decoy = false, peek, ...rest } = {}) {
  const places = new Set();
  return {
    ...rest,
    places,
    collide(c) {
      const { positionX, positionY, radius } = c;
      const height = 0.1 * c.endTime;
      places.add(positionX.byteOffset);
      for (let i = 0; i < c.count; i++) {
        if (i === 5000) peek?.(c);
        if (positionY[i] - 0.2 * positionX[i] >= height + 2 * radius[i] + margin) continue;
        c.hit(i, 0, height, 0, -0.2, 1, 0, 7, 0.098);
        if (decoy) c.hit(i, 0, -99, 0, 0, 1, 0);
      }
    },
  };
}

function play(settings, providers, listens = false) {
  const { world, emitter } = single(settings);
  const heard = [];
  if (listens)
    emitter.on('collision', (e) => {
      for (let i = 0; i < e.count; i++)
        heard.push(`${[e.id[i], e.time[i], e.positionY[i], e.velocityX[i], e.normalX[i], e.collider[i]]}`);
    });
  for (const provider of providers) world.addCollisionProvider(provider);
  run(world, 70);
  expect(heard.length > 1000).toBe(listens);
  return { hash: world.hash(), heard: heard.join(' ') };
}

const CASES = [
  ['bounces', spray()],
  ['kills', spray({ kill: true }, { rate: 24_000 })],
  ['shortens lives', spray({ lifetimeLoss: 0.2 })],
  ['lets particles rest', spray({ bounce: 0, friction: 0.4 })],
  ['meets many sizes', spray({}, { size: { min: 0.05, max: 0.3 } })],
  ['is asked in substeps', spray({}, { timeScale: 2.5 })],
];

describe.each([false, true])('a provider, with a listener: %s,', (listens) => {
  it.each(CASES)('that %s does the same when it is positionsOnly', (_, settings) => {
    const late = slope({ positionsOnly: true });
    expect(play(settings, [late], listens)).toEqual(play(settings, [slope()], listens));
    // Once large, the emitter has shown it other columns than its own.
    expect(late.places.size).toBe(2);
  });

  it.each(CASES)('that %s does the same when no hit comes alone', (_, settings) => {
    const few = { ...settings, rate: 3000 };
    expect(play(few, [slope()], listens)).toEqual(play(few, [slope({ decoy: true })], listens));
  });
});

describe('a provider that is positionsOnly', () => {
  it('may report every particle', () => {
    expect(play(spray(), [slope({ positionsOnly: true, margin: 99 })])).toEqual(play(spray(), [slope({ margin: 99 })]));
  });

  it('is given no paths, velocities or move times, however small the emitter', () => {
    const { world } = single(spray({}, { rate: 60 }));
    const lengths = [];
    const collide = (c) => lengths.push([c.previousY.length, c.velocityZ.length, c.moveTime.length].map(Boolean));
    world.addCollisionProvider({ positionsOnly: true, collide });
    world.addCollisionProvider({ collide });
    run(world, 1);
    expect(lengths).toEqual([
      [false, false, false],
      [true, true, true],
    ]);
  });

  const sample = (...arrays) => arrays.flatMap((array) => [array[0], array[4999]]);

  it.each([
    ['positions', ({ emitter }) => sample(emitter.particles.positionY)],
    ['velocities', ({ emitter }) => sample(emitter.particles.velocityY)],
    ['instances', ({ emitter }) => sample(emitter.instances().positionSize)],
    ['bounds', ({ emitter }) => emitter.bounds()],
    ["its effect's bounds", ({ emitter }) => emitter.effect.bounds()],
  ])("finds the emitter's own %s after the move", (_, look) => {
    const [late, early] = [true, false].map((positionsOnly) => {
      const seen = [];
      return { ...play(spray(), [slope({ positionsOnly, peek: (c) => seen.push(look(c)) })]), seen };
    });
    expect(late).toEqual(early);
    expect(late.seen.length).toBeGreaterThan(20);
  });

  it('may kill a particle, and start to listen for deaths, in the middle of a step', () => {
    const [late, early] = [true, false].map((positionsOnly) => {
      let deaths;
      const peek = ({ emitter }) => {
        deaths ??= record(emitter, 'death');
        emitter.particles.kill(9);
      };
      return { ...play(spray(), [slope({ positionsOnly, peek })]), deaths: deaths.slice(0, 50) };
    });
    expect(late).toEqual(early);
    expect(late.deaths[0].cause).toBe(DeathCause.kill);
  });

  it('leaves all the arrays to an ordinary provider after it', () => {
    const [late, early] = [true, false].map((positionsOnly) => {
      const seen = [];
      const peek = (c) => seen.push(sample(c.previousY, c.positionY, c.velocityY, c.moveTime));
      return { ...play(spray(), [slope({ positionsOnly }), slope({ margin: -99, peek })]), seen };
    });
    expect(late).toEqual(early);
    expect(late.seen.length).toBeGreaterThan(20);
  });
});

it("keeps providers' radii right through edits, writes and a restore", () => {
  const { world, effect, emitter } = single(spray({ radiusScale: 0.5 }, { rate: 600, lifetime: 0.25, size: 2 }));
  let radii;
  world.addCollisionProvider({ collide: (c) => (radii = [...new Set(c.radius.subarray(0, c.count))].sort()) });
  const after = (change) => {
    change();
    run(world, 5);
    return radii;
  };
  expect(after(() => {})).toEqual([1]);
  const saved = world.snapshot();
  expect(after(() => emitter.setModule(0, { radiusScale: 2 }))).toEqual([4]);
  expect(after(() => emitter.set({ capacity: 5000 }))).toEqual([4]);
  expect(after(() => emitter.set({ angularVelocity3d: [1, 2, 3] }))).toEqual([4]);
  expect(after(() => (effect.sizeScale = 2))).toEqual([4, 8]);
  expect(after(() => world.restore(saved))).toEqual([1]);
  expect(after(() => (world.effects[0].emitters[0].particles.size[60] = 6))).toEqual([1, 3]);
});
