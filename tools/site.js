// `npm run site`: builds out/site/ from site/, the manual, the TSDoc, the gallery and the built editor.
import { cpSync, rmSync } from 'node:fs';
import { build } from 'vitepress';
import { EDITOR } from './editor.js';
import { writeGallery } from './site/gallery.js';
import { SOURCE, writePages } from './site/pages.js';
import { writeReference } from './site/reference.js';

rmSync(SOURCE, { recursive: true, force: true });
writePages();
cpSync(EDITOR, `${SOURCE}/public/editor`, { recursive: true });
await Promise.all([writeGallery(`${SOURCE}/public/examples`), writeReference('markdown', `${SOURCE}/reference`)]);
await build(SOURCE);
console.log('The site is in out/site/. Copy it to any web host, or see it with: npm run site:serve');
