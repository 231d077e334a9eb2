// npm run bench:scaling [-- --counts 10000,100000 --runs 3]
import { contest, printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';

const { counts, runs } = readOptions({ counts: [1e4, 1e5, 1e6, 1e7], runs: 3 });

printHeading(`\`fountain\`, in ns per live particle per frame: median (least–most) of ${runs} runs`, [
  'Particles',
  'One thread',
  'Memory copy',
  'Two threads',
  'Two are faster by',
]);
for (const count of counts) {
  const [one, copy, two] = await contest(
    ['contenders/motes.js', 'contenders/copy.js', 'contenders/threads.js'],
    'fountain',
    count,
    runs,
  );
  printRow([Number(count).toLocaleString('en'), withSpread(one), withSpread(copy), withSpread(two), ratios(one, two)]);
}
