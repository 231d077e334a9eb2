import { ParticleWorld } from 'motes';
import { sweepEffect } from 'motes/node';
import { expect, test } from 'vitest';
import { column, run } from '../support.js';
import { IMPORT_MOTES, rejection, SPRAY, shells, workspace } from './support.js';

const SPEED = 'emitters[0].speed';
const STUDY = { seconds: 1, seeds: 3, vary: { [SPEED]: [1, 2, 4], 'emitters[0].modules[0].bounce': [0.2, 0.8] } };

async function rowsOf(effect, options) {
  const rows = [];
  await sweepEffect(effect, { jobs: 1, onRow: (row) => rows.push(row), ...options });
  return rows;
}

test('landings are where ballistics puts them, and only the first of each particle counts', async () => {
  const bouncing = shells({ modules: [{ type: 'collision', ground: 0, radiusScale: 0, bounce: 0.8 }] });
  const rows = await rowsOf(bouncing, { seconds: 6, vary: { [SPEED]: [10, 20, 100] } });
  for (const [index, speed] of [10, 20].entries()) {
    const range = expect.closeTo(speed ** 2 / 10, 2);
    expect(rows[index]).toMatchObject({
      run: index,
      [SPEED]: speed,
      count: 5,
      deaths: 0,
      landed: 5,
      landingXMean: range,
      landingDistanceMax: range,
      landingXStd: 0,
    });
    expect(rows[index].landingTimeMean).toBeCloseTo((speed * Math.SQRT2) / 10, 3);
    expect(rows[index].collisions).toBeGreaterThanOrEqual(10);
  }
  expect(rows[2]).toMatchObject({ landed: 0, landingXMean: null, centroidX: expect.closeTo(600 / Math.SQRT2, 1) });
});

test('a row agrees with the same run made through the core', async () => {
  const [, row] = await rowsOf(SPRAY, {
    seconds: 1,
    seed: 10,
    seeds: 2,
    emitter: 'drops',
    vary: { 'emitters[0].drag': [2] },
  });
  const world = new ParticleWorld();
  const [drops] = world.add(
    { emitters: [{ ...SPRAY.emitters[0], drag: 2 }, SPRAY.emitters[1]] },
    { seed: 11 },
  ).emitters;
  const firstHits = new Map();
  drops.on('collision', ({ count, id, positionZ }) => {
    for (let i = 0; i < count; i++) if (!firstHits.has(id[i])) firstHits.set(id[i], positionZ[i]);
  });
  run(world, 60);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const landings = [...firstHits.values()];
  const { min, max } = drops.bounds();
  expect(row).toMatchObject({
    seed: 11,
    count: drops.count,
    deaths: 300 - drops.count,
    landed: landings.length,
    minX: min[0],
    maxY: max[1],
    hash: world.hash(),
  });
  expect(row.centroidY).toBeCloseTo(mean(column(drops, 'positionY')), 10);
  expect(row.landingZStd).toBeCloseTo(Math.sqrt(mean(landings.map((z) => (z - mean(landings)) ** 2))), 10);
});

test('rows and their order do not depend on jobs, and shards together give the same', async () => {
  const files = workspace();
  const rows = await rowsOf(SPRAY, { ...STUDY, out: files.path('one.arrow') });
  await sweepEffect(SPRAY, { ...STUDY, jobs: 3, out: files.path('three.arrow') });
  expect(files.bytes('three.arrow').equals(files.bytes('one.arrow'))).toBe(true);
  expect(
    files
      .arrow('one.arrow')
      .toArray()
      .map((row) => row.toJSON()),
  ).toEqual(rows);
  expect(rows.map((row) => [row[SPEED], row['emitters[0].modules[0].bounce'], row.seed])).toEqual(
    [1, 2, 4].flatMap((speed) => [0.2, 0.8].flatMap((bounce) => [0, 1, 2].map((seed) => [speed, bounce, seed]))),
  );
  expect(new Set(rows.map(({ hash }) => hash)).size).toBe(18);

  const shards = await Promise.all(
    [1, 2, 3, 4].map((index) => rowsOf(SPRAY, { ...STUDY, shard: { index, count: 4 } })),
  );
  expect(shards.flat().sort((a, b) => a.run - b.run)).toEqual(rows);
  expect(await rowsOf(SPRAY, { ...STUDY, shard: { index: 19, count: 20 } })).toEqual([]);
});

