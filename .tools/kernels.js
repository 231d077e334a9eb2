// Compiles assembly/ to WebAssembly, and to the TypeScript that carries the binary and its layout.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { filesUnder } from './files.js';

export const GENERATED = 'bindings/wasm/generated';

const INPUTS = [
  'asconfig.json',
  'package-lock.json',
  '.tools/kernels.js',
  '.tools/inline-transform.js',
  '.tools/layout-transform.js',
  '.tools/loop-transform.js',
];

/** Does nothing when the inputs are as they were last time: the compiler takes most of a build. */
export async function buildKernels() {
  const fingerprint = createHash('sha256');
  for (const file of [...INPUTS.filter(existsSync), ...filesUnder('assembly')])
    fingerprint.update(file).update(readFileSync(file));
  const stamp = fingerprint.digest('hex');
  const stampFile = `${GENERATED}/stamp`;
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  mkdirSync(GENERATED, { recursive: true });
  const { default: Layout } = await import('./layout-transform.js');
  const layout = new Layout();
  await compile('release', 'motes', 'binary', [layout]);
  await compile('shared', 'motes-shared', 'shared-binary', []);
  writeFileSync(`${GENERATED}/layout.ts`, layout.text);
  writeFileSync(stampFile, stamp);
}

async function compile(target, binaryName, moduleName, transforms) {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: InlineTagged } = await import('./inline-transform.js');
  const { default: InvertLoops } = await import('./loop-transform.js');
  const { error, stderr } = await asc.main(['--target', target], {
    transforms: [InlineTagged, InvertLoops, ...transforms],
  });
  if (error) throw new Error(`The kernels did not compile.\n${stderr}`, { cause: error });
  const base64 = readFileSync(`${GENERATED}/${binaryName}.wasm`).toString('base64');
  writeFileSync(`${GENERATED}/${moduleName}.ts`, `export const base64: string = '${base64}';\n`);
}
