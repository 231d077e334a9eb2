// The gallery as static files, and which of its pages plays each preset.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import * as presets from 'motes/presets';
import { nameOf, PAGES } from '../../examples/gallery/pages.js';
import { BUNDLING, FOLDER, pageHtml } from '../gallery.js';
import { writeNotices } from '../notices.js';

// Loaded by its path, since the examples are plain JavaScript that the type check would follow an import into.
const { SHOTS } = await import(pathToFileURL('examples/gallery/shots.js').href);

/**
 * The presets that need a scene of their own.
 * @type {Record<string, string>}
 */
const OWN_SCENES = {
  galaxy: 'three-galaxy',
  muzzleFlash: 'three-shooter',
  tracers: 'three-shooter',
  confetti: 'pixi-rewards',
  coins: 'pixi-rewards',
};

/** @param {string} folder */
export async function writeGallery(folder) {
  const { metafile } = await build({
    ...BUNDLING,
    entryPoints: {
      gallery: `${FOLDER}gallery/gallery.css`,
      ...Object.fromEntries(PAGES.map((page) => [nameOf(page), FOLDER + page.file])),
    },
    outdir: folder,
    chunkNames: 'chunks/[hash]',
    splitting: true,
    minify: true,
    metafile: true,
  });
  for (const page of PAGES) writeFileSync(`${folder}/${nameOf(page)}.html`, pageHtml(page));
  writeNotices(Object.keys(metafile.inputs), folder);
}

/** Each preset's name, and the page of the gallery that plays it. */
export function presetScenes() {
  return [...new Set([...Object.keys(SHOTS), ...Object.keys(presets)])].map((name) => {
    const scene = name in SHOTS ? 'three-presets' : OWN_SCENES[name];
    if (!scene) throw new Error(`The site cannot play the preset "${name}". Add it to examples/gallery/shots.js.`);
    return { name, scene };
  });
}
