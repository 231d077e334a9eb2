// Makes pages of examples/, for `npm run demo` and for the site. Every address in them is relative.
import { fileURLToPath } from 'node:url';
import { nameOf } from '../examples/gallery/pages.js';

/** @typedef {(typeof import('../examples/gallery/pages.js').PAGES)[number]} Page */

export const FOLDER = fileURLToPath(new URL('../examples/', import.meta.url));

/** @satisfies {import('esbuild').BuildOptions} */
export const BUNDLING = {
  // The repository's tsconfig.json is for bindings/, whose JSX is not React's.
  tsconfigRaw: {},
  bundle: true,
  format: 'esm',
  target: 'es2022',
  jsx: 'automatic',
  // Older releases of Babylon.js need imports that this one does not.
  logOverride: { 'ignored-bare-import': 'silent' },
};

/** @param {string} title @param {string} body */
export function html(title, body) {
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Motes</title><link rel="icon" href="data:,"><link rel="stylesheet" href="gallery.css"><body>${body}`;
}

/** @param {Page} page */
export function pageHtml(page) {
  const { engine, title, description } = page;
  return html(
    `${engine}: ${title}`,
    `<header><div id="title"><a href="./">Motes</a> / ${engine} / <b>${title}</b><p>${description}</p></div>
<aside id="stats"></aside></header><footer><form id="params"></form><div id="choices"></div></footer>
<script type="module" src="${nameOf(page)}.js"></script>`,
  );
}
