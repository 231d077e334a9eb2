// `npm run demo`: serves the gallery in examples/ on loopback. Each page is bundled when it is asked for.
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { nameOf, PAGES } from '../examples/gallery/pages.js';
import { BUNDLING, FOLDER, html, pageHtml } from './gallery.js';

/** @typedef {(typeof PAGES)[number]} Page */

const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;

const server = createServer(async (request, response) => {
  const [status, type, body] = await answer(request.url?.split('?')[0] ?? '/').catch(
    (error) => /** @type {const} */ ([500, 'plain', error.message]),
  );
  response.writeHead(status, {
    'content-type': `text/${type}; charset=utf-8`,
    // An isolated page gets a finer clock, and can use threads.
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  response.end(body);
});
server.on('listening', () => {
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The Motes gallery is at http://127.0.0.1:${address.port}/`);
});
server.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === 'EADDRINUSE' && port === undefined) return server.listen(0, '127.0.0.1');
  console.error(`The gallery could not start: ${error.message}`);
  process.exitCode = 1;
});
server.listen(Number(port ?? 8100), '127.0.0.1');

/** @type {(path: string) => Promise<[status: number, type: string, body: string | Uint8Array]>} */
async function answer(path) {
  if (path === '/') return [200, 'html', html('Gallery', `<main>${contents()}</main>`)];
  if (path === '/gallery.css') return [200, 'css', await bundle('gallery/gallery.css')];
  for (const page of PAGES) {
    if (path === `/${nameOf(page)}.js`) return [200, 'javascript', await bundle(page.file)];
    if (path === `/${nameOf(page)}`) return [200, 'html', pageHtml(page)];
  }
  return [404, 'plain', 'There is no such page.'];
}

/** @param {string} file */
async function bundle(file) {
  const { outputFiles } = await build({ ...BUNDLING, entryPoints: [FOLDER + file], write: false });
  return outputFiles[0].contents;
}

function contents() {
  /** @param {Page} page */
  const card = (page) => `<a href="/${nameOf(page)}"><b>${page.title}</b>${page.description}</a>`;
  const sections = [...new Set(PAGES.map(({ engine }) => engine))].map((engine) => {
    const cards = PAGES.filter((page) => page.engine === engine).map(card);
    return `<h2>${engine}</h2><nav>${cards.join('')}</nav>`;
  });
  return `<h1>Motes</h1><p>Each page is one short file in <code>examples/</code>.</p>${sections.join('')}`;
}
