// npm run bench:battle [-- --hosts node,chromium --runs 3]
// The processor's part of the battle's frame, beside other libraries. Each run has a fresh process or page.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../tools/programs.js';
import { printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';
import { median } from './support/timing.js';

const CONTENDERS = {
  Motes: './battle/motes.js',
  'three.quarks': './peers/quarks-battle.js',
  'Babylon.js': './peers/babylon-battle.js',
};

/** Each runs a script that logs a list of times, and returns its own name and that list. */
const HOSTS = {
  /** @param {string} script */
  async node(script) {
    const output = execFileSync(process.execPath, ['--input-type=module'], { input: script, encoding: 'utf8' });
    return { name: `Node ${process.versions.node}`, output };
  },
  /** @param {string} script */
  async chromium(script) {
    const browser = await chromium.launch({ executablePath: chromiumPath });
    try {
      const page = await browser.newPage();
      const logged = page.waitForEvent('console', { predicate: (line) => line.text().startsWith('['), timeout: 0 });
      const failed = new Promise((_, reject) => page.on('pageerror', reject));
      await page.addScriptTag({ content: script, type: 'module' });
      await Promise.race([logged, failed]);
      return { name: `Chromium ${browser.version().split('.')[0]}`, output: (await logged).text() };
    } finally {
      await browser.close();
    }
  },
};

const { hosts, runs } = readOptions({ hosts: Object.keys(HOSTS), runs: 3 });
const unknown = hosts.find((host) => !(host in HOSTS));
if (unknown) throw new Error(`--hosts: there is no "${unknown}". Expected some of: ${Object.keys(HOSTS).join(', ')}.`);
const scripts = await Promise.all(Object.values(CONTENDERS).map(scriptFor));

printHeading(`Milliseconds a frame of the battle: median (least–most) of ${runs} runs`, [
  'In',
  ...Object.keys(CONTENDERS),
  'Against the faster',
]);
for (const host of /** @type {(keyof HOSTS)[]} */ (hosts)) {
  /** @type {number[][]} */
  const times = scripts.map(() => []);
  let title = '';
  for (let run = 0; run < runs; run++)
    for (const [index, script] of scripts.entries()) {
      const { name, output } = await HOSTS[host](script);
      title = name;
      // Babylon.js greets on a line of its own.
      times[index].push(median(JSON.parse(output.slice(output.lastIndexOf('[')))));
    }
  const [motes, ...peers] = times;
  const faster = motes.map((_, run) => Math.min(...peers.map((peer) => peer[run])));
  printRow([title, ...times.map((values) => withSpread(values)), ratios(faster, motes)]);
}

/** @param {string} file */
async function scriptFor(file) {
  const contents = `import { create } from '${file}'; import { play } from './battle/play.js';
    console.log(JSON.stringify(play(create())));`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', target: 'es2022', write: false });
  return outputFiles[0].text;
}
