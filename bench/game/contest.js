// Times game scenes, beside each other and beside another build.
import { fork } from 'node:child_process';
import { figure, printHeading, printRow, ratios, withSpread } from '../support/contest.js';
import { median } from '../support/timing.js';
import { GAME_SCENES } from './scenes.js';

/** @typedef {{ ms?: number, failed?: string[], lacking?: boolean }} Reply */

const ROUNDS = 15;

/**
 * @param {string[]} names
 * @param {number} runs
 * @param {{ name: string, folder: string }} [other]
 */
export async function printGameScenes(names, runs, other) {
  printHeading(`A game's frame, with the three.js view: median (least–most) of ${runs} runs`, [
    'Scene',
    'What',
    'Time',
    'ns a particle',
    'Compared',
    ...(other ? [other.name, 'Faster now by'] : []),
  ]);
  for (const name of names) {
    const { about, drawn = 0, alive = drawn, beside, over } = GAME_SCENES[name];
    const reference = beside ?? over;
    /** @type {number[][]} */
    const results = [];
    for (let run = 0; run < runs; run++)
      results.push(await takeTurns([[name], reference ? [reference] : undefined, other && [name, other.folder]]));
    const [now, base, then] = [0, 1, 2].map((player) => results.map((times) => times[player]));
    const added = now.map((ms, run) => ms - base[run]);
    printRow([
      `\`${name}\``,
      about,
      duration(now),
      alive > 0 && !over ? figure((1e6 * median(now)) / alive) : '',
      beside ? `${ratios(now, base)} \`${beside}\`` : over ? `adds ${median(added).toFixed(3)} ms` : '',
      ...(other ? (Number.isNaN(then[0]) ? ['cannot play it', ''] : [duration(then), ratios(then, now)]) : []),
    ]);
  }
}

/** @param {number[]} times - In milliseconds. */
function duration(times) {
  const micro = times.map((ms) => 1000 * ms);
  return median(times) < 0.1 ? withSpread(micro, ' µs') : withSpread(times, ' ms');
}

/**
 * Each player has a fresh process. They take short turns, so that the machine's drift falls on all alike.
 * Returns each one's median milliseconds, or NaN where there is no player or it cannot play the scene.
 *
 * @param {(string[] | undefined)[]} players - The arguments of player.js.
 */
async function takeTurns(players) {
  const started = await Promise.all(players.map((words) => words && start(words)));
  const playing = started.filter((player) => player !== undefined);
  try {
    for (let round = 0; round < ROUNDS; round++) for (const player of playing) await player.sample();
    for (const player of playing) await player.check();
  } finally {
    for (const player of playing) player.stop();
  }
  return started.map((player) => (player ? median(player.samples) : Number.NaN));
}

/** @param {string[]} words */
async function start(words) {
  const child = fork(new URL('player.js', import.meta.url), words, { stdio: ['ignore', 'ignore', 2, 'ipc'] });
  const who = words.join(' in ');
  /** @type {(request?: string) => Promise<Reply>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      child.removeAllListeners('exit').once('exit', () => reject(new Error(`${who} crashed.`)));
      child.once('message', resolve);
      if (request) child.send(request);
    });
  const stop = () => void child.kill();
  if ((await ask()).lacking) return stop();
  /** @type {number[]} */
  const samples = [];
  return {
    samples,
    stop,
    sample: async () => samples.push(Number((await ask('sample')).ms)),
    async check() {
      const { failed = [] } = await ask('check');
      if (failed.length > 0) throw new Error(`${who} did not do the work. Expected: ${failed.join(', ')}.`);
    },
  };
}
