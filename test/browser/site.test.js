// Builds the site as `npm run site` does, and visits it under a path that the build knows nothing of.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import * as presets from 'motes/presets';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { filesUnder } from '../../tools/files.js';
import { command, ROOT } from '../package/support.js';
import { describeInBrowser, launchChromium, Picture, serve, watchProblems } from './support.js';

const BASE = '/any/base/';
const ORIGIN = 'http://site.invalid';

/** The files below a folder of the checkout, by their paths from it. */
const namesUnder = (folder) => filesUnder(join(ROOT, folder)).map((file) => file.slice(join(ROOT, folder).length + 1));

/** Each link that leads nowhere, and each thing that would be loaded from another host. */
function faultsOf(files) {
  const pages = Object.keys(files).filter((path) => path.endsWith('.html'));
  const documents = new Map(pages.map((path) => [path, parseHTML(String(files[path])).document]));
  const ids = new Map(
    [...documents].map(([path, page]) => [path, [...page.querySelectorAll('[id]')].map(({ id }) => id)]),
  );
  return [...documents].flatMap(([path, page]) =>
    [...page.querySelectorAll('[href], [src]')].flatMap((element) => {
      const link = element.getAttribute('href') ?? element.getAttribute('src');
      const { protocol, origin, pathname, hash } = new URL(link, ORIGIN + path);
      if (protocol === 'data:' || (origin !== ORIGIN && element.localName === 'a')) return [];
      const target = decodeURI(pathname).replace(/\/$/, '/index.html');
      const hasAnchor = !hash || ids.get(target)?.includes(decodeURIComponent(hash.slice(1)));
      return origin === ORIGIN && target in files && hasAnchor ? [] : `${path}: ${link}`;
    }),
  );
}

it('finds a missing page, anchor or picture, a link above the base, and a script from elsewhere', () => {
  const bad = ['b.html', '#nowhere', '/index.html'];
  const links = [...bad, './#here', 'https://example.com/'].map((link) => `<a href="${link}"></a>`).join('');
  const html = `<html><p id="here">${links}</p><img src="a.png"><script src="https://example.com/a.js"></script></html>`;
  expect(faultsOf({ '/base/index.html': html })).toEqual(
    [...bad, 'a.png', 'https://example.com/a.js'].map((link) => `/base/index.html: ${link}`),
  );
});

const files = {};
const textOf = (path) => String(files[BASE + path]);
beforeAll(async () => {
  await command(ROOT, process.execPath, 'tools/site.js');
  for (const name of namesUnder('out/site')) files[BASE + name] = readFileSync(join(ROOT, 'out/site', name));
}, 600_000);

describe('the site', () => {
  it('has no dead link, and loads nothing from elsewhere', () => {
    expect(faultsOf(files)).toEqual([]);
    const styles = Object.keys(files).filter((path) => path.endsWith('.css'));
    expect(styles.filter((path) => /(url\(|@import) ?["']?(https?:)?\/\//.test(files[path]))).toEqual([]);
  });

  it('lists every page of the manual in its sidebar', () => {
    const links = parseHTML(textOf('README.html')).document.querySelectorAll('.VPSidebar a');
    const pages = namesUnder('docs').filter((name) => name.endsWith('.md'));
    expect([...links].map((link) => link.getAttribute('href'))).toEqual(
      expect.arrayContaining(pages.map((name) => `./docs/${name.replace(/md$/, 'html')}`)),
    );
  });

  it("says in the reference's index what each entry point is for", () => {
    const rows = [...parseHTML(textOf('reference/index.html')).document.querySelectorAll('tbody tr')];
    const described = rows
      .map((row) => [...row.children].map((cell) => cell.textContent))
      .filter(([, text]) => /\w/.test(text ?? ''));
    expect(described.map(([name]) => name)).toEqual(
      expect.arrayContaining(['motes', 'motes/three', 'motes/r3f', 'motes/node', 'motes/threads']),
    );
  });

  it('has a reference for every entry point, with all that the core exports', async () => {
    const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    for (const entry of Object.keys(exports).filter((entry) => exports[entry].types))
      expect(Object.keys(files)).toContain(`${BASE}reference/motes${entry.slice(1)}/index.html`);
    for (const name of Object.keys(await import('motes')))
      expect(textOf('reference/motes/index.html')).toContain(`/${name}.html"`);
  });
});

describeInBrowser('the site, in a browser', () => {
  let server;
  let browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([serve(files), launchChromium()]);
  });
  afterAll(() => Promise.all([server?.close(), browser?.close()]));

  /** The test fails if the page logs a problem, or asks for anything outside the site. */
  async function visit(path) {
    const site = new URL(BASE, server.url).href;
    // Nothing plays until it is asked to, which spares the CPU.
    const page = await browser.newPage({ viewport: { width: 390, height: 640 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(100_000);
    const problems = watchProblems(page);
    await page.route(
      ({ href }) => !href.startsWith(site),
      (route) => {
        problems.push(`A request for ${route.request().url()}`);
        return route.abort();
      },
    );
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(site + path);
    return page;
  }

  const particlesIn = async (scene) => Number.parseFloat(await scene.locator('#stats b').first().textContent());

  it('searches the manual from the landing page, which fits a phone', async () => {
    const page = await visit('');
    await page.waitForFunction(() => document.querySelector('a[href*="#effect="]'));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('searchbox').or(page.getByRole('combobox')).fill('rollback');
    await page.locator('.result[href*="recipes/rollback"]').click();
    await page.getByRole('heading', { level: 1, name: 'Rollback' }).waitFor();
    expect(page.url()).toContain(`${BASE}docs/recipes/rollback.html`);
  });

  it('offers every preset, plays one, and opens it in the editor', async () => {
    const page = await visit('presets.html');
    const names = await page.locator('.choices button').allInnerTexts();
    expect(names.map((name) => name.trim()).sort()).toEqual(Object.keys(presets).sort());
    await page.waitForFunction(() => document.querySelector('a[href*="#effect="]'));
    await page.getByRole('button', { name: 'portal' }).click();
    const scene = page.frameLocator('iframe');
    await scene.getByLabel('depths').waitFor();
    await expect.poll(() => particlesIn(scene)).toBeGreaterThan(0);

    await page.getByRole('link', { name: 'Open in the editor' }).click();
    await page.getByText(presets.portal.emitters.at(-1).name, { exact: true }).first().waitFor();
    expect(page.url()).toContain(`${BASE}editor/`);
  });

  it('plays a page of the gallery, and leads back', async () => {
    const page = await visit('examples/');
    await page.getByRole('link', { name: 'Play First fire' }).click();
    await expect.poll(() => particlesIn(page)).toBeGreaterThan(0);
    const flames = async () => new Picture(await page.screenshot()).find((r, _, b) => r > 200 && b < 60).count;
    await expect.poll(flames).toBeGreaterThan(100);
    await page.getByRole('link', { name: 'Motes' }).click();
    await page.getByRole('heading', { level: 1, name: 'Gallery' }).waitFor();
  });
});
