// npm run bench [-- --scenes fountain,noise --count 100000 --runs 5]
import { SCENE_NAMES } from './scenes.js';
import { contest, printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';

const { scenes, count, runs } = readOptions({ scenes: SCENE_NAMES, count: 100_000, runs: 5 });

printHeading(`ns per live particle per frame at ${count.toLocaleString('en')}: median (least–most) of ${runs} runs`, [
  'Scene',
  'Motes',
  'TypeScript',
  'Motes is faster by',
]);
for (const scene of scenes) {
  const [motes, baseline] = await contest(['contenders/motes.js', 'contenders/baseline.js'], scene, count, runs);
  printRow([`\`${scene}\``, withSpread(motes), withSpread(baseline), ratios(baseline, motes)]);
}
