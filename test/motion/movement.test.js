import { describe, expect, it } from 'vitest';
import { column, refusal, single } from '../support.js';
import { expectNear, ONE, play, positionOf, scaled } from './support.js';

const one = (settings, options) => single({ bursts: ONE, lifetime: 9, ...settings }, options);

describe('the step of a birth', () => {
  it.each([30, 144])('is limited, pushed and paced at %d Hz', (hz) => {
    for (const module of [
      { type: 'speedLimit', limit: 1 },
      { type: 'speedOverLife', curve: 1 },
    ]) {
      const { world, emitter } = one({ speed: 100, modules: [module] });
      play(world, hz, hz);
      expectNear(positionOf(emitter), [0, 1, 0], 1e-4);
    }
    const { world, emitter } = single({ rate: 97, lifetime: 2, modules: [{ type: 'force', force: [3, 0, 0] }] });
    play(world, hz, hz);
    expectNear(
      column(emitter, 'velocityX'),
      column(emitter, 'age').map((age) => 6 * age),
      1e-4,
    );
  });
});

describe('the whole movement', () => {
  it.each([
    [{ type: 'orbit', speed: 90 }, { position: [2, 0] }, [-Math.PI, 0]],
    [
      {
        type: 'path',
        speed: 2,
        length: 8,
        offset: [
          [0, 0],
          [1, 4],
        ],
      },
      { speed: 1 },
      [-1, 2],
    ],
    [{ type: 'velocityOverLife', x: 3, multiplier: 2 }, { speed: 1 }, [6, 2]],
  ])('includes %j', (module, settings, [x, y]) => {
    const bySpeed = {
      type: 'sizeBySpeed',
      maxSpeed: 10,
      curve: [
        [0, 0],
        [1, 10],
      ],
    };
    const modules = [module, { type: 'faceVelocity' }, bySpeed];
    const { world, emitter } = one({ ...settings, lifetime: 1.001, modules }, { dimensions: 2 });
    let died;
    emitter.on('death', ({ velocityX, velocityY }) => {
      died = [velocityX[0], velocityY[0]];
    });
    play(world, 60);
    const { velocity, rotation, positionSize } = emitter.instances({ velocity: true });
    expectNear(velocity.subarray(0, 2), [x, y], 1e-3);
    expectNear(rotation[0], Math.atan2(y + 0, x), 1e-3);
    expectNear(positionSize[3], Math.hypot(x, y), 1e-3);
    play(world, 1);
    expectNear(died, [x, y], 0.1);
  });

  it('is what a ground sees', () => {
    const modules = [
      { type: 'velocityOverLife', y: -50 },
      { type: 'collision', ground: -1, kill: true, radiusScale: 0 },
    ];
    const { world, emitter } = one({ modules });
    const hits = [];
    emitter.on('collision', ({ positionY, velocityY }) => hits.push(positionY[0], velocityY[0]));
    play(world, 5);
    expectNear(hits, [-1, -50], 1e-4);
  });
});

describe('velocityOverLife', () => {
  it.each([
    [
      {
        x: [
          [0, 0],
          [1, 4],
        ],
      },
      {},
      [1, 0, 0],
    ],
    [{ radial: 2 }, { position: [0, 0, 1] }, [0, 0, 3]],
    [{ radial: 2, position: [0, 0, 2] }, { position: [0, 0, 1] }, [0, 0, -1]],
    [{ radial: -5 }, { position: [0, 0, 1] }, [0, 0, 0]],
    [{ x: 1, multiplier: 0.5 }, { speed: 2, acceleration: [0, 0, 4] }, [0.5, 1, 1]],
  ])('with %j moves by the integral, and leaves the velocity alone', (fields, settings, place) => {
    const { world, emitter } = one({ lifetime: 2, ...settings, modules: [{ type: 'velocityOverLife', ...fields }] });
    play(world, 30, 30);
    expectNear(positionOf(emitter), place, 1e-4);
    expect(column(emitter, 'velocityX')).toEqual([0]);
  });
});

describe('clocks', () => {
  it.each([2, 'forever'])('count from the birth with a lifetime of %s, whatever happens to the age', (lifetime) => {
    const modules = [
      { type: 'textureSheet', columns: 16, fps: 10 },
      { type: 'spinOverLife', curve: 0, acceleration: 360 },
      {
        type: 'path',
        speed: 2,
        length: 4,
        offset: [
          [0, 0],
          [1, 4],
        ],
      },
    ];
    const { world, emitter } = single({ lifetime, speed: 1, modules }, { dimensions: 2 });
    play(world, 540);
    emitter.emit(1);
    play(world, 15);
    emitter.particles.age[0] = 0.7;
    play(world, 15);
    expect(emitter.instances().frame[0]).toBe(5);
    expectNear(emitter.instances().rotation[0], Math.PI / 4, 1e-3);
    expectNear(positionOf(emitter), [-1, 1, 0], 1e-3);
  });

  it.each([
    [(effect) => effect.pause()],
    [
      (effect) => {
        effect.timeScale = 0;
      },
    ],
  ])('do not count a frozen frame as a step', (freeze) => {
    const { world, effect, emitter } = single({ rate: 100, speed: 1, prewarm: 2 });
    freeze(effect);
    play(world, 3);
    effect.setPosition(50, 0, 0);
    expect(emitter.bounds().min[0]).toBe(50);
  });
});

