// Compiles assembly/ to WebAssembly, and to the TypeScript that carries the binary and its layout.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path/posix';
import { promisify } from 'node:util';
import { filesUnder } from './files.js';

export const GENERATED = 'bindings/core/memory/generated';

const TOOLS = [
  'asconfig.json',
  'package-lock.json',
  'tools/index.js',
  'tools/kernels.js',
  'tools/inline-transform.js',
  'tools/layout-transform.js',
  'tools/loop-transform.js',
];

const LEVEL = 'assembly/level';

/** What the bundles inline: the step's kernels, and the colliders', which are a binary apart. */
export async function buildKernels() {
  const own = filesUnder('assembly').filter((file) => !file.startsWith(`${LEVEL}/`));
  await unlessFresh('stamp', own, () => compileSet('assembly/index.ts', 'motes', ''));
  await unlessFresh('level-stamp', ['assembly/abi/batch.ts', ...filesUnder(LEVEL)], () =>
    compileSet(`${LEVEL}/index.ts`, 'level', 'level-'),
  );
}

/** What plain `npx asc` builds: both in one, for hosts that compile nothing but the `wasm` option. Returns its path. */
export async function buildWholeBinary() {
  await unlessFresh('whole-stamp', filesUnder('assembly'), () => runCompiler([]));
  return `${GENERATED}/whole.wasm`;
}

/**
 * Does nothing when the inputs are as they were last time: the compiler takes most of a build.
 * @param {string} stampName @param {string[]} inputs @param {() => Promise<unknown>} make
 */
export async function unlessFresh(stampName, inputs, make) {
  const fingerprint = createHash('sha256');
  for (const file of [...TOOLS.filter(existsSync), ...inputs]) fingerprint.update(file).update(readFileSync(file));
  const stamp = fingerprint.digest('hex');
  const stampFile = `${GENERATED}/${stampName}`;
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  mkdirSync(GENERATED, { recursive: true });
  rmSync(stampFile, { force: true });
  await make();
  writeFileSync(stampFile, stamp);
}

/**
 * The options of asconfig.json, for one of its entries alone. Returns the file's path.
 * @param {string} entry @param {string} binaryName
 */
function writeConfig(entry, binaryName) {
  const { options, targets } = JSON.parse(readFileSync('asconfig.json', 'utf8'));
  const config = {
    entries: [relative(GENERATED, entry)],
    options: { ...options, transform: [relative(GENERATED, 'tools')] },
    targets: {
      release: { outFile: `${binaryName}.wasm` },
      shared: { ...targets.shared, outFile: `${binaryName}-shared.wasm` },
    },
  };
  const file = `${GENERATED}/${binaryName}.asconfig.json`;
  writeFileSync(file, JSON.stringify(config));
  return file;
}

/** @param {string} entry @param {string} binaryName @param {string} prefix */
async function compileSet(entry, binaryName, prefix) {
  const config = writeConfig(entry, binaryName);
  // The shared binary starts first, in a process of its own, since the compiler holds its thread until it is done.
  const [shared, plain] = await Promise.allSettled([
    runCompiler(['--config', config, '--target', 'shared']),
    compilePlain(config),
  ]);
  if (plain.status === 'rejected') throw plain.reason;
  if (shared.status === 'rejected') throw shared.reason;
  embed(binaryName, `${prefix}binary`);
  embed(`${binaryName}-shared`, `${prefix}shared-binary`);
  writeFileSync(`${GENERATED}/${prefix}layout.ts`, plain.value);
}

/** It also returns the layout, which only reads the program. @param {string} config */
async function compilePlain(config) {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: Layout } = await import('./layout-transform.js');
  const layout = new Layout();
  const { error, stderr } = await asc.main(['--config', config], { transforms: [/** @type {never} */ (layout)] });
  if (error) throw new Error(`The kernels did not compile.\n${stderr}`, { cause: error });
  return layout.text;
}

/** @param {string[]} flags */
function runCompiler(flags) {
  return promisify(execFile)(process.execPath, ['node_modules/assemblyscript/bin/asc.js', ...flags]);
}

/** @param {string} binaryName @param {string} moduleName */
function embed(binaryName, moduleName) {
  const encoded = encode(readFileSync(`${GENERATED}/${binaryName}.wasm`));
  writeFileSync(
    `${GENERATED}/${moduleName}.ts`,
    `export const encoded: readonly [string, string] = ${JSON.stringify(encoded)};\n`,
  );
}

/**
 * Base64 smears each byte over two characters, which makes the binary gzip half as large again. This
 * keeps bytes whole: the 88 commonest are one character, and the rest have one of two prefixes.
 * Returns the bytes in order of frequency, as base64, and the text. `compile` in kernels.ts reverses it.
 * @param {Uint8Array} bytes
 */
function encode(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const ranking = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const digits = Array.from({ length: 88 }, (_, digit) => String.fromCharCode(39 + digit));
  const codes = ['', '#', '%'].flatMap((prefix) => digits.map((digit) => prefix + digit));
  return [Buffer.from(ranking).toString('base64'), Array.from(bytes, (byte) => codes[ranking.indexOf(byte)]).join('')];
}
