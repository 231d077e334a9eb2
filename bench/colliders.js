// npm run bench:colliders [-- --scenes spheres,mesh --against <commit or built checkout> --runs 3]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { SCENES } from './colliders/scenes.js';
import { findBuild } from './support/builds.js';
import { printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';

const PROVIDERS = {
  provider: 'A JavaScript provider, over a plain frame and its own loop',
  positionsOnly: 'The same, when it is `positionsOnly`',
};
const ALL = [...Object.keys(SCENES), ...Object.keys(PROVIDERS), 'garbage'];
const { scenes, runs, against } = readOptions({ scenes: ALL, runs: 3, against: 'b2486bb' });
const unknown = scenes.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`--scenes: there is no "${unknown}". Expected some of: ${ALL.join(', ')}.`);
const other = findBuild(against);

/** @type {(file: string, words: string[], stdio?: 'inherit') => string} */
const run = (file, words, stdio) =>
  execFileSync(process.execPath, [fileURLToPath(new URL(file, import.meta.url)), ...words], {
    encoding: 'utf8',
    stdio,
  });

/**
 * Plays a scene in each build in turn, in fresh processes. Returns one figure, run by run, for each build.
 *
 * @type {(name: string, builds: string[]) => (figure: string) => number[][]}
 */
function play(name, builds) {
  const rounds = Array.from({ length: runs }, () =>
    builds.map((folder) => JSON.parse(run('colliders/player.js', [name, folder]))),
  );
  return (figure) => builds.map((_, build) => rounds.map((round) => round[build][figure]));
}

/** @type {Record<string, number[][]>} */
const steps = {};
const columns = ['Scene', 'Now', against, 'Faster now by', 'Building'];
printHeading(`ms for a step of 20,000 particles: median (least–most) of ${runs} runs`, columns);
for (const [name, scene] of Object.entries(SCENES).filter(([name]) => scenes.includes(name))) {
  const figures = play(name, 'isNew' in scene ? [''] : ['', other]);
  steps[name] = figures('stepMs');
  const [now, then] = steps[name];
  const [building] = figures('buildMs');
  const compared = then ? [withSpread(then), ratios(then, now)] : ['', ''];
  printRow([scene.about, withSpread(now), ...compared, building[0] ? withSpread(building) : '']);
}

printHeading('Costs in proportion', ['What', 'Now', against]);
if (steps.ten && steps.thousand)
  printRow([
    '1,000 boxes near no effect, against 10',
    ...steps.thousand.map((ms, build) => ratios(ms, steps.ten[build])),
  ]);
if (steps.mesh && steps.threads) printRow(['One thread, against two', ratios(steps.mesh[0], steps.threads[0]), '']);
for (const [name, about] of Object.entries(PROVIDERS))
  if (scenes.includes(name))
    printRow([about, ...play(name, ['', other])('percent').map((all) => withSpread(all, '%'))]);
if (scenes.includes('garbage')) run('garbage.js', ['meshCollider'], 'inherit');
