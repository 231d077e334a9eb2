// Runs test code in headless Chromium: finds the browser, bundles and serves a page on loopback, and reads its pixels.
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { chromiumPath } from '../../tools/programs.js';

/** `describe` for tests that need a program. Without it they skip and say so, or fail in CI. A quick run skips them. */
export function describeWith(program, missing, name, body) {
  if (process.env.MOTES_QUICK_TESTS) return describe.skip(name, body);
  if (program) return describe(name, body);
  if (process.env.CI === 'true') return it(name, () => expect.fail(missing));
  console.warn(`Skipping "${name}". ${missing}.`);
  return describe.skip(name, body);
}

export function describeInBrowser(name, body) {
  return describeWith(chromiumPath, 'Chromium was not found: install it, or set CHROMIUM', name, body);
}

/** With WebGL, and WebGPU if asked, on the CPU. */
export async function launchChromium({ webgpu = false } = {}) {
  // Slow to load, and a quick run never needs it.
  const { chromium } = await import('playwright-core');
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  if (webgpu) {
    args.push('--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader');
    args.push('--enable-features=Vulkan', '--use-vulkan=swiftshader');
  } else {
    // Painting the page itself through an emulated GPU costs several times what painting it directly does.
    args.push('--disable-gpu-compositing');
  }
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** A profile with a blank tab that keeps its window open, since a new tab costs half as much as a new window. */
export async function openWindow(browser, options) {
  const context = await browser.newContext(options);
  await context.newPage();
  return context;
}

/** One ES module with all that it imports. `motes` resolves to the built package. */
export async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry instanceof URL ? fileURLToPath(entry) : entry],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0].contents;
}

const TYPES = {
  '.svg': 'image/svg+xml',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.png': 'image/png',
  '.css': 'text/css',
};

/** Serves `{ '/path': contents }` on loopback. `/` is `/index.html`. */
export async function serve(files, headers = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const status = Object.hasOwn(files, path) ? 200 : path === '/favicon.ico' ? 204 : 404;
    response.writeHead(status, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', ...headers });
    response.end(files[path]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Collects a page's uncaught errors, and what it logs as errors or warnings. */
export function watchProblems(page) {
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    const isProblem = message.type() === 'error' || message.type() === 'warning';
    if (isProblem && !/GPU stall due to ReadPixels/.test(message.text())) problems.push(message.text());
  });
  return problems;
}

/**
 * Opens a page that has imported `entry`, a module of helpers. `run(code, argument)` calls `code(helpers, argument)`
 * in the page, so `code` can use nothing else from the test. `problems` should stay empty.
 */
export async function openPage(entry, { files, headers, webgpu } = {}) {
  const [script, browser] = await Promise.all([bundle(entry), launchChromium({ webgpu })]);
  const server = await serve({ '/index.html': '<!doctype html><body>', '/page.js': script, ...files }, headers);
  const page = await browser.newPage();
  const problems = watchProblems(page);
  await page.goto(server.url);
  await page.evaluate("import('/page.js').then((helpers) => { globalThis.helpers = helpers; })");
  return {
    page,
    problems,
    run: (code, argument) => page.evaluate(`(${code})(globalThis.helpers, ${JSON.stringify(argument)})`),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** A PNG whose pixels are given by `colorAt(x, y)`, as `[r, g, b, a]` with y from the top. */
export function makePng(width, height, colorAt) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) png.data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(png);
}

/** The pixels of a screenshot, or of `canvas.toDataURL()` called straight after drawing. y runs from the top. */
export class Picture {
  constructor(source) {
    const bytes = typeof source === 'string' ? Buffer.from(source.split(',')[1], 'base64') : source;
    ({ width: this.width, height: this.height, data: this.data } = PNG.sync.read(bytes));
  }

  /** `[r, g, b]`, from 0 to 255. */
  at(x, y) {
    const first = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(first, first + 3)];
  }

  /** The count, centre and box of the pixels that pass a test: by default, all that are not black. */
  find(matches = (r, g, b) => r + g + b > 24) {
    const { data, width, height } = this;
    const found = { count: 0, x: 0, y: 0, left: width, right: 0, top: height, bottom: 0 };
    for (let i = 0; i < width * height; i++) {
      if (!matches(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
      const x = i % width;
      const y = Math.floor(i / width);
      found.count++;
      found.x += x + 0.5;
      found.y += y + 0.5;
      found.left = Math.min(found.left, x);
      found.right = Math.max(found.right, x + 1);
      found.top = Math.min(found.top, y);
      found.bottom = Math.max(found.bottom, y + 1);
    }
    const { count, x, y, left, right, top, bottom } = found;
    return { ...found, x: x / count, y: y / count, width: right - left, height: bottom - top };
  }
}
