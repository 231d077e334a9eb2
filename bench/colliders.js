// A step of 20,000 particles in a level: `node bench/colliders.js [--against COMMIT_OR_FOLDER] [--scenes A,B]`.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { SCENES } from './colliders/scenes.js';
import { findBuild } from './support/builds.js';
import { figure, printHeading, printRow } from './support/contest.js';

const PLAYER = fileURLToPath(new URL('colliders/player.js', import.meta.url));
const { values } = parseArgs({ options: { against: { type: 'string' }, scenes: { type: 'string' } } });
const other = values.against && findBuild(values.against);

/** @type {(...words: string[]) => { stepMs: number, buildMs?: number }} */
const play = (...words) => JSON.parse(execFileSync(process.execPath, [PLAYER, ...words], { encoding: 'utf8' }));

printHeading(['Scene', 'A step, ms', 'Building, ms', ...(other ? [`${values.against}, ms`, 'Times as fast'] : [])]);
for (const [name, scene] of Object.entries(SCENES)) {
  if (values.scenes && !values.scenes.split(',').includes(name)) continue;
  const { stepMs, buildMs } = play(name);
  const theirs = other && !('isNew' in scene) ? play(name, other).stepMs : undefined;
  const comparison = theirs ? [figure(theirs), figure(theirs / stepMs)] : ['', ''];
  printRow([scene.about, figure(stepMs), buildMs ? figure(buildMs) : '', ...(other ? comparison : [])]);
}
