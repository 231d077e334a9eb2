// npm run bench [-- --scenes torches,fountain --against <commit or built checkout> --runs 3 --count 100000]
import { printGameScenes } from './game/contest.js';
import { GAME_SCENES } from './game/scenes.js';
import { SCENE_NAMES } from './scenes.js';
import { findBuild } from './support/builds.js';
import { contest, printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';

const ALL = [...Object.keys(GAME_SCENES), ...SCENE_NAMES];

const { scenes, count, runs, against } = readOptions({ scenes: ALL, count: 100_000, runs: 3, against: '' });
const unknown = scenes.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`--scenes: there is no "${unknown}". Expected some of: ${ALL.join(', ')}.`);
const other = against ? { name: against, folder: findBuild(against) } : undefined;

const games = scenes.filter((name) => name in GAME_SCENES);
const plain = scenes.filter((name) => SCENE_NAMES.includes(name));
if (games.length > 0) await printGameScenes(games, runs, other);
if (plain.length > 0) await printAgainstBaseline(plain);

/** @param {string[]} names */
async function printAgainstBaseline(names) {
  printHeading(`ns per live particle per frame at ${count.toLocaleString('en')}: median (least–most) of ${runs} runs`, [
    'Scene',
    'Motes',
    'TypeScript',
    'Motes is faster by',
    ...(other ? [other.name, 'Faster now by'] : []),
  ]);
  const builds = ['contenders/motes.js', ...(other ? [['contenders/motes.js', other.folder]] : [])];
  for (const scene of names) {
    const baselines = ['contenders/baseline.js', ...(scene === 'many' ? ['contenders/pooled-baseline.js'] : [])];
    const times = await contest([...builds, ...baselines], scene, count, runs);
    const [motes, then] = times;
    const baseline = motes.map((_, run) => Math.min(...times.slice(builds.length).map((form) => form[run])));
    const compared = other ? [withSpread(then), ratios(then, motes)] : [];
    printRow([`\`${scene}\``, withSpread(motes), withSpread(baseline), ratios(baseline, motes), ...compared]);
  }
}
