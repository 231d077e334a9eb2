import { DrawList } from 'motes/render';
import { describe, expect, it } from 'vitest';
import { longestLink, play, pose, stripsOf } from './support.js';

describe('ribbons', () => {
  it('join any number of particles, the newest first, whatever has died between them', () => {
    const stream = { rate: 3000, lifetime: { min: 0.2, max: 1 }, speed: 1, size: 0.25, color: '#ff0000' };
    const { emitter, run } = play({ ...stream, render: { mode: 'ribbon' } });
    run(1.5);
    const [points, ...others] = stripsOf(emitter);
    const heights = [...emitter.particles.positionY.slice(0, emitter.count).sort()];
    expect([points.map(({ y }) => y), others]).toEqual([heights, []]);
    for (const { y, u } of points) expect(u).toBeCloseTo((y - heights[0]) / (heights.at(-1) - heights[0]), 4);
    expect(points[700]).toMatchObject({ width: 0.25, color: [255, 0, 0, 255] });
  });

  it('have no say in the hash', () => {
    const hashes = [{}, { mode: 'ribbon', edge: [1, 0, 0] }].map((render) => {
      const { world, emitter, run } = play({ rate: 50, speed: 1, render });
      run(0.5, 60, () => emitter.strips());
      return world.hash();
    });
    expect(hashes[1]).toBe(hashes[0]);
  });

  it('break at each teleport', () => {
    const { effect, emitter, run } = play({
      rateOverDistance: 10,
      capacity: 99,
      lifetime: 5,
      render: { mode: 'ribbon' },
    });
    for (const start of [0, 50, 100]) {
      effect.teleport(pose(0, start));
      run(0.2, 60, (time) => effect.setTransform(pose(0, start + 10 * time)));
    }
    expect(stripsOf(emitter).map(([{ x }]) => Math.round(x))).toEqual([102, 52, 2]);
    expect(longestLink(stripsOf(emitter))).toBeLessThan(0.11);
  });

  it.each([1, 2])('span an edge along the arc of a swing of 60° a step, at a scale of %i', (scale) => {
    const blade = { rate: 300, position: [2, 0, 0], render: { mode: 'ribbon', edge: [-1.5, 0, 0] } };
    const { effect, emitter, run } = play(blade, { transform: pose(0, 0, scale) });
    run(1 / 30, 30);
    run(0.1, 30, (time) => effect.setTransform(pose(10 * Math.PI * time, 0, scale)));
    const [points] = stripsOf(emitter);
    expect(longestLink([points])).toBeLessThan(scale * 1.25 * (Math.PI / 30) * 1.01);
    for (const { x, y, width, across } of points) {
      expect([Math.hypot(x, y), width]).toEqual([1.25, 1.5].map((length) => expect.closeTo(scale * length, 3)));
      expect([across[0], across[1]]).toEqual([x, y].map((part) => expect.closeTo(-1.2 * part, 3)));
    }
    expect(effect.bounds().max[1]).toBeGreaterThanOrEqual(2 * scale);
  });
});

describe('draws of strips', () => {
  /** The links that a renderer would draw, for each look, as text. */
  function watch(world) {
    const draws = [];
    const list = new DrawList(world, (look, { stripPoints, stripU }) => ({
      update({ count }) {
        const links = [];
        for (let at = 0; at < 4 * count && stripU; at++)
          if (at % 4 < 3 && stripU[at] < 1) links.push(stripPoints.subarray(4 * at, 4 * at + 8).join());
        draws.push({ what: look.strip ?? look.kind, links });
      },
      dispose() {},
    }));
    list.refresh();
    return draws;
  }
  const linksOf = (emitter) =>
    stripsOf(emitter).flatMap((points) =>
      points.slice(1).map((b, i) => [points[i], b].flatMap(({ x, y, z, width }) => [x, y, z, width]).join()),
    );
  const spray = { rate: 700, speed: 3, spread: 90, lifetime: 1 };

  it.each([
    ['billboard', ['trails', 'sprite']],
    ['none', ['trails']],
    ['ribbon', ['trails', 'ribbon']],
  ])('are shared, and hold every link of emitters in any arena, in mode %s', (mode, kinds) => {
    const emitter = { ...spray, modules: [{ type: 'trail', points: 5 }], render: { mode } };
    const { world, run } = play(emitter);
    for (let i = 0; i < 4; i++) world.add({ emitters: [emitter] });
    run(1.1);
    const draws = watch(world);
    const buffers = world.effects.map(({ emitters }) => emitters[0].particles.age.buffer);
    expect(new Set(buffers).size).toBeGreaterThan(1);
    expect(draws.map(({ what }) => what)).toEqual(kinds);
    const wanted = world.effects.flatMap(({ emitters }) => linksOf(emitters[0]));
    expect(draws.flatMap(({ links }) => links).sort()).toEqual(wanted.sort());
  });

  it('show the fading trails of a paused effect', () => {
    const { world, effect, run } = play({
      bursts: [{ count: 1 }],
      speed: 1,
      lifetime: 0.2,
      modules: [{ type: 'trail' }],
    });
    run(0.3);
    effect.pause();
    run(0.1);
    expect(watch(world)[0].links.length).toBeGreaterThan(5);
  });
});
