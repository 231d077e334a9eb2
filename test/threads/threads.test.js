import { execFileSync } from 'node:child_process';
import { defineModule, ParticleWorld } from 'motes';
import { createThreadedWorld } from 'motes/threads';
import { describe, expect, test } from 'vitest';
import { refusal, run } from '../support.js';

const heat = defineModule({
  type: 'test.heat',
  attributes: ['heat'],
  onEmit({ particles, random }, _fields, first, count) {
    for (let i = first; i < first + count; i++) particles.custom.heat[i] = random.next();
  },
});

const water = {
  rate: 300_001,
  bursts: [{ count: 20_003 }],
  lifetime: { min: 0.05, max: 0.3 },
  position: [0, 0.2, 0],
  speed: { min: 1, max: 4 },
  spread: 120,
  size: { min: 0.01, max: 0.1 },
  angularVelocity: 90,
  acceleration: [0, -9.81, 0],
  drag: 1,
};
const looks = [
  { type: 'sizeOverLife' },
  {
    type: 'colorBySpeed',
    gradient: [
      [0, '#f00'],
      [1, '#00f0'],
    ],
  },
];
const scenes = {
  plain: [
    {
      ...water,
      modules: [{ type: 'sphere', radius: 0.1 }, { type: 'noise' }, { type: 'collision', ground: 0 }, ...looks],
    },
  ],
  'hooks, providers and children': [
    {
      ...water,
      space: 'local',
      modules: [
        { type: 'test.heat' },
        { type: 'collision', providers: true },
        { type: 'subEmitter', on: 'collision', emitter: '1' },
      ],
    },
    { lifetime: 0.1, speed: 1, capacity: 50_000 },
  ],
};

function play(world, emitters) {
  world.addCollisionProvider({
    collide(c) {
      for (let i = 0; i < c.count; i++) if (c.positionY[i] < c.radius[i]) c.hit(i, 0, 0, 0, 0, 1, 0);
    },
  });
  const effect = world.add({ emitters }, { seed: 3 });
  const hashes = Array.from({ length: 12 }, (_, step) => {
    effect.setPosition(step / 10, 0, 0);
    world.step(1 / 30);
    return world.hash();
  });
  const drawn = [undefined, { sortFrom: [1, 2, 3] }].map((options) => {
    const { count, positionSize, color, rotation } = effect.emitters[0].instances(options);
    return Buffer.concat(
      [positionSize.slice(0, 4 * count), color.slice(0, 4 * count), rotation.slice(0, count)].map(({ buffer }) =>
        Buffer.from(buffer),
      ),
    );
  });
  return { hashes, drawn: Buffer.concat(drawn), count: effect.emitters[0].count };
}

/** Runs a module in a Node of its own, which must end by itself. */
function inNode(source, flags = []) {
  return execFileSync(process.execPath, [...flags, '--input-type=module', '-e', source], {
    encoding: 'utf8',
    timeout: 60_000,
  }).trim();
}

/** Catches each worker as it starts, so that a test can end it. */
const WITH_WORKERS = `
  import { once } from 'node:events';
  import { createThreadedWorld } from 'motes/threads';
  const workers = [];
  process.on('worker', (worker) => workers.push(worker));
  const big = { emitters: [{ bursts: [{ count: 100000 }], lifetime: 'forever', speed: 1 }] };`;

describe.each([2, 3])('%d threads', (threads) => {
  test.each(Object.keys(scenes))('give the bits of one thread: %s', async (name) => {
    const world = await createThreadedWorld({ threads, modules: [heat], maxBytes: 64 << 20 });
    const threaded = play(world, scenes[name]);
    expect(world.effects[0].emitters[0].particles.age.buffer).toBeInstanceOf(SharedArrayBuffer);
    world.dispose();
    const alone = play(new ParticleWorld({ modules: [heat] }), scenes[name]);
    expect(alone.count).toBeGreaterThan(40_000);
    expect(threaded.hashes).toEqual(alone.hashes);
    expect(threaded.drawn.equals(alone.drawn)).toBe(true);
  });
});

test('snapshots pass between threaded and plain worlds', async () => {
  const [threaded, plain] = [await createThreadedWorld({ threads: 2, maxBytes: 64 << 20 }), new ParticleWorld()];
  threaded.add({ emitters: scenes.plain });
  run(threaded, 5);
  plain.restore(threaded.snapshot());
  run(plain, 5);
  const later = plain.snapshot();
  run(threaded, 9);
  threaded.restore(later);
  expect(threaded.hash()).toBe(plain.hash());
  threaded.dispose();
});

