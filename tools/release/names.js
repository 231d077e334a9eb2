import { existsSync } from 'node:fs';
import { build as bundle } from 'esbuild';

/**
 * The names that each entry point exports at run time, under each of its conditions. A plain file has none.
 * They are read, not imported, since some engines load only in a browser.
 * @param {import('./build.js').Build} build
 */
export async function exportsOf(build) {
  /** @type {Record<string, string[]>} */
  const found = {};
  for (const [entry, target] of Object.entries(build.manifest.exports)) {
    if (typeof target === 'string') {
      if (existsSync(build.path(target))) found[entry] = [];
      continue;
    }
    for (const condition of ['node', 'browser'])
      found[`${entry} in ${condition}`] = await namesIn(build.path(target[condition] ?? target.default));
  }
  return found;
}

/** @param {string} file */
async function namesIn(file) {
  const { metafile } = await bundle({ entryPoints: [file], format: 'esm', write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}
