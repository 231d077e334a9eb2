// Times one library's battle, in Node or in a page.
import { DT } from '../scenes.js';
import { battleChecks } from './expected.js';

/** @typedef {{ frame(): void, count(): { effects: number, particles: number } }} Battle */

const SETTLE_SECONDS = 7;
const ROUNDS = 15;
/** Long enough for a page's coarse clock, and to include garbage collection. */
const ROUND_MS = 150;

/**
 * @param {Battle} battle
 * @returns {number[]} The mean milliseconds of a frame, in each round.
 */
export function play(battle) {
  for (let time = 0; time < SETTLE_SECONDS; time += DT) battle.frame();
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < ROUND_MS; frames++) battle.frame();
    return (performance.now() - start) / frames;
  });
  const { effects, particles } = battle.count();
  const failed = Object.entries(battleChecks(effects, particles)).filter(([, holds]) => !holds);
  if (failed.length > 0) throw new Error(`It did not do the work. Expected ${failed.map(([name]) => name)}.`);
  return times;
}
