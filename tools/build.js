// Builds dist/: the kernels, the bundles and the JSON Schema. `--no-types` leaves out what is slow and only a release
// needs: the declarations, and the colliders' kernels in motes.wasm.
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.js';
import { buildEditor, EDITOR } from './editor.js';
import { ENTRIES } from './entries.js';
import { filesUnder } from './files.js';
import { buildKernels, buildWholeBinary, GENERATED, unlessFresh } from './kernels.js';
import { LIBRARY_ENTRIES, requireBuiltins } from './node-libraries.js';
import { writeNotices } from './notices.js';
import { tooltipsApart } from './tooltips.js';

const WORKER = 'dist/threads-worker.js';
const isQuick = process.argv.includes('--no-types');
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

await buildKernels();
const sources = ['bindings', 'assembly', 'tools'].flatMap(filesUnder).filter((file) => !file.startsWith(GENERATED));
// Lint, type-check and test each ask for a build. A whole one that is still current serves them all.
if (!existsSync('dist/types')) rmSync(`${GENERATED}/dist-stamp`, { force: true });
await unlessFresh('dist-stamp', ['package.json', 'tsconfig.json', ...sources], writeDist);

async function writeDist() {
  // It compiles in a process of its own, meanwhile.
  const binary = isQuick ? `${GENERATED}/motes.wasm` : buildWholeBinary();
  rmSync('dist', { recursive: true, force: true });
  await bundleWorker();
  // Sharing a chunk with code that lists every preset would keep them all in a user's bundle.
  const { presets, ...others } = ENTRIES;
  // No bundler can shake these out, but it can skip their chunks. Only `fromUnity` needs them.
  const apart = { 'chunks/yaml': 'js-yaml', 'chunks/models': 'bindings/import/unity/models.ts' };
  const inputs = await bundle({ ...others, ...apart, ...LIBRARY_ENTRIES }, [await tooltipsApart()]);
  await bundle({ presets });
  await writeSchema();
  writeNotices(inputs, 'dist');
  writeNotices(await buildEditor(), EDITOR);
  if (!isQuick) writeDeclarations(manifest.exports);
  copyFileSync(await binary, 'dist/motes.wasm');
}

/**
 * Every library but the engines is bundled in, so that the package depends on nothing. Returns the files used.
 * @param {Record<string, string>} entryPoints
 * @param {import('esbuild').Plugin[]} plugins
 */
async function bundle(entryPoints, plugins = []) {
  const { metafile } = await build({
    entryPoints,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'neutral',
    target: 'es2022',
    mainFields: ['module', 'main'],
    external: ['node:*', ...Object.keys(manifest.peerDependencies)],
    plugins: [requireBuiltins, ...plugins],
    minifySyntax: true,
    sourcemap: true,
    metafile: true,
    logLevel: 'warning',
  });
  for (const file of Object.keys(metafile.outputs)) if (file.endsWith('.js')) dropBareImports(file);
  const parts = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.entries(inputs));
  return parts.flatMap(([file, { bytesInOutput }]) => (bytesInOutput > 0 ? [file] : []));
}

/**
 * Chunks have no side effects, so importing one for none of its names only costs a request, and a bundler's warning.
 * @param {string} file
 */
function dropBareImports(file) {
  // Their lines stay, empty, so that the source map still fits.
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^import "\.[./]*(chunks\/)?chunk-\w+\.js";$/gm, ''));
}

/** The worker ships both as a file and as text, so it must stand alone. */
async function bundleWorker() {
  await build({
    entryPoints: ['bindings/core/threads/worker.ts'],
    outfile: WORKER,
    bundle: true,
    minify: true,
    sourcemap: true,
  });
  // As text, it has no address from which to find its map.
  const text = readFileSync(WORKER, 'utf8').replace(/^\/\/# sourceMappingURL=.*\n/m, '');
  writeFileSync(`${GENERATED}/worker-source.ts`, `export const workerSource: string = ${JSON.stringify(text)};\n`);
}

async function writeSchema() {
  const { outputFiles } = await build({
    entryPoints: ['bindings/core/definition/schema.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const { effectSchema } = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
  );
  writeFileSync('dist/schema.json', `${JSON.stringify(effectSchema(), null, 1)}\n`);
}
