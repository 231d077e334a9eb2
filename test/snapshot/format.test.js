import { readFileSync } from 'node:fs';
import { ParticleWorld, parseEffect } from 'motes';
import { describe, expect, it } from 'vitest';
import { column, refusal, run, single } from '../support.js';
import { pack, seal, unpack } from './bytes.js';

const fixture = (name) => readFileSync(new URL(`version-1/${name}`, import.meta.url));
const SNAPSHOT = new Uint8Array(fixture('world.snapshot'));

function restored(bytes = SNAPSHOT) {
  const world = new ParticleWorld({ onWarning() {} });
  world.restore(bytes);
  return world;
}

// Taken after 0.5 s in steps of 1/16, at (0, 10, 0), with 1/32 s carried and a move to z = 4 pending.
describe('the version 1 fixtures', () => {
  it('hold the effect file, and the state that the laws of motion give', () => {
    const world = restored();
    const effect = world.effect(2);
    const head = effect.emitter('head');
    const lived = [3 / 8, 2 / 8, 1 / 8, 0];
    expect(effect.toJSON()).toEqual(JSON.parse(fixture('effect.json')));
    expect(parseEffect(String(fixture('effect.json')))).toEqual(effect.toJSON());
    expect([world.time, world.wind, effect.seed, effect.transform[14]]).toEqual([0.5, [1, 2, 3], 7, 4]);
    expect(column(head, 'age')).toEqual(lived);
    expect(column(head, 'positionX')).toEqual(lived.map((t) => 2 * t));
    expect(column(head, 'positionY')).toEqual(lived.map((t) => 10 - 4 * t * t));
    expect(column(head, 'size')).toEqual([0.25, 0.25, 0.25, 0.25]);
    expect([...head.particles.custom.mass.subarray(0, 4)]).toEqual([3, 4, 5, 6]);
  });

  it('play on', () => {
    const world = restored();
    const [head, spark] = world.effect(2).emitters;
    world.update(3 / 32);
    expect(world.time).toBe(0.625);
    expect(column(head, 'id')).toEqual([0, 1, 2, 3, 4]);
    expect(column(head, 'positionZ')).toEqual([0, 0, 0, 0, 4]);
    run(world, 8, 1 / 16);
    expect(spark.count).toBe(2);
    expect(world.add({ emitters: [] }).id).toBe(3);
  });
});

describe('the documented format', () => {
  it('is what snapshot() writes, with XXH32 as its checksum', () => {
    const bytes = restored().snapshot();
    expect(pack(unpack(bytes))).toEqual(bytes);
  });

  it('goes by names, so attributes may come in any order', () => {
    const { header, arrays } = unpack(SNAPSHOT);
    header.attributes.reverse();
    for (const first of [1, 21]) arrays.splice(first, 0, ...arrays.splice(first, 18).reverse());
    expect(restored(pack({ header, arrays })).hash()).toBe(restored().hash());
  });

  it('opens without a column, which gets its default', () => {
    const { world, emitter } = single({ size: { min: 2, max: 3 }, speed: 1 });
    emitter.emit(3, { tag: 7 });
    const { header, arrays } = unpack(world.snapshot());
    for (const name of ['size', 'tag']) {
      arrays.splice(1 + header.attributes.indexOf(name), 1);
      header.attributes.splice(header.attributes.indexOf(name), 1);
    }
    world.restore(pack({ header, arrays }));
    const values = ['size', 'tag', 'velocityY'].map((name) => [...emitter.particles[name].subarray(0, emitter.count)]);
    expect(values).toEqual([
      [1, 1, 1],
      [0, 0, 0],
      [1, 1, 1],
    ]);
  });

  it('stores a shared definition once, a constant attribute as one value, and no spare capacity', () => {
    const { world, effect, emitter } = single({ capacity: 100_000 });
    world.add(effect.toJSON());
    emitter.emit(1000);
    expect(unpack(world.snapshot()).header.definitions).toHaveLength(1);
    expect(world.snapshot().length).toBeLessThan(2 * 4 * 1000 + 2500);
  });

  it('is read from an ArrayBuffer, an unaligned Buffer and shared memory', () => {
    const shared = new Uint8Array(new SharedArrayBuffer(SNAPSHOT.length));
    shared.set(SNAPSHOT);
    for (const bytes of [SNAPSHOT.buffer, Buffer.concat([Buffer.of(1), SNAPSHOT]).subarray(1), shared])
      expect(restored(bytes).hash()).toBe(restored().hash());
  });
});

