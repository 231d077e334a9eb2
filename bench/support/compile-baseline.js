import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** File by file: bundling would turn each `const` into a `var`, which V8 cannot fold, and so slow the baseline. */
export async function importBaseline() {
  const outdir = mkdtempSync(join(tmpdir(), 'motes-baseline-'));
  const sources = readdirSync(join(ROOT, 'bench/baseline')).map((file) => `bench/baseline/${file}`);
  try {
    await build({
      absWorkingDir: ROOT,
      entryPoints: [...sources, 'bench/scenes.js', 'bindings/core/math/hash.ts'],
      outdir,
      outbase: '.',
    });
    writeFileSync(join(outdir, 'package.json'), '{ "type": "module" }');
    return await import(pathToFileURL(join(outdir, 'bench/baseline/index.js')).href);
  } finally {
    rmSync(outdir, { recursive: true });
  }
}
