import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tableFromIPC } from 'apache-arrow';
import { MotesError } from 'motes';
import { expect, onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** For plugin files, which lie outside the package and cannot import it by name. */
export const IMPORT_MOTES = `import { defineModule, field } from '${new URL('../../dist/index.js', import.meta.url)}';`;

/** A folder for one test, holding these files. Objects are written as JSON. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'motes-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, data) =>
    writeFileSync(path(name), typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data));
  for (const [name, data] of Object.entries(files)) write(name, data);
  return {
    path,
    write,
    bytes: (name) => readFileSync(path(name)),
    text: (name) => readFileSync(path(name), 'utf8'),
    list: (name = '.') => readdirSync(path(name)).sort(),
    arrow: (name) => tableFromIPC(readFileSync(path(name))),
    jsonLines: (name) =>
      readFileSync(path(name), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    /** Runs the command with arguments that are separated by spaces. */
    motes: (line, input) => start(process.execPath, [CLI, ...line.split(' ').filter(Boolean)], folder, input),
    /** Runs a POSIX shell script, in which `motes` is the command. */
    shell: (script) => start('sh', ['-c', `motes() { "$0" "${CLI}" "$@"; }; ${script}`, process.execPath], folder),
  };
}

/** A promise of how the process ended, which also has the `child`. */
function start(program, args, cwd, input) {
  const child = spawn(program, args, { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  child.stdin.on('error', () => {}).end(input);
  const [out, err] = [[], []];
  child.stdout.on('data', (chunk) => out.push(chunk));
  child.stderr.on('data', (chunk) => err.push(chunk));
  const ended = new Promise((resolve) => {
    child.on('close', (code) => {
      const bytes = Buffer.concat(out);
      resolve({ code, bytes, stdout: bytes.toString(), stderr: Buffer.concat(err).toString() });
    });
  });
  return Object.assign(ended, { child });
}

/** The `MotesError` that a promise rejects with. */
export async function rejection(promise) {
  const error = await promise.then(
    () => expect.fail('expected a MotesError, but it succeeded'),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(MotesError);
  return error;
}

/** Shells at 45°, with no spread or drag unless it is given, that die where they land. */
export function shells(settings = {}) {
  const modules = [{ type: 'collision', ground: 0, radiusScale: 0, kill: true }];
  const flight = { lifetime: 'forever', direction: [1, 1, 0], speed: 20, acceleration: [0, -10, 0] };
  return { emitters: [{ name: 'shell', bursts: [{ count: 5 }], ...flight, modules, ...settings }] };
}

/** Two emitters with births, bounces and deaths. */
export const SPRAY = {
  emitters: [
    {
      name: 'drops',
      rate: 300,
      lifetime: { min: 0.3, max: 0.9 },
      speed: 3,
      spread: 40,
      size: 0.01,
      acceleration: [0, -20, 0],
      modules: [{ type: 'collision', ground: 0 }],
    },
    { name: 'mist', rate: 50, speed: { min: 1, max: 2 }, spread: 180, color: { min: '#f00', max: '#00f' } },
  ],
};