describe('a damaged snapshot is refused, and changes nothing', () => {
  function codesFor(inputs) {
    const { world, effect } = single({ rate: 10 });
    world.step(1);
    const before = world.snapshot();
    const codes = new Set(inputs.map((bytes) => refusal(() => world.restore(bytes)).code));
    expect(world.snapshot()).toEqual(before);
    expect(effect.disposed).toBe(false);
    return [...codes].sort();
  }

  it('cut short anywhere, or with more after it', () => {
    const cuts = Array.from(SNAPSHOT, (_, length) => SNAPSHOT.subarray(0, length));
    const sealed = cuts.filter(({ length }) => length > 16 && length % 16 === 0).map(seal);
    const longer = Buffer.concat([SNAPSHOT, Buffer.alloc(16)]);
    expect(codesFor([...cuts, ...sealed, longer, seal(longer)])).toEqual(['invalid-snapshot']);
  });

  it('with any byte changed', () => {
    const flips = Array.from(SNAPSHOT, (byte, at) => SNAPSHOT.with(at, byte ^ (1 << (at % 8))));
    expect(codesFor(flips)).toEqual(['invalid-snapshot', 'unsupported-version']);
  });

  it('after a trip through text', () => {
    expect(codesFor([Buffer.from(Buffer.from(SNAPSHOT).toString())])).toEqual(['invalid-snapshot']);
  });

  it('of a later version', () => {
    expect(codesFor([pack(unpack(SNAPSHOT), 2)])).toEqual(['unsupported-version']);
  });

  const emitter = (changes) => (header) => Object.assign(header.effects[0].emitters[0], changes);
  const effect = (changes) => (header) => Object.assign(header.effects[0], changes);
  const world = (changes) => (header) => Object.assign(header, changes);

  it.each([
    ['a count above its arrays', emitter({ count: 5 })],
    ['a count below its arrays', emitter({ count: 3 })],
    ['a count above the capacity', emitter({ capacity: 3 })],
    ['a negative count', emitter({ count: -1 })],
    ['a capacity above the limit', emitter({ capacity: 2 ** 24 + 1 })],
    ['a clock that is not a number', emitter({ loopTime: null })],
    ['a clock that no run reaches', emitter({ loopTime: 1e300 })],
    ['more births owed than one', emitter({ owed: 1e9 })],
    ['an attribute with no array', emitter({ custom: ['mass', 'a', 'b', 'c', 'd', 'e'] })],
    ['a missing emitter', (header) => header.effects[0].emitters.pop()],
    ['a missing definition', effect({ definition: 1 })],
    ['an id that is yet to be given', effect({ id: 3 })],
    ['one id twice', (header) => header.effects.push({ ...header.effects[0], emitters: [] })],
    ['a short matrix', effect({ matrix: [1] })],
    ['a negative time scale', effect({ timeScale: -1 })],
    ['a definition that is not JSON', world({ definitions: ['{'] })],
    ['a definition with other emitters', world({ definitions: ['{"emitters":[]}'] })],
    ['a remainder of many steps', world({ remainder: 1e9 })],
    ['a step of 0', world({ fixedStep: 0 })],
    ['an unknown attribute', (header) => header.attributes.fill('__proto__', 0, 1)],
  ])('with a right checksum and %s', (_, lie) => {
    const parts = unpack(SNAPSHOT);
    lie(parts.header);
    expect(codesFor([pack(parts)])).toEqual(['invalid-snapshot']);
  });

  it('with a clock that overflows as it is read', () => {
    const { header, arrays } = unpack(SNAPSHOT);
    const text = JSON.stringify(header).replace('"loopNumber":0', '"loopNumber":1e999');
    expect(codesFor([pack({ header: text, arrays })])).toEqual(['invalid-snapshot']);
  });

  it('with a step so short that a restart would never finish its prewarm', () => {
    const parts = unpack(single({ prewarm: 1 }).world.snapshot());
    parts.header.fixedStep = 1e-12;
    expect(codesFor([pack(parts)])).toEqual(['limit']);
  });
});
