// npm run bench:peers [-- --scenes fountain --peers newkrok,babylon --count 100000 --runs 3]
// three.quarks takes minutes for each scene.
import { contest, printHeading, printRow, ratios, readOptions, withSpread } from './support/contest.js';

const NAMES = { newkrok: '@newkrok/three-particles', babylon: 'Babylon.js', quarks: 'three.quarks' };

const { scenes, peers, count, runs } = readOptions({
  scenes: ['ballistic', 'fountain', 'noise', 'many'],
  peers: Object.keys(NAMES),
  count: 100_000,
  runs: 3,
});

const title = `ns per live particle per frame at ${count.toLocaleString('en')}: median (least–most) of ${runs} runs`;
printHeading(title, ['Scene', 'Motes', ...peers.map((peer) => NAMES[peer]), 'Against the fastest']);
for (const scene of scenes) {
  const [motes, ...others] = await contest(
    ['contenders/motes.js', ...peers.map((peer) => `peers/${peer}.js`)],
    scene,
    count,
    runs,
  );
  const fastest = motes.map((_, run) => Math.min(...others.map((times) => times[run])));
  printRow([`\`${scene}\``, ...[motes, ...others].map((times) => withSpread(times)), ratios(fastest, motes)]);
}