describe('a flip', () => {
  it.each([
    [2, 0],
    [3, 0],
    [3, -40],
  ])('flings nothing in %d dimensions, with a jump of %d', (dimensions, jump) => {
    const { world, effect, emitter } = single({ rate: 600, position: [20, 0], inheritVelocity: 0.5 }, { dimensions });
    play(world, 10);
    effect.setTransform(scaled(-1, 1, 1, [jump, 0, 0]));
    play(world, 1);
    expect(new Set(column(emitter, 'positionX'))).toEqual(new Set([20, jump - 20]));
    expect(Math.max(...column(emitter, 'velocityX').map(Math.abs))).toBe(0);
  });

  it.each([
    { rate: 100, render: { mode: 'ribbon' } },
    { bursts: ONE, space: 'local', modules: [{ type: 'trail', worldSpace: true }] },
  ])('draws no strip across the body with %j', (settings) => {
    const { world, effect, emitter } = single({ ...settings, position: [20, 0], speed: 5 });
    play(world, 10);
    effect.setTransform(scaled(-1, 1, 1));
    play(world, 5);
    const { count, starts, positionWidth } = emitter.strips();
    const ends = [0, 1].flatMap((strip) => [starts[strip], starts[strip + 1] - 1]).map((at) => positionWidth[4 * at]);
    expect([count, ends[0] * ends[1], ends[2] * ends[3]]).toEqual([2, 400, 400]);
  });

  it('keeps the speed of a runner', () => {
    const { world, effect, emitter } = single({ rate: 600, position: [20, 0], inheritVelocity: 1 });
    play(world, 1);
    effect.clear();
    play(world, 10, 60, (time) => effect.setTransform(scaled(time > 0.1 ? -1 : 1, 1, 1, [3 * time, 0, 0])));
    expectNear(column(emitter, 'velocityX'), Array(100).fill(3), 1e-3);
  });
});

describe('local space under a changing scale', () => {
  it.each([
    [{ acceleration: [0, -10, 0] }, 5],
    [{ modules: [{ type: 'force', force: [0, -10, 0] }] }, 5],
    [{ drag: 2, followWind: true }, 10 * (1 - 0.75 / Math.log(4))],
    [{ followWind: true, modules: [{ type: 'airResistance', coefficient: 1e3 }] }, 10],
    [{ modules: [{ type: 'velocityOverLife', y: -3, axes: 'world' }] }, 3],
    [{ acceleration: [0, -1, 0], modules: [{ type: 'velocityOverLife', multiplier: 4 }] }, 2],
  ])('falls by the world’s units with %j', (settings, fall) => {
    for (const scaleAt of [(time) => time ** 3, (time) => (time < 0.9 ? 1e-3 : 1)]) {
      const { world, effect, emitter } = one({ space: 'local', ...settings });
      world.wind = [0, -10, 0];
      play(world, 120, 120, (time) => effect.setTransform(scaled(scaleAt(time))));
      expectNear(positionOf(emitter)[1], -fall, 0.1);
    }
  });
});

describe('inherited velocity', () => {
  const stream = { rate: 977, lifetime: 9, inheritVelocity: 1 };

  it.each([37, 100, 144])('is steady with a fixed step at %d frames a second', (hz) => {
    const { world, effect, emitter } = single(stream, { world: { fixedStep: 1 / 60 } });
    play(world, hz, hz, (time) => effect.setPosition(10 * time, 0, 0));
    for (const speed of column(emitter, 'velocityX').slice(150)) expectNear(speed, 10, 0.1);
  });

  it('is steady for an effect that is moved once for each fixed step', () => {
    const { world, effect, emitter } = single(stream, { world: { fixedStep: 1 / 60 } });
    play(world, 144, 144, (time) => effect.setPosition(Math.floor(60 * time + 1e-6) / 6, 0, 0));
    for (const speed of column(emitter, 'velocityX').slice(20)) expectNear(speed, 10, 1e-3);
  });

  it('can be given, saved and measured again', () => {
    const { world, effect, emitter } = single({ rate: 60, inheritVelocity: 0.5 });
    effect.setVelocity([8, 0, 0]);
    expect(refusal(() => effect.setVelocity([1, Number.NaN, 0])).path).toContain('velocity');
    const saved = world.snapshot();
    effect.setVelocity(null);
    play(world, 1);
    expect(column(emitter, 'velocityX')).toEqual([0]);
    world.restore(saved);
    play(world, 1);
    expect(column(emitter, 'velocityX')).toEqual([4]);
  });
});

describe('spin', () => {
  it('halves angularDrag times a second', () => {
    const { world, emitter } = one({ angularVelocity: 180, angularDrag: 2 });
    play(world, 60);
    expectNear(column(emitter, 'angularVelocity'), [Math.PI / 4], 1e-4);
  });

  it.each([
    [[0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 120, 1],
    [scaled(-1, 1, 1), -30, -1],
  ])('starts turned and mirrored as %j with inheritRotation', (transform, degrees, side) => {
    const { world, emitter } = one({ rotation: 20, angularVelocity: 10, inheritRotation: true }, { transform });
    play(world, 60);
    const { rotation, scale } = emitter.instances();
    const angle = (degrees * Math.PI) / 180;
    expectNear([Math.cos(rotation[0]), Math.sin(rotation[0])], [Math.cos(angle), Math.sin(angle)], 1e-3);
    expect([...scale.subarray(0, 3)]).toEqual([side, 1, 1]);
  });
});
