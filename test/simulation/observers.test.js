// Looking at a simulation picks other code paths, which must give the same bits.
import { ParticleWorld } from 'motes';
import { describe, expect, test } from 'vitest';
import { living, matrix, range } from './reference.js';

const FALLING = { rate: 3000, lifetime: { min: 0.1, max: 0.5 }, speed: 4, spread: 170, acceleration: [0, -30, 0] };
const ramp = (from, to) => range(2, (t) => [t, t ? to : from]);

const EMITTERS = {
  plain: FALLING,
  'constant looks': { ...FALLING, size: 0.3, rotation: -400, color: '#3080ffc0', drag: 2, followWind: true },
  spinning: { ...FALLING, angularVelocity: 777, timeScale: 3, inheritVelocity: 0.5, rateOverDistance: 9 },
  bouncing: { ...FALLING, size: 0.1, modules: [{ type: 'collision', ground: -0.2, friction: 0.1, lifetimeLoss: 0.2 }] },
  'pushed, local and full': {
    ...FALLING,
    space: 'local',
    capacity: 601,
    modules: [{ type: 'sphere' }, { type: 'noise' }, { type: 'collision', ground: 0 }, { type: 'faceVelocity' }],
  },
  tinted: {
    ...FALLING,
    color: '#c08040',
    modules: [{ type: 'colorOverLife', gradient: ramp('#fff', '#3080ff00') }, { type: 'sizeOverLife' }],
  },
};

const OBSERVERS = {
  'reading every view': ({ emitter }) => living(emitter),
  listeners: ({ emitter }) => ['death', 'collision'].map((event) => emitter.on(event, () => {})),
  profiling: ({ world }) => Object.assign(world, { profile: !world.profile }),
  drawing: ({ emitter }) => [emitter.instances({ sortFrom: [1, 2, 3], velocity: true }), emitter.bounds()],
  'a plugin that does nothing': ({ world }) =>
    world.registerModule({ type: 'test.idle', attributes: ['heat'], update() {}, onEmit() {} }),
  'other effects': ({ world }) => {
    world.effects[1]?.dispose();
    world.add({ emitters: [{ ...FALLING, prewarm: 0.05 }] });
  },
};

function outcome(settings, observe) {
  const world = new ParticleWorld({ onWarning() {} });
  const modules = [...(settings.modules ?? []), { type: 'test.idle' }];
  const effect = world.add({ emitters: [{ ...settings, modules }] }, { seed: 3 });
  const [emitter] = effect.emitters;
  world.wind = [1, 0, 2];
  for (let frame = 0; frame < 30; frame++) {
    if (frame % 7 === 3) observe({ world, emitter });
    if (frame > 15) effect.setTransform(matrix({ at: [frame / 9, 0, 0], turn: frame, scale: frame < 25 ? 1 : 1.5 }));
    if (frame % 10 === 5) emitter.emit(3);
    world.update(frame % 3 ? 1 / 60 : 0.04);
  }
  const { count, positionSize, color, rotation } = emitter.instances();
  const drawn = [positionSize.subarray(0, 4 * count), color.subarray(0, 4 * count), rotation.subarray(0, count)];
  return { count, state: JSON.stringify([drawn.map((array) => array.join()), living(emitter), emitter.dropped]) };
}

describe.each(Object.entries(EMITTERS))('%s particles are unchanged by', (_, settings) => {
  test.each(Object.entries(OBSERVERS))('%s', (_, observe) => {
    const unobserved = outcome(settings, () => {});
    expect(unobserved.count).toBeGreaterThan(512);
    expect(outcome(settings, observe).state === unobserved.state).toBe(true);
  });
});

test.each([
  { type: 'subEmitter', on: 'life', emitter: 'child', rate: 40, inheritVelocity: 1 },
  { type: 'trail', dieWithParticle: false },
])('what a $type leaves of those that die on a ground does not depend on who listens', (module) => {
  const spray = {
    rate: 300,
    lifetime: { min: 0.1, max: 0.6 },
    size: 0.1,
    speed: 5,
    spread: 180,
    acceleration: [0, -9],
  };
  const modules = [{ type: 'collision', ground: -0.3, bounce: 0.3 }, module];
  const hashes = [undefined, 'death', 'collision'].map((event) => {
    const world = new ParticleWorld();
    const { emitters } = world.add({ emitters: [{ ...spray, modules }, { name: 'child' }] });
    if (event) emitters[0].on(event, () => {});
    for (let step = 0; step < 30; step++) world.step(1 / 30);
    return world.hash();
  });
  expect(new Set(hashes).size).toBe(1);
});
