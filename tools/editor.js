// Builds dist/editor/, a static page with its libraries inside. It shares nothing with the library's own bundles.
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { ENTRIES } from './entries.js';

const SOURCE = 'bindings/editor';
export const EDITOR = 'dist/editor';

/**
 * What a plugin may import. These share the editor's copy of Motes.
 * @type {Record<string, keyof typeof ENTRIES>}
 */
const IMPORTABLE = { motes: 'index', 'motes/colliders': 'colliders', 'motes/presets': 'presets' };

/** Returns the files used. */
export async function buildEditor() {
  const importable = Object.entries(IMPORTABLE);
  const { metafile } = await build({
    entryPoints: {
      editor: `${SOURCE}/main.tsx`,
      style: `${SOURCE}/styles/index.css`,
      ...Object.fromEntries(importable.map(([, entry]) => [`motes-${entry}`, ENTRIES[entry]])),
    },
    outdir: EDITOR,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    mainFields: ['browser', 'module', 'main'],
    loader: { '.woff2': 'file' },
    legalComments: 'none',
    banner: { js: '/* Licences: THIRD-PARTY-NOTICES.txt */' },
    metafile: true,
    logLevel: 'warning',
  });
  copyFileSync(`${SOURCE}/icon.svg`, `${EDITOR}/icon.svg`);
  writePage(Object.fromEntries(importable.map(([name, entry]) => [name, `./motes-${entry}.js`])));
  return Object.keys(metafile.inputs);
}

/** @param {Record<string, string>} imports */
function writePage(imports) {
  const map = JSON.stringify({ imports });
  const policy = [
    "default-src 'self' data: blob:",
    `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash('sha256').update(map).digest('base64')}'`,
    "style-src 'self' 'unsafe-inline'",
    // An effect's textures may be anywhere.
    'img-src * data: blob:',
    "object-src 'none'",
    "base-uri 'none'",
  ].join('; ');
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    <script type="importmap">${map}</script>`;
  writeFileSync(`${EDITOR}/index.html`, readFileSync(`${SOURCE}/index.html`, 'utf8').replace(/<!--.*-->/, head));
}
