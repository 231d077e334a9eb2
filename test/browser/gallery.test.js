import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { PAGES } from '../../examples/gallery/pages.js';
import { ROOT } from '../package/support.js';
import { describeInBrowser, launchChromium, openWindow, watchProblems } from './support.js';

/** What the engines say of this browser, or of each other. */
const UNRELATED = /No available adapters|WebGPU is not available|THREE\.Clock/;

/** Frames come only when the test asks, and draw few sprites, since the CPU takes seconds over a million. */
function takeOverFrames() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElementsInstanced } = prototype;
  prototype.drawElementsInstanced = function (mode, count, type, offset, instances) {
    drawElementsInstanced.call(this, mode, count, type, offset, Math.min(instances, 1000));
  };
  globalThis.stopDrawing = () => {
    for (const name of Object.keys(prototype)) if (/^draw(Arrays|Elements)/.test(name)) prototype[name] = () => {};
  };
  let time = 0;
  let waiting = [];
  performance.now = () => time;
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.nextFrame = () => {
    const callbacks = waiting;
    waiting = [];
    if (callbacks.length > 0) time += 500;
    for (const callback of callbacks) callback(time);
    return Number(document.querySelector('#stats b')?.textContent.replaceAll(',', '') ?? 0);
  };
}

/** Where things are on the page, and the shape of the canvas's own pixels. */
function measureLayout() {
  const [canvas, title, stats, footer] = ['canvas', '#title', '#stats', 'footer'].map((selector) =>
    document.querySelector(selector).getBoundingClientRect().toJSON(),
  );
  const { width, height } = document.querySelector('canvas');
  return { canvas, title, stats, footer, pixels: [width, height] };
}

describeInBrowser('the gallery', () => {
  let server;
  let browser;
  let context;
  let url;
  beforeAll(async () => {
    server = spawn(process.execPath, ['tools/demo.js', '--port', '0'], { cwd: ROOT });
    [url] = String(await once(server.stdout, 'data')).match(/http\S+/);
    browser = await launchChromium();
    context = await openWindow(browser, { viewport: { width: 160, height: 120 } });
  });
  afterAll(() => {
    server?.kill();
    return browser?.close();
  });

  it.each(PAGES)(
    'links to $file, which plays, shows its particle count, and fits a phone after a resize',
    async ({ file }) => {
      const address = file.replace(/\.jsx?$/, '');
      expect(await (await fetch(url)).text()).toContain(`href="/${address}"`);
      const page = await context.newPage();
      onTestFinished(() => page.close());
      const problems = watchProblems(page);
      const faults = () => problems.filter((problem) => !UNRELATED.test(problem));
      await page.addInitScript(takeOverFrames);
      await page.goto(url + address, { timeout: 100_000 });
      let count = 0;
      await expect
        .poll(
          async () => {
            count = await page.evaluate('nextFrame()');
            return count + faults().length;
          },
          { timeout: 100_000 },
        )
        .toBeGreaterThan(0);
      expect(faults()).toEqual([]);
      if (file.endsWith('galaxy.js')) expect(count).toBe(1_000_000);

      await page.evaluate('stopDrawing()');
      await page.setViewportSize({ width: 390, height: 640 });
      const nextLayout = () => page.evaluate(`nextFrame(), (${measureLayout})()`);
      await expect
        .poll(nextLayout, { timeout: 30_000 })
        .toMatchObject({ canvas: { x: 0, y: 0, width: 390, height: 640 }, pixels: [390, 640] });
      const { title, stats, footer } = await nextLayout();
      expect(stats.top).toBeGreaterThanOrEqual(title.bottom);
      expect(footer.top - stats.bottom, 'the room left for the picture').toBeGreaterThan(320);
      expect(Math.max(title.right, stats.right, footer.right)).toBeLessThanOrEqual(390);
      expect(faults()).toEqual([]);
    },
  );
});
