import { ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { longestLink, play, pose, stripsOf } from './support.js';

const ramp = (from, to) => [
  [0, from],
  [1, to],
];

/** One particle that flies along X at 10 units a second. */
const shot = (trail, settings) => ({
  bursts: [{ count: 1 }],
  lifetime: 10,
  direction: [1, 0, 0],
  speed: 10,
  ...settings,
  modules: [{ type: 'trail', ...trail }, ...(settings?.modules ?? [])],
});

describe('trails', () => {
  it.each([30, 60, 144, 240])('lie on the true path, a lifetime long, at %i Hz', (rate) => {
    const { emitter, run } = play(shot({ lifetime: 0.5, points: 32 }, { acceleration: [0, -20, 0] }));
    run(1, rate);
    const [points] = stripsOf(emitter);
    expect(points.length).toBeGreaterThanOrEqual(31);
    expect(points.length).toBeLessThanOrEqual(32);
    expect(points[0].x).toBeCloseTo(10, 3);
    expect(points.at(-1).x).toBeCloseTo(5, 3);
    // Straight lines between the steps would be out by 0.003 at 30 Hz.
    for (const { x, y } of points.slice(0, -1)) expect(y).toBeCloseTo(-10 * (x / 10) ** 2, 3);
  });

  it('begin at the point of birth, though that was in the middle of a step', () => {
    const { emitter, run } = play(shot({}, { bursts: [{ count: 1, time: 0.01 }], lifetime: 'forever' }));
    run(0.1, 30);
    const [points] = stripsOf(emitter);
    expect([points[0].x, points.at(-1).x]).toEqual([expect.closeTo(0.9, 4), 0]);
  });

  it("multiply the particle's drawn size and colour, from head to tail", () => {
    const along = { width: ramp(1, 0), gradient: ramp('#ffffff', '#00ff0000') };
    const looks = { size: 4, color: '#ff8000', modules: [{ type: 'sizeOverLife', curve: 0.5 }] };
    for (const inherits of [true, false]) {
      const { emitter, run } = play(shot({ ...along, inheritSize: inherits, inheritColor: inherits }, looks));
      run(1);
      for (const { x, u, width, color } of stripsOf(emitter)[0]) {
        expect(u).toBeCloseTo((10 - x) / 5, 4);
        expect(width).toBeCloseTo((inherits ? 2 : 1) * (1 - u), 4);
        const wanted = [255 * (1 - u), inherits ? 128 : 255, inherits ? 0 : 255 * (1 - u), 255 * (1 - u)];
        for (const [i, channel] of color.entries()) expect(Math.abs(channel - wanted[i])).toBeLessThan(1.5);
      }
    }
  });

  it.each([2, 3, 256])('have at most %i points, and still their whole length', (points) => {
    const { emitter, run } = play(shot({ points }));
    run(1);
    for (let step = 1; step < 40; step++) {
      run(1 / 60);
      const [strip] = stripsOf(emitter);
      expect(strip.length).toBeLessThanOrEqual(points);
      expect(strip[0].x - strip.at(-1).x).toBeCloseTo(5, 3);
    }
  });

  it('keep minDistance between points, and go when the particle rests', () => {
    const { emitter, run } = play(shot({ points: 64, minDistance: 1 }));
    run(1);
    const inner = stripsOf(emitter)[0].slice(1, -1);
    expect(inner.length).toBeGreaterThan(3);
    for (let i = 1; i < inner.length; i++) expect(inner[i - 1].x - inner[i].x).toBeGreaterThan(1);
    emitter.particles.velocityX[0] = 0;
    run(1.1);
    expect(emitter.strips().count).toBe(0);
  });

  it.each([30, 240])('shrink and fade where their particle died, and only then finish, at %i Hz', (rate) => {
    const { effect, emitter, run } = play(shot({ lifetime: 1 }, { lifetime: 1.01, size: 0.1 }));
    run(1.5, rate);
    const [points] = stripsOf(emitter);
    expect([emitter.count, effect.finished]).toEqual([0, false]);
    expect([points[0].x, points.at(-1).x]).toEqual([expect.closeTo(10.1, 3), expect.closeTo(5, 3)]);
    expect(points[0].color[3]).toBe(Math.round(255 * 0.51));
    const { min, max } = effect.bounds();
    expect(min[0] < 5 && min[0] > 3 && max[0] > 10.1 && max[1] >= 0.05 && max[1] < 0.1).toBe(true);
    run(0.6, rate);
    expect([emitter.strips().count, effect.finished]).toEqual([0, true]);
  });

  it('go at once with dieWithParticle, or a restart', () => {
    const dying = play(shot({ dieWithParticle: true }, { lifetime: 0.49 }));
    dying.run(0.5);
    expect([dying.emitter.strips().count, dying.effect.finished]).toEqual([0, true]);
    const { effect, emitter, run } = play(shot());
    run(0.5);
    effect.restart();
    expect(emitter.strips().count).toBe(0);
  });

  it('stay with their own particles as others die, and the living never go without', () => {
    const spray = { bursts: [], rate: 900, lifetime: { min: 0.02, max: 0.3 }, spread: 180 };
    const { emitter, run } = play(shot({ lifetime: 20, points: 8 }, spray));
    run(8);
    const strips = stripsOf(emitter);
    const heads = new Set(strips.map(([{ x }]) => x));
    expect(strips.length).toBeGreaterThan(3 * emitter.count);
    for (const x of emitter.particles.positionX.subarray(0, emitter.count)) expect(x === 0 || heads.has(x)).toBe(true);
    const sine = ({ x, y }, head) => Math.abs(x * head.y - y * head.x);
    expect(Math.max(...strips.flatMap((points) => points.map((point) => sine(point, points[0]))))).toBeLessThan(1e-4);
  });

  it('keep their precision for hours', () => {
    const { world, emitter, run } = play(
      shot({}, { lifetime: 'forever', speed: 0 }),
      {},
      { maxStep: 1e5, maxElapsed: 1e5 },
    );
    run(0.1);
    world.update(1e5);
    emitter.particles.velocityX[0] = 10;
    run(1);
    expect(stripsOf(emitter)[0].at(-1).x).toBeCloseTo(5, 3);
  });

  it('stay behind a moving effect with worldSpace, and break at a teleport', () => {
    const { effect, emitter, run } = play(shot({ worldSpace: true }, { space: 'local', speed: 0 }), {
      transform: pose(0, 0, 2),
    });
    run(1, 60, (time) => effect.setTransform(pose(0, 10 * time, 2)));
    expect(stripsOf(emitter)[0].at(-1)).toMatchObject({ x: expect.closeTo(5, 3), width: 2 });
    effect.teleport(pose(0, 100, 2));
    run(0.1, 60, (time) => effect.setTransform(pose(0, 100 + 10 * time, 2)));
    expect(stripsOf(emitter).map(([{ x }]) => Math.round(x))).toEqual([10, 101]);
    expect(longestLink(stripsOf(emitter))).toBeLessThan(0.5);
  });

  it('break at a wrap, as ribbons do', () => {
    const wrapping = { type: 'wrap', size: 4 };
    const trails = play(shot({}, { modules: [wrapping] }));
    const ribbon = play(
      shot({ enabled: false }, { rate: 60, lifetime: 0.5, modules: [wrapping], render: { mode: 'ribbon' } }),
    );
    for (const { emitter, run } of [trails, ribbon]) {
      run(0.9);
      expect(emitter.strips().count).toBe(2);
      expect(longestLink(stripsOf(emitter))).toBeLessThan(0.5);
    }
  });

  it("take the effect's tint and opacity, also while they fade", () => {
    const { effect, emitter, run } = play(shot({ lifetime: 1 }, { lifetime: 0.5 }));
    run(1);
    Object.assign(effect, { tint: '#ff8000', opacity: 0.5 });
    for (const { color } of stripsOf(emitter)[0]) expect(color).toEqual([255, 128, 0, expect.closeTo(64, -0.5)]);
  });

  it('show the moment between two fixed steps, as ribbons do', () => {
    const options = { fixedStep: 1 / 30, interpolate: true };
    const trails = play(shot({ points: 32 }), {}, options);
    const ribbon = play(shot({ enabled: false }, { bursts: [], rate: 100, render: { mode: 'ribbon' } }), {}, options);
    for (let frame = 1; frame < 200; frame++) {
      const shown = frame / 144 - 1 / 30;
      for (const { world } of [trails, ribbon]) world.update(1 / 144);
      if (shown < 0.5) continue;
      const [[trail], [beam, ...others]] = [stripsOf(trails.emitter), stripsOf(ribbon.emitter)];
      expect([trail[0].x, trail.at(-1).x]).toEqual([10 * shown, 10 * shown - 5].map((x) => expect.closeTo(x, 3)));
      const { count, positionSize } = ribbon.emitter.instances();
      const born = Array.from({ length: count }, (_, i) => 4 * i).filter((at) => positionSize[at + 3] > 0);
      const xs = born.map((at) => positionSize[at]).sort((a, b) => a - b);
      expect([beam.map(({ x }) => x), others]).toEqual([xs.map((x) => expect.closeTo(x, 4)), []]);
    }
  });

  it('keep up with an effect that is moved between fixed steps', () => {
    const riding = shot({ worldSpace: true }, { space: 'local', speed: 0 });
    const { world, effect, emitter } = play(riding, {}, { fixedStep: 1 / 30, interpolate: true });
    for (let frame = 1; frame < 100; frame++) {
      effect.setTransform(pose(0, frame / 10));
      world.update(1 / 144);
      if (frame > 30) expect(stripsOf(emitter)[0][0].x).toBeCloseTo(frame / 10, 2);
    }
  });

  it.each(['world', 'local'])('keep their place in the level when the origin shifts, from %s space', (space) => {
    const { world, emitter, run } = play(shot({ worldSpace: true }, { space }));
    run(1);
    world.shiftOrigin([100, 0, 0]);
    run(0.1);
    const [points, ...others] = stripsOf(emitter);
    expect([points[0].x, points.at(-1).x, others]).toEqual([expect.closeTo(-89, 3), expect.closeTo(-94, 3), []]);
  });

  it('are in snapshots and hashes, fading ones too', () => {
    const { world, emitter, run } = play(
      shot({}, { bursts: [{ count: 40 }], lifetime: { min: 0.1, max: 0.4 }, spread: 90 }),
    );
    for (const seconds of [0.25, 0.2]) {
      run(seconds);
      const copy = new ParticleWorld();
      copy.restore(world.snapshot());
      for (const each of [world, copy]) each.update(0.02);
      expect(stripsOf(copy.effects[0].emitters[0])).toEqual(stripsOf(emitter));
      expect(emitter.strips().count).toBe(40);
      expect(copy.hash()).toBe(world.hash());
    }
    const hashes = [8, 9].map((points) => {
      const other = play(shot({ points }, { lifetime: 0.3 }));
      other.run(0.5);
      return other.world.hash();
    });
    expect(hashes[0]).not.toBe(hashes[1]);
  });

  it('last through an edit of their look or of the capacity, and start again with other points', () => {
    const { emitter, run } = play(shot());
    run(1);
    emitter.setModule(0, { width: 3 });
    emitter.set({ capacity: 500 });
    run(0.1);
    expect(stripsOf(emitter)[0].at(-1)).toMatchObject({ x: expect.closeTo(6, 3), width: 3 });
    emitter.setModule(0, { points: 40 });
    run(0.1);
    expect(stripsOf(emitter)[0].at(-1).x).toBeCloseTo(11, 3);
  });
});

it.each([
  { type: 'killZone', shape: 'plane', position: [0, 5, 0], normal: [0, -1, 0], inside: true },
  { type: 'homing', target: [0, 6, 0], killRadius: 1 },
])('a trail reaches the place where a $type kills its particle', (module) => {
  const world = new ParticleWorld();
  const modules = [module, { type: 'trail', dieWithParticle: false }];
  const [emitter] = world.add({ emitters: [{ bursts: [{ count: 1 }], speed: 54, modules }] }).emitters;
  for (let step = 0; step < 4; step++) world.step(1 / 30);
  expect([emitter.count, emitter.strips().positionWidth[1]]).toEqual([0, expect.closeTo(5, 3)]);
});
