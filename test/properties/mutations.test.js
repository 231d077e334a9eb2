// Damaged files are accepted or cleanly refused, and whatever is accepted can be played.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { ParticleWorld, parseEffect } from 'motes';
import { expect, it } from 'vitest';
import { pack, seal, unpack } from '../snapshot/bytes.js';
import { definition } from './arbitraries.js';
import { guarded } from './guarded-build.js';
import { runs, timeout } from './settings.js';

const OPTIONS = { maxBytes: 2 << 20, onWarning() {} };
const SNAPSHOT = readFileSync(new URL('../snapshot/version-1/world.snapshot', import.meta.url));

const place = fc.noBias(fc.nat(1e6));

/** Whether the call went through. Any error but a `MotesError` fails the test. */
function accepts(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (error.name !== 'MotesError') throw error;
    return false;
  }
}

function exercise(world) {
  for (const dt of [0.02, 0.3, 70]) {
    world.step(dt);
    for (const emitter of world.effects.flatMap((effect) => effect.emitters)) {
      emitter.emit(3);
      expect(emitter.instances({ sortFrom: [0, 0, 0] }).count).toBeLessThanOrEqual(emitter.capacity);
    }
  }
}

function expectBoth(outcomes) {
  for (const outcome of [true, false]) expect(outcomes.filter((each) => each === outcome).length).toBeGreaterThan(5);
}

it('mutated effect text', { timeout }, () => {
  const token = fc.constantFrom(
    ...'{ } [ ] , : " \\ - . 0 9 e999 // /* null true "__proto__": \0 \uD800 \r'.split(' '),
    '',
    ' ',
  );
  const outcomes = [];
  const mutant = fc.array(fc.tuple(place, fc.nat(2), token), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(definition, fc.array(mutant, { minLength: 10, maxLength: 10 }), (source, mutants) => {
      for (const splices of mutants) {
        const text = splices.reduce(
          (was, [at, cut, added]) => was.slice(0, at % was.length) + added + was.slice((at % was.length) + cut),
          JSON.stringify(source, null, 1),
        );
        const world = new ParticleWorld(OPTIONS);
        outcomes.push(accepts(() => world.add(parseEffect(text))));
        exercise(world);
      }
    }),
    runs(40),
  );
  expectBoth(outcomes);
});

function leavesOf(holder) {
  return Object.keys(holder).flatMap((key) => [
    [holder, key],
    ...(typeof holder[key] === 'object' && holder[key] ? leavesOf(holder[key]) : []),
  ]);
}

const lie = fc.constantFrom(
  0,
  1,
  -1,
  5,
  0.5,
  -0.999,
  1e-300,
  999,
  2 ** 24,
  2 ** 32 - 1,
  1e15,
  1e40,
  -1e40,
  1e308,
  true,
  null,
  '',
  '__proto__',
  [],
  {},
  undefined,
);

const withLies = fc.array(fc.tuple(place, lie), { minLength: 1, maxLength: 2 }).map((lies) => {
  const parts = unpack(SNAPSHOT);
  const leaves = leavesOf(parts.header);
  for (const [at, value] of lies) {
    const [holder, key] = leaves[at % leaves.length];
    holder[key] = value;
  }
  return pack(parts);
});

const word = fc.oneof(fc.constantFrom(0, 1, -1, 0x7f800000, 0x7f7fffff, -0x80000000), fc.integer());

const withWords = fc.array(fc.tuple(place, word), { minLength: 1, maxLength: 2 }).map((writes) => {
  const words = new Int32Array(new Uint8Array(SNAPSHOT).buffer);
  // Half of the writes go to the arrays, which are the last 100 words or so.
  for (const [at, value] of writes) words[words.length - 1 - ((at >> 1) % (at % 2 ? 100 : words.length))] = value;
  return seal(new Uint8Array(words.buffer));
});

it('mutated snapshots whose checksum is right', { timeout }, () => {
  const outcomes = [];
  fc.assert(
    fc.property(fc.oneof(withLies, withWords), (bytes) => {
      guarded.forgetBlocks();
      const world = new guarded.ParticleWorld(OPTIONS);
      world.restore(SNAPSHOT);
      const [before, blocks] = [Buffer.from(world.snapshot()), guarded.blocksInUse()];
      outcomes.push(accepts(() => world.restore(bytes)));
      if (!outcomes.at(-1)) expect([before.equals(world.snapshot()), guarded.blocksInUse()]).toEqual([true, blocks]);
      exercise(world);
      accepts(() => world.restore(world.snapshot()));
      guarded.checkGuards();
    }),
    runs(600),
  );
  expectBoth(outcomes);
});
