import { tableFromIPC as readWithFlechette } from '@uwdata/flechette';
import { RecordBatchReader } from 'apache-arrow';
import { defineModule, ParticleWorld } from 'motes';
import { runEffect } from 'motes/node';
import { describe, expect, test } from 'vitest';
import { column, run } from '../support.js';
import { rejection, SPRAY, shells, workspace } from './support.js';

const ATTRIBUTES =
  'positionX positionY positionZ velocityX velocityY velocityZ age ageRate size colorR colorG colorB colorA rotation angularVelocity seed tag'.split(
    ' ',
  );

/** The same run through the core's own API. */
function simulate(definition, steps, seed = 0) {
  const world = new ParticleWorld();
  const { emitters } = world.add(definition, { seed });
  run(world, steps);
  return { world, emitters, values: (name) => emitters.flatMap((emitter) => column(emitter, name)) };
}

const namesOf = (table) => table.schema.fields.map(({ name }) => name);

describe('tables', () => {
  test('Arrow holds every attribute of every particle, under its API name', async () => {
    const files = workspace();
    const summary = await runEffect(SPRAY, { seconds: 1, seed: 7, out: files.path('a.arrow') });
    const { world, emitters, values } = simulate(SPRAY, 60, 7);
    const table = files.arrow('a.arrow');
    expect(namesOf(table)).toEqual(['time', 'emitter', 'id', ...ATTRIBUTES]);
    for (const name of ['id', ...ATTRIBUTES]) expect([...table.getChild(name)], name).toEqual(values(name));
    expect([...table.getChild('emitter')]).toEqual(emitters.flatMap(({ name, count }) => Array(count).fill(name)));
    expect(new Set(table.getChild('time'))).toEqual(new Set([1]));
    expect(summary).toMatchObject({ seconds: 1, steps: 60, frames: 1, rows: world.particleCount, hash: world.hash() });
  });

  test('the worked case of the motion step comes out of a CSV', async () => {
    const files = workspace();
    const settings = {
      bursts: [{ count: 1 }],
      lifetime: 9,
      direction: [1, 2, 0],
      speed: Math.sqrt(500),
      acceleration: [0, -9.81, 0],
      drag: 1.5,
    };
    await runEffect(
      { emitters: [settings] },
      { seconds: 2, attributes: ['position', 'velocityY'], out: files.path('a.csv') },
    );
    const [header, row] = files.text('a.csv').split('\n');
    expect(header).toBe('time,emitter,id,positionX,positionY,positionZ,velocityY');
    expect(row.split(',').map(Number)).toEqual(
      [2, 0, 0, 8.48885, 6.047, 0, -5.6845].map((value) => expect.closeTo(value, 3)),
    );
  });

  test('rows cross batches whole, in a file and a stream that a second reader also reads', async () => {
    const files = workspace();
    const cloud = { emitters: [{ bursts: [{ count: 50_001 }], speed: 1, spread: 180, lifetime: 9 }] };
    const expected = [2, 4, 6].flatMap((steps) => simulate(cloud, steps).values('positionX'));
    for (const name of ['a.arrow', 'a.arrows']) {
      await runEffect(cloud, { seconds: 7 / 60, every: 2, attributes: ['positionX'], out: files.path(name) });
      expect(RecordBatchReader.from(files.bytes(name)).isFile()).toBe(name === 'a.arrow');
      expect(files.arrow(name).batches.length).toBeGreaterThan(2);
      for (const table of [files.arrow(name), readWithFlechette(new Uint8Array(files.bytes(name)))])
        expect(
          Buffer.from(table.getChild('positionX').toArray().buffer).equals(
            Buffer.from(Float32Array.from(expected).buffer),
          ),
        ).toBe(true);
    }
    // The file format is the stream format between a mark and an index.
    expect(
      files
        .bytes('a.arrow')
        .subarray(8, 8 + files.bytes('a.arrows').length)
        .equals(files.bytes('a.arrows')),
    ).toBe(true);
  });

  test('text reads back as the same float32 at every magnitude, and is short where it can be', async () => {
    const files = workspace();
    const values = Float32Array.from({ length: 4000 }, (_, i) => Math.sin(i) * 10 ** ((i % 80) - 42));
    values.set([0.1, 16_777_216, 3.4028235e38, 1e-45, Number.NaN, Number.NEGATIVE_INFINITY]);
    const fill = defineModule({
      type: 'test.fill',
      attributes: ['x'],
      update: ({ particles }) => particles.custom.x.set(values),
    });
    const effect = { emitters: [{ bursts: [{ count: values.length }], modules: [{ type: 'test.fill' }] }] };
    for (const name of ['a.csv', 'a.jsonl'])
      await runEffect(effect, { seconds: 0.1, modules: [fill], attributes: ['x'], out: files.path(name) });
    const cells = files
      .text('a.csv')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')[3]);
    expect(cells.slice(0, 2)).toEqual(['0.1', '16777216']);
    expect(cells.map((cell) => Math.fround(Number(cell)))).toEqual([...values]);
    expect(files.jsonLines('a.jsonl').map((row) => row['custom.x'])).toEqual(
      cells.map((cell) => (Number.isFinite(+cell) ? +cell : null)),
    );
  });

  test("a plugin's attribute is a column, with gaps for emitters that lack it", async () => {
    const files = workspace();
    const heat = defineModule({
      type: 'test.heat',
      attributes: ['heat'],
      onEmit: ({ particles }, _, first, count) => particles.custom.heat.fill(5, first, first + count),
    });
    const bursts = [{ count: 2 }];
    await runEffect(
      { emitters: [{ bursts }, { bursts, modules: [{ type: 'test.heat' }] }] },
      { seconds: 0.1, modules: [heat], out: files.path('a.arrow') },
    );
    expect([...files.arrow('a.arrow').getChild('custom.heat')]).toEqual([null, null, 5, 5]);
  });

  test('a run that ends with nothing alive still gives its columns', async () => {
    const files = workspace();
    for (const name of ['a.arrow', 'a.csv'])
      await runEffect(shells(), { seconds: 5, attributes: ['age'], out: files.path(name) });
    expect([files.arrow('a.arrow').numRows, namesOf(files.arrow('a.arrow'))]).toEqual([
      0,
      ['time', 'emitter', 'id', 'age'],
    ]);
    expect(files.text('a.csv')).toBe('time,emitter,id,age\n');
  });

  test('no name becomes a formula or breaks a row of a CSV, and other formats keep it as it is', async () => {
    const files = workspace();
    const names = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', 'a,"b"\nc', 'x;=1', 'étoile'];
    const effect = { emitters: names.map((name) => ({ name, bursts: [{ count: 1 }] })) };
    for (const name of ['a.csv', 'a.jsonl', 'a.arrow'])
      await runEffect(effect, { seconds: 0.5, attributes: [], out: files.path(name) });
    const cells = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", '"a,""b""\nc"', '"x;=1"', 'étoile'];
    expect(files.text('a.csv')).toBe(`time,emitter,id\n${cells.map((cell) => `0.5,${cell},0\n`).join('')}`);
    expect(files.jsonLines('a.jsonl').map(({ emitter }) => emitter)).toEqual(names);
    expect([...files.arrow('a.arrow').getChild('emitter')]).toEqual(names);
  });

  test('PLY is a binary point cloud for each frame', async () => {
    const files = workspace();
    await runEffect(SPRAY, { seconds: 1, every: 30, attributes: ['age'], out: files.path('cache/drops.###.ply') });
    expect(files.list('cache')).toEqual(['drops.001.ply', 'drops.002.ply']);
    const bytes = files.bytes('cache/drops.002.ply');
    const start = bytes.indexOf('end_header\n') + 11;
    const { world, emitters, values } = simulate(SPRAY, 60);
    const properties = ['float x', 'float y', 'float z', 'double time', 'int emitter', 'uint id', 'float age'];
    expect(
      bytes
        .toString('ascii', 0, start)
        .split('\n')
        .filter((line) => !line.startsWith('comment')),
    ).toEqual([
      'ply',
      'format binary_little_endian 1.0',
      `element vertex ${world.particleCount}`,
      ...properties.map((property) => `property ${property}`),
      'end_header',
      '',
    ]);
    const read = (method, offset) =>
      Array.from({ length: (bytes.length - start) / 32 }, (_, row) => bytes[method](start + 32 * row + offset));
    expect(read('readFloatLE', 4)).toEqual(values('positionY'));
    expect(new Set(read('readDoubleLE', 12))).toEqual(new Set([1]));
    expect(read('readInt32LE', 20).indexOf(1)).toBe(emitters[0].count);
    expect(read('readUInt32LE', 24)).toEqual(values('id'));
    expect(read('readFloatLE', 28)).toEqual(values('age'));
  });
});

