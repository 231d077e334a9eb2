import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tableFromIPC } from 'apache-arrow';
import manifest from 'motes/package.json' with { type: 'json' };
import { describe, expect, test, vi } from 'vitest';
import { CLI, IMPORT_MOTES, SPRAY, shells, workspace } from './support.js';

const onPosix = test.skipIf(process.platform === 'win32');
const ONE_MESSAGE = /^motes: [^\n]+\n$/;

describe('usage', () => {
  test('--version, and --help with examples for every command', async () => {
    const { motes } = workspace();
    expect(await motes('--version')).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
    expect(await motes('')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('Usage: motes <command>'),
    });
    const { stdout: general } = await motes('--help');
    for (const name of ['run', 'sweep', 'render', 'check']) {
      expect(general).toContain(`\n  ${name} `);
      expect(await motes(`${name} --help`)).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(`Examples:\n  motes ${name} `),
      });
    }
  });

  test.each([
    ['rendr fire', 'Did you mean "render"?'],
    ['run fire --secnds 1 --out a.csv', 'Did you mean "--seconds"?'],
    ['run fire --out a.csv', '--seconds S is required'],
    ['run --seconds 1 --out a.csv', 'expected an effect'],
    ['run fire --seconds --out a.csv', '--seconds: expected S'],
    ['run fire --seconds 1,5 --out a.csv', '--seconds: expected a number'],
    ['run fire --seconds -1 --out a.csv', '--seconds: expected a finite number of at least 0'],
    ['run fire --seconds 1 --out a.xlsx', '--out: expected a name that ends in .csv'],
    ['run fire --seconds 1 --out a.csv --events ./a.csv', '--events: ./a.csv is already in use'],
    ['run a.json --seconds 1 --checkpoint a.json', '--checkpoint: a.json is already in use'],
    ['import a.json --out ./a.json', '--out: ./a.json is already in use'],
    ['sweep fire --seconds 1 --out a.csv --shard 0/4', 'I from 1 to N'],
    ['sweep fire --seconds 1 --out a.csv --vary emitters[0].drag=0:0.1:2', 'A range is start:stop:step'],
  ])('"%s" ends with code 2', async (line, message) => {
    const files = workspace({ 'a.json': SPRAY });
    const { code, stdout, stderr } = await files.motes(line);
    expect([code, stdout, files.list()]).toEqual([2, '', ['a.json']]);
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/^motes: .+\nSee "motes .*--help"\.\n$/);
  });

  test.each(['run a.json --seconds 1 --out a.csv', 'check a.json'])(
    '"%s" points a Pixi config to import',
    async (line) => {
      const { code, stdout, stderr } = await workspace({ 'a.json': { frequency: 0.1, maxParticles: 9 } }).motes(line);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('"motes import" converts')]);
    },
  );

  test("a plugin's timer does not keep a finished command alive", async () => {
    const files = workspace({ 'a.mjs': 'setInterval(() => {}, 1000); export default { collide() {} };' });
    const { code } = await files.motes('run fire --seconds 0.1 --plugin a.mjs --out a.csv');
    expect([code, files.list()]).toEqual([0, ['a.csv', 'a.mjs']]);
  });

  test('names that look like numbers, negative values and fractions are taken as typed', async () => {
    const files = workspace({ '007': SPRAY });
    const { stdout } = await files.motes('run 007 --seconds 1 --dt 1/24 --seed -3 --out 1e3 --format jsonl --json');
    expect(JSON.parse(stdout)).toMatchObject({ steps: 24, rows: files.jsonLines('1e3').length });
  });
});

describe('pipes', () => {
  test('an effect comes from standard input, data goes to standard output, and the summary keeps out of it', async () => {
    const input = Buffer.from(`\uFEFF${JSON.stringify(shells())}`, 'utf16le');
    const { bytes, stderr } = await workspace().motes('run - --seconds 1 --out - --format arrows --json', input);
    expect([tableFromIPC(bytes).numRows, JSON.parse(stderr).rows]).toEqual([5, 5]);
  });

  test.each(['run a.json --seconds 1e6 --every 1', 'sweep a.json --seconds 1 --seeds 1e5 -j 1'])(
    '%s ends quietly when its reader leaves',
    async (line) => {
      const running = workspace({ 'a.json': SPRAY }).motes(`${line} --out -`);
      await once(running.child.stdout, 'data');
      running.child.stdout.destroy();
      expect(await running).toMatchObject({ code: 0, stderr: '' });
    },
  );

  onPosix('/dev/stdout is standard output, also where that is appended to a file', async () => {
    const files = workspace({ 'a.json': shells({ bursts: [{ count: 1 }] }), log: 'old\n' });
    await files.shell('motes run a.json --seconds 1 --attributes id --out /dev/stdout >> log');
    expect(files.text('log')).toBe('old\ntime,emitter,id\n1,shell,0\n');
  });

  test('a reader that waits holds the simulation back', async () => {
    const start = (seconds) => {
      const files = workspace({
        'a.json': { emitters: [{ bursts: [{ count: 2000 }], lifetime: 'forever', modules: [{ type: 'test.count' }] }] },
        'count.mjs':
          "import { appendFileSync } from 'node:fs'; export default { type: 'test.count', update: () => appendFileSync('steps', '.') };",
      });
      const running = files.motes(`run a.json --seconds ${seconds} --every 1 --plugin count.mjs --out -`);
      return { running, steps: () => (existsSync(files.path('steps')) ? files.text('steps').length : 0) };
    };
    const held = start(1e6);
    held.running.child.stdout.pause();
    await vi.waitUntil(held.steps, { timeout: 60_000 });
    // A twin that is read starts later, and shows how far the first could have gone, however busy the machine is.
    const free = start(1);
    await free.running;
    expect(free.steps()).toBe(60);
    // A step is 100 KB, and a pipe holds a few hundred at most.
    expect(held.steps()).toBeLessThan(10);
  });

  test.skipIf(process.platform !== 'linux' || spawnSync('script', ['--version']).error)(
    'a terminal gets progress, but no binary data',
    async () => {
      const { shell } = workspace({ 'a.json': SPRAY });
      const inTerminal = (line) => shell(`script -qec '"${process.execPath}" "${CLI}" ${line}' /dev/null`);
      expect((await inTerminal('run a.json --seconds 1 --out a.csv')).stdout).toMatch(/░.*%.*a\.csv: \d+ rows/s);
      expect(await inTerminal('render a.json --out -')).toMatchObject({
        code: 2,
        stdout: expect.stringContaining('png is binary'),
      });
    },
  );
});