test('an interrupted sweep resumes, even from a torn journal, and another sweep does not take it up', async () => {
  const files = workspace({ 'a.csv': 'old' });
  const options = { ...STUDY, jobs: 1, out: files.path('a.csv') };
  const stop = new AbortController();
  const error = await rejection(
    sweepEffect(SPRAY, { ...options, signal: stop.signal, onProgress: (done) => done === 7 && stop.abort() }),
  );
  const [, journal] = files.list();
  expect(error).toMatchObject({ code: 'interrupted', message: expect.stringContaining(journal) });
  expect(files.text('a.csv')).toBe('old');
  files.write(journal, files.text(journal).slice(0, -1));

  expect(await sweepEffect(SPRAY, { ...options, seconds: 0.5 })).toEqual({ runs: 18, resumed: 0 });
  expect(await sweepEffect(SPRAY, options)).toEqual({ runs: 18, resumed: 6 });
  await sweepEffect(SPRAY, { ...options, out: files.path('b.csv') });
  expect(files.text('a.csv')).toBe(files.text('b.csv'));
  expect(files.list()).toEqual(['a.csv', 'b.csv']);
});

test('the command reads lists, ranges, JSON and words', async () => {
  const files = workspace({ 'shell.json': shells() });
  const vary = [
    'drag=-0.3:0.3:0.1,1/2',
    'direction=[1,1,0],outward',
    'lifetime={"min":1,"max":2}',
    'acceleration[1]=2:1',
    'render.blend=screen',
  ];
  const { code, stdout } = await files.motes(
    `sweep shell.json ${vary.map((each) => `--vary emitters[0].${each}`).join(' ')} --seconds 0.1 -j 1 -o - --format jsonl`,
  );
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const seen = (key) => [...new Set(rows.map((row) => row[`emitters[0].${key}`]))];
  expect([code, rows.length]).toEqual([0, 32]);
  expect(seen('drag')).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.5]);
  expect(seen('direction')).toEqual(['[1,1,0]', 'outward']);
  expect(seen('lifetime')).toEqual(['{"min":1,"max":2}']);
  expect(seen('acceleration[1]')).toEqual([2, 1]);
});

test.each([
  [{ 'emitters[0].darg': [1] }, 'Did you mean "drag"?'],
  [{ 'emitters[0].spread': [10, 200] }, 'with emitters[0].spread=200'],
  [{ 'emitters[1].drag': [1] }, 'there is no emitters[1]'],
  [{ 'emitters[0].speed.min': [1] }, 'has no "min"'],
  [{ 'emitters[0].position[1]': [1] }, 'is not a list'],
  [{ 'emitters[0].direction[0]': [1], 'emitters[0].direction': [[1, 1]] }, 'would overwrite'],
  [{ 'emitters[0].__proto__.drag': [1] }, '__proto__'],
  [{ 'emitters[0].modules.collision.bounce': [1] }, 'as in emitters[0].modules[0]'],
  [{ 'emitters[0].direction.y': [1] }, 'as in emitters[0].direction[1]'],
  [{ 'colliders[0].position[0]': [1] }, 'a scene cannot be varied'],
  [{ drag: [1] }, 'as in emitters[0].drag'],
  [{ [SPEED]: [] }, 'a list of values'],
])('%o is refused before any run', async (vary, message) => {
  const files = workspace();
  const error = await rejection(sweepEffect(shells(), { seconds: 1, vary, out: files.path('a.csv') }));
  expect(error).toMatchObject({ path: 'vary', message: expect.stringContaining(message) });
  expect(files.list()).toEqual([]);
});

test('threads load plugins, and a failure names its run', async () => {
  const files = workspace({
    'plugin.mjs': `${IMPORT_MOTES}
      export default defineModule({ type: 'test.lift', fields: { height: field.number(0) }, update({ particles }, { height }) {
        if (height === -1) throw new Error('too low');
        if (height === -2) process.exit(3);
        if (height === -3) process.nextTick(() => { throw new Error('later'); });
        particles.positionY.fill(height);
      } });`,
  });
  const sweep = (heights) =>
    rowsOf(
      { emitters: [{ rate: 100, capacity: 5, modules: [{ type: 'test.lift' }] }] },
      {
        seconds: 0.5,
        plugins: [files.path('plugin.mjs')],
        vary: { 'emitters[0].modules[0].height': heights },
        onWarning: ({ code }) => warnings.push(code),
      },
    );
  const warnings = [];
  expect(await sweep([3, 4])).toMatchObject([{ centroidY: 3, dropped: 45 }, { centroidY: 4 }]);
  expect(warnings).toEqual(['births-dropped']);
  expect((await rejection(sweep([1, -1]))).message).toMatch(/^run 1 \(.*height=-1, seed 0\) failed: .*too low/);
  expect((await rejection(sweep([1, -2]))).message).toMatch(/^run 1 .* failed: .*process\.exit/);
  expect((await rejection(sweep([-3, 1, 2, 3]))).message).toMatch(/its thread stopped: later/);
});
