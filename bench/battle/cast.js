// Acts out the battle with another library. Making a system is slow in those, so, as a game would, it makes them all
// beforehand, and starts each one-shot again when its turn comes round.
import { KINDS } from '../../examples/battle/kinds.js';
import { EACH_SECOND, STANDING, startScript } from '../../examples/battle/script.js';
import { DT } from '../scenes.js';
import { spanOf } from './expected.js';

/**
 * @typedef {{ setPosition(x: number, y: number, z: number): void, start(): void, count(): number }} Actor
 *
 * @param {(emitters: any[]) => Actor} makeActor
 * @param {() => void} update - Steps all the systems, and fills their buffers.
 * @returns {import('./play.js').Battle}
 */
export function cast(makeActor, update) {
  /** @type {Record<string, number>} */
  const sizes = { ...STANDING };
  for (const [kind, rate] of Object.entries(EACH_SECOND)) sizes[kind] = Math.ceil(rate * (spanOf(kind) + DT));
  const troupes = Object.fromEntries(
    Object.entries(KINDS).map(([kind, { emitters }]) => [
      kind,
      { turn: 0, actors: Array.from({ length: sizes[kind] }, () => makeActor(emitters)) },
    ]),
  );
  const advance = startScript((kind, x, y, z) => {
    const troupe = troupes[kind];
    const actor = troupe.actors[troupe.turn++ % troupe.actors.length];
    actor.setPosition(x, y, z);
    actor.start();
    return actor;
  });
  let time = 0;
  return {
    frame() {
      time += DT;
      advance(time);
      update();
    },
    count() {
      const counts = Object.values(troupes).flatMap(({ actors }) => actors.map((actor) => actor.count()));
      return { effects: counts.filter(Boolean).length, particles: counts.reduce((sum, count) => sum + count) };
    },
  };
}

/** @type {(emitter: any, type: string) => any} */
export const moduleOf = ({ modules }, type) => modules.find((/** @type {any} */ module) => module.type === type);

/** @type {(hex: string) => number[]} */
export const rgbaOf = (hex) => [1, 3, 5, 7].map((at) => Number.parseInt(`${hex}ff`.slice(at, at + 2), 16) / 255);