describe('failures', () => {
  const THROWS = `${IMPORT_MOTES} export default { collide({ count }) { if (count > 100) throw new Error('out of walls'); } };`;

  test('a faulty effect is one line with its place', async () => {
    const files = workspace({ 'a.json': '{ "emitters": [{ "rte": 1 }] }', 'a.png': 'old' });
    const stderr = 'motes: a.json:1:18: emitters[0].rte: unknown key. Did you mean "rate"?\n';
    expect(await files.motes('render a.json --out a.png')).toMatchObject({ code: 1, stderr });
    expect(files.text('a.png')).toBe('old');
  });

  test('a plugin that throws midway leaves every output as it was', async () => {
    const effect = { emitters: [{ rate: 300, modules: [{ type: 'collision', providers: true }] }] };
    const files = workspace({ 'a.json': effect, 'walls.mjs': THROWS, 'a-0001.ply': 'old', 'b.csv': 'old' });
    const { code, stderr } = await files.motes(
      'run a.json --seconds 1 --every 1 --out a.ply --events b.csv --plugin walls.mjs',
    );
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^motes: .*out of walls.*\n$/)]);
    expect([files.text('a-0001.ply'), files.text('b.csv'), files.list().length]).toEqual(['old', 'old', 4]);
  });

  onPosix.each([
    'run a.json --seconds 1 --out old.csv',
    'run a.json --seconds 1 --out old.arrow',
    'render a.json --size 200 --out old.png',
  ])('with no room, %s keeps the old file', async (line) => {
    const name = line.split(' ').at(-1);
    const files = workspace({ 'a.json': SPRAY, [name]: 'old' });
    const { code, stderr } = await files.shell(`ulimit -f 2; motes ${line}`);
    expect([code, stderr]).toEqual([1, `motes: cannot write ${name}: file too large.\n`]);
    expect([files.text(name), files.list()]).toEqual(['old', ['a.json', name]]);
  });

  test.runIf(existsSync('/dev/full'))('a full disk behind standard output is a failure', async () => {
    const { shell } = workspace({ 'a.json': SPRAY });
    const stderr = 'motes: cannot write standard output: no space left on device.\n';
    expect(await shell('motes run a.json --seconds 1 --out - > /dev/full')).toMatchObject({ code: 1, stderr });
    expect((await shell('ulimit -f 2; motes render a.json --size 200 --out - > cut.png')).code).toBe(1);
  });

  onPosix.each([
    'run a.json --seconds 1e7 --every 1000 --out old.csv',
    'sweep a.json --seconds 1e7 -j 1 --out old.csv',
    'render a.json --seconds 1e7 --out old.png',
  ])('Ctrl-C stops %s with one line, and keeps the old file', async (line) => {
    const name = line.split(' ').at(-1);
    const files = workspace({ 'a.json': SPRAY, [name]: 'old' });
    const running = files.motes(line);
    await vi.waitUntil(() => files.list().length > 2, { timeout: 60_000 });
    running.child.kill('SIGINT');
    expect(await running).toMatchObject({ code: 130, stderr: expect.stringMatching(ONE_MESSAGE) });
    expect([files.text(name), files.list()]).toEqual(['old', ['a.json', name]]);
  });

  onPosix('a sweep that is killed outright resumes', async () => {
    const stall =
      "import { existsSync } from 'node:fs'; export default { type: 'test.stall', fields: {}, update({ settings }) { while (settings.drag === 3 && existsSync('stall')); } };";
    const files = workspace({ 'a.json': shells({ modules: [{ type: 'test.stall' }] }), 'stall.mjs': stall, stall: '' });
    const line = 'sweep a.json --vary emitters[0].drag=1:4 --seconds 1 --plugin stall.mjs -j 1 --out a.jsonl --json';
    const running = files.motes(line);
    const kept = () =>
      files.list().some((name) => name.endsWith('.partial') && files.text(name).split('\n').length === 3);
    await vi.waitUntil(kept, { timeout: 60_000 });
    running.child.kill('SIGKILL');
    await running;
    rmSync(files.path('stall'));
    expect(JSON.parse((await files.motes(line)).stdout)).toEqual({ runs: 4, resumed: 2 });
    expect(files.jsonLines('a.jsonl').map((row) => row['emitters[0].drag'])).toEqual([1, 2, 3, 4]);
  });
});

onPosix('replacing a file keeps its mode, and a link stays a link', async () => {
  const files = workspace({ 'a.json': SPRAY, 'real.csv': 'old' });
  chmodSync(files.path('real.csv'), 0o640);
  symlinkSync('real.csv', files.path('link.csv'));
  expect(await files.motes('run a.json --seconds 1 --out link.csv --quiet')).toMatchObject({
    code: 0,
    stdout: '',
    stderr: '',
  });
  expect(files.text('real.csv')).toMatch(/^time,emitter,id,/);
  expect([lstatSync(files.path('link.csv')).isSymbolicLink(), statSync(files.path('real.csv')).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
});
