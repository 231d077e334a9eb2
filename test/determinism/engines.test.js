// When a change is meant to alter the results, `npm run hashes` records the new ones.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { builtInModules, ParticleWorld } from 'motes';
import * as colliders from 'motes/colliders';
import { createThreadedWorld } from 'motes/threads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findProgram } from '../../tools/programs.js';
import { describeInBrowser, describeWith, launchChromium, openWindow, serve } from '../browser/support.js';
import { logOfFirefox } from './firefox.js';
import golden from './hashes.json';
import { replay, SCENES } from './scenes.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const OUTCOME = /outcome (\S+) end/;

const parseOutcome = (line) => JSON.parse(decodeURIComponent(line.match(OUTCOME)[1]));

async function pageUrl({ policy = POLICY, threads = 0 } = {}) {
  const scripts = ['dist', 'test/determinism']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
    )
    .filter((file) => file.endsWith('.js'));
  const server = await serve(
    {
      '/index.html': '<!doctype html><script type="module" src="/test/determinism/page.js"></script>',
      ...Object.fromEntries(scripts.map((file) => [`/${file}`, readFileSync(file)])),
    },
    { 'content-security-policy': policy, ...(threads > 0 && ISOLATED) },
  );
  onTestFinished(server.close);
  return `${server.url}?threads=${threads}`;
}

it('the scenes use every built-in module, and all have particles', () => {
  const used = Object.values(SCENES).flatMap(({ emitters }) => emitters.flatMap(({ modules = [] }) => modules));
  expect(builtInModules.filter(({ type }) => !used.some((module) => module.type === type))).toEqual([]);
  for (const name of Object.keys(SCENES)) expect(golden[name].particles).toBeGreaterThan(100);
});

describe('Node', () => {
  it('gives the recorded hashes', async () => {
    expect(await replay((options) => new ParticleWorld(options), colliders)).toEqual(golden);
  });

  it.each([1, 2])('gives them with threads: %i', async (threads) => {
    const onWarning = ({ code }) => expect(code).not.toBe('single-threaded');
    expect(await replay((options) => createThreadedWorld({ ...options, threads, onWarning }), colliders)).toEqual(
      golden,
    );
  });
});

describeInBrowser('Chromium', () => {
  let browser;
  let context;
  beforeAll(async () => {
    browser = await launchChromium();
    context = await openWindow(browser);
  });
  afterAll(() => browser?.close());

  async function outcomeOf(options) {
    const page = await context.newPage();
    onTestFinished(() => page.close());
    const logged = page.waitForEvent('console', {
      predicate: (message) => OUTCOME.test(message.text()),
      timeout: 100_000,
    });
    await page.goto(await pageUrl(options), { waitUntil: 'commit' });
    return parseOutcome((await logged).text());
  }

  it('gives them under a strict Content Security Policy', async () => {
    expect(await outcomeOf()).toEqual({ results: golden, warnings: [], violations: [] });
  });

  it('gives them with two threads, in a cross-origin-isolated page under the same policy', async () => {
    expect(await outcomeOf({ threads: 2 })).toEqual({ results: golden, warnings: [], violations: [] });
  });

  it("gives a clear error when the policy lacks 'wasm-unsafe-eval'", async () => {
    expect(await outcomeOf({ policy: "default-src 'self'" })).toEqual({
      error: 'unsupported-engine',
      violations: ['wasm-eval'],
    });
  });
});

const firefox = findProgram('FIREFOX', ['firefox-esr', 'firefox']);

describeWith(firefox, 'Firefox was not found: install it, or set FIREFOX', 'Firefox', () => {
  it('gives them under a strict Content Security Policy', async () => {
    const line = await logOfFirefox(firefox, await pageUrl(), OUTCOME);
    expect(parseOutcome(line)).toEqual({ results: golden, warnings: [], violations: [] });
  });
});

const jsc = findProgram('JSC', ['jsc']);

describeWith(jsc, "JavaScriptCore's shell was not found: install jsc, or set JSC", 'JavaScriptCore', () => {
  it('gives them', async () => {
    const { stdout } = await promisify(execFile)(jsc, ['-m', 'test/determinism/shell.js']);
    expect(JSON.parse(stdout)).toEqual(golden);
  });
});
