// What the editor keeps outside files: a link, and the drafts in a browser's storage.
import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../programs.js';

const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
]);

/** The browser is handed each file, so nothing listens here. */
export const EDITOR_URL = 'http://localhost/editor/index.html';

const TEXT =
  '{\n  "name": "Étincelles ✨",\n  "emitters": [{ "name": "sparks", "rate": 12, "lifetime": 0.25, "size": 0.1 }]\n}\n';

/**
 * A new profile, in which the build's editor is a static page.
 * @param {import('./build.js').Build} build
 * @param {import('playwright-core').Browser} browser
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function editorProfile(build, browser, options) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 640 },
    reducedMotion: 'reduce',
    ...options,
  });
  for (const name of readdirSync(build.path('dist/editor'))) {
    await context.route(new URL(name, EDITOR_URL).href, (route) =>
      route.fulfill({ body: readFileSync(build.path(`dist/editor/${name}`)), contentType: TYPES.get(extname(name)) }),
    );
  }
  return context;
}

/**
 * Opens an effect, changes its rate, and leaves it unsaved.
 * @param {import('./build.js').Build} build
 */
export async function editorDataOf(build) {
  const browser = await chromium.launch({
    executablePath: chromiumPath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  try {
    const context = await editorProfile(build, browser);
    const page = await context.newPage();
    await page.goto(EDITOR_URL);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'sparks.json'));
      return transfer;
    }, TEXT);
    await page.locator('canvas').dispatchEvent('drop', { dataTransfer });
    await page.waitForFunction(() => document.title.includes('sparks.json'));
    await page.getByRole('textbox', { name: 'Rate', exact: true }).fill('34');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Link', exact: true }).click();
    const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
    return {
      name: 'sparks.json',
      savedText: TEXT,
      text: TEXT.replace('12', '34'),
      link: new URL(link).hash,
      tabStorage: await page.evaluate(() => ({ ...sessionStorage })),
      profileStorage: await context.storageState({ indexedDB: true }),
    };
  } finally {
    await browser.close();
  }
}