test('events give each landing where ballistics puts it, and its death', async () => {
  const files = workspace();
  const { events } = await runEffect(shells(), { seconds: 4, events: files.path('hits.jsonl') });
  const landing = {
    time: expect.closeTo(2 * Math.SQRT2, 3),
    emitter: 'shell',
    positionX: expect.closeTo(40, 2),
    velocityY: expect.closeTo(-10 * Math.SQRT2, 2),
  };
  const ids = [0, 1, 2, 3, 4];
  expect(events).toBe(10);
  expect(files.jsonLines('hits.jsonl')).toMatchObject([
    ...ids.map((id) => ({ ...landing, id, event: 'collision', normalY: 1, collider: -1 })),
    ...ids.map((id) => ({ ...landing, id, event: 'death', normalY: null, collider: null })),
  ]);
});

describe('checkpoints', () => {
  test('two halves give the rows, events and hash of the whole', async () => {
    const files = workspace();
    const outputs = (name) => ({
      every: 7,
      out: files.path(`${name}.jsonl`),
      events: files.path(`${name}-events.jsonl`),
    });
    const checkpoint = files.path('state');
    const whole = await runEffect(SPRAY, { seconds: 2, dt: 0.02, seed: 3, ...outputs('whole') });
    await runEffect(SPRAY, { seconds: 0.9, dt: 0.02, seed: 3, checkpoint, ...outputs('a') });
    const rest = await runEffect(SPRAY, { seconds: 2, resume: checkpoint, checkpoint, ...outputs('b') });
    expect(rest).toMatchObject({ steps: 55, hash: whole.hash });
    expect(whole.events).toBeGreaterThan(100);
    for (const end of ['.jsonl', '-events.jsonl'])
      expect(files.text(`a${end}`) + files.text(`b${end}`)).toBe(files.text(`whole${end}`));
  });

  test('an interrupted run saves its state, and ends as it would have', async () => {
    const files = workspace();
    const stop = new AbortController();
    const options = { seconds: 2, out: files.path('a.csv'), checkpoint: files.path('state') };
    const error = await rejection(
      runEffect(SPRAY, { ...options, signal: stop.signal, onProgress: (done) => done === 30 && stop.abort() }),
    );
    expect(error).toMatchObject({ code: 'interrupted', message: expect.stringContaining('at 0.5 s') });
    expect(files.list()).toEqual(['state']);
    expect(await runEffect(SPRAY, { ...options, resume: options.checkpoint })).toMatchObject({
      steps: 90,
      hash: simulate(SPRAY, 120).world.hash(),
    });
  });

  test('whatever would make it another run is refused', async () => {
    const files = workspace({ other: 'hello' });
    await runEffect(SPRAY, { seconds: 1, checkpoint: files.path('state') });
    files.write('cut', files.bytes('state').subarray(0, -1));
    files.write(
      'edited',
      Buffer.from(files.bytes('state').toString('latin1').replace('"steps":60', '"steps":61'), 'latin1'),
    );
    const resume = async (options, effect = SPRAY) =>
      (
        await rejection(
          runEffect(effect, { seconds: 2, resume: files.path('state'), out: files.path('a.csv'), ...options }),
        )
      ).message;
    expect(await resume({}, shells())).toContain('another effect');
    expect(await resume({ dt: 0.1 })).toContain('not 0.1');
    expect(await resume({ seed: 1 })).toContain('a seed of 0');
    expect(await resume({ providers: [{ collide() {} }] })).toContain('other plugins');
    expect(await resume({ seconds: 0.5 })).toContain("the checkpoint's 1 s");
    expect(await resume({ resume: files.path('cut') })).toContain('damaged');
    expect(await resume({ resume: files.path('edited') })).toContain('damaged');
    expect(await resume({ resume: files.path('other') })).toContain('not a checkpoint');
    expect(files.list()).not.toContain('a.csv');
  });
});

test.each([
  [{ seconds: -1 }, 'seconds'],
  [{ seconds: undefined }, 'seconds'],
  [{ seconds: 1e300 }, 'seconds'],
  [{ dt: 0 }, 'dt'],
  [{ every: 1.5 }, 'every'],
  [{ every: 61 }, 'every'],
  [{ format: 'xlsx' }, 'format'],
  [{ out: undefined }, 'out'],
  [{ attributes: ['positonX'] }, 'attributes'],
  [{ plugins: 'wind.js' }, 'plugins'],
  [{ secnds: 1 }, 'options.secnds'],
])('%o is refused, and nothing is written', async (options, path) => {
  const files = workspace();
  expect((await rejection(runEffect(SPRAY, { seconds: 1, out: files.path('a.csv'), ...options }))).path).toBe(path);
  expect(files.list()).toEqual([]);
});