test('the one shared memory is the limit, and freed room is used again', async () => {
  const world = await createThreadedWorld({ threads: 2, maxBytes: 16 << 20 });
  const large = { emitters: [{ capacity: 100_000 }] };
  const first = world.add(large);
  expect(refusal(() => world.add(large))).toMatchObject({
    code: 'limit',
    message: expect.stringContaining('maxBytes'),
  });
  first.dispose();
  expect(world.add(large).emitters[0].capacity).toBe(100_000);
  expect(world.stats.bytes).toBe(16 << 20);
  world.dispose();
});

test.each([
  [{ threads: 0 }, 'threads'],
  [{ threads: 1.5 }, 'threads'],
  [{ thread: 2 }, 'options.thread'],
  [{ threads: 2, maxBytes: 1000 }, 'maxBytes'],
  [{ threads: 2, maxStep: -1 }, 'maxStep'],
])('refuses %j', async (options, path) => {
  await expect(createThreadedWorld(options)).rejects.toMatchObject({ name: 'MotesError', path });
});

test('workers never keep Node alive', () => {
  const source = `${WITH_WORKERS}
    const world = await createThreadedWorld({ threads: 3 });
    world.add(big);
    world.step(1);
    console.log(workers.length, world.particleCount);`;
  expect(inNode(source)).toBe('2 100000');
});

test("a worker's death gives one error, and the world goes on", () => {
  const source = `${WITH_WORKERS}
    const world = await createThreadedWorld({ threads: 2 });
    const { particles } = world.add(big).emitters[0];
    workers[0].ref();
    await workers[0].terminate();
    try { world.step(1); } catch (error) { console.log(error.code); }
    world.step(1);
    console.log(particles.positionY.every((y) => y === 2));`;
  expect(inNode(source)).toBe('worker-failed\ntrue');
});

test('a worker that dies holding part of a step gives an error, not a hang', () => {
  // One part is never offered, as if a worker had claimed it and been killed.
  const source = `${WITH_WORKERS}
    const world = await createThreadedWorld({ threads: 2 });
    world.add(big);
    const { store } = Atomics;
    Atomics.store = (board, unclaimed, parts) => { Atomics.store = store; return store(board, unclaimed, parts - 1); };
    try { world.step(1); } catch (error) { console.log(error.code, /middle of a step/.test(error.message)); }
    world.step(1);`;
  expect(inNode(source)).toBe('worker-failed true');
});

test('a dropped world takes its workers with it', () => {
  const source = `${WITH_WORKERS}
    await (async () => { (await createThreadedWorld({ threads: 2 })).add(big); })();
    const collecting = setInterval(gc, 20);
    await once(workers[0], 'exit');
    clearInterval(collecting);
    console.log('ended');`;
  expect(inNode(source, ['--expose-gc'])).toBe('ended');
});

test('without shared memory it warns once and uses one thread', async () => {
  // Node is not cross-origin isolated, so the browser's entry point sees an ordinary page.
  const browser = await import('../../dist/threads.js');
  const warnings = [];
  const world = await browser.createThreadedWorld({ threads: 2, onWarning: (warning) => warnings.push(warning.code) });
  world.add({ emitters: [{ bursts: [{ count: 50_000 }] }] });
  run(world, 3);
  expect(world.particleCount).toBe(50_000);
  expect(warnings).toEqual(['single-threaded']);
});

test('threads show the same moment between steps', async () => {
  const options = { fixedStep: 1 / 30, interpolate: true };
  const worlds = [new ParticleWorld(options), await createThreadedWorld({ threads: 2, ...options })];
  const [alone, shared] = worlds.map((world) => {
    const [emitter] = world.add({ emitters: scenes.plain }, { seed: 1 }).emitters;
    for (let frame = 0; frame < 12; frame++) world.update(1 / 47);
    const { count, positionSize } = emitter.instances();
    return Buffer.from(positionSize.slice(0, 4 * count).buffer);
  });
  for (const world of worlds) world.dispose();
  expect(alone.length).toBeGreaterThan(16 * 40_000);
  expect(shared.equals(alone)).toBe(true);
});
