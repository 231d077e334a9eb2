import { createThreadedWorld } from 'motes/threads';
import { expect, onTestFinished, test } from 'vitest';

const MIB = 1 << 20;

/** A world from an engine that refuses shared memories over a size, as Safari does. */
async function worldWithin(mostBytes, options) {
  const { Memory } = WebAssembly;
  const asked = [];
  const warnings = [];
  WebAssembly.Memory = new Proxy(Memory, {
    construct(_, [limits]) {
      if (limits.shared) asked.push(limits.maximum / 16);
      if (limits.shared && limits.maximum * 65536 > mostBytes) throw new RangeError('Out of memory');
      return new Memory(limits);
    },
  });
  onTestFinished(() => Object.assign(WebAssembly, { Memory }));
  const world = await createThreadedWorld({ threads: 2, onWarning: ({ code }) => warnings.push(code), ...options });
  onTestFinished(() => world.dispose());
  const effect = world.add({ emitters: [{ bursts: [{ count: 50_000 }] }] });
  world.step(0.1);
  expect(world.particleCount).toBe(50_000);
  const isShared = effect.emitters[0].particles.positionX.buffer instanceof SharedArrayBuffer;
  return { asked, warnings, isShared, bytes: world.stats.bytes };
}

test('a refused default is halved until it is granted', async () => {
  expect(await worldWithin(200 * MIB)).toEqual({
    asked: [512, 256, 128],
    warnings: [],
    isShared: true,
    bytes: 128 * MIB,
  });
});

test('when all is refused, it warns and uses one thread', async () => {
  expect(await worldWithin(0)).toMatchObject({
    asked: [512, 256, 128, 64],
    warnings: ['single-threaded'],
    isShared: false,
  });
});

test('a size that was asked for is not cut down', async () => {
  const result = await worldWithin(200 * MIB, { maxBytes: 300 * MIB });
  expect(result).toMatchObject({ asked: [300], warnings: ['single-threaded'], isShared: false });
});
