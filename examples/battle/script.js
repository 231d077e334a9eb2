// What happens in the battle, and where, for any particle library to act out. It is the same in every run.

/**
 * @typedef {keyof typeof import('./kinds.js').KINDS} Kind
 * @typedef {[number, number, number]} Point
 * @typedef {{ setPosition(x: number, y: number, z: number): unknown }} Movable
 * @typedef {(kind: Kind, x: number, y: number, z: number) => Movable} Start
 */

/** The side of the square of ground that it is fought on. */
export const FIELD = 140;

/** It stands inside the field, and sees about half of it. */
export const CAMERA = { position: [0, 17, 30], target: [0, 0, -6], fov: 60 };

/** How many play throughout, and how many start in each second. */
export const STANDING = { torch: 400, wreck: 120, beacon: 180, exhaust: 250 };
export const EACH_SECOND = { missile: 45, blast: 45, impact: 250, muzzle: 250 };

/** The missiles' particles last as long. */
const FLIGHT_SECONDS = 3;

/** Evenly scattered, from 0 to 1. @type {(index: number, purpose: number) => number} */
function scatter(index, purpose) {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(purpose, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(index: number, purpose: number) => number} */
const across = (index, purpose) => FIELD * (scatter(index, purpose) - 0.5);

/** The level: crates, walls and towers, standing on the ground. @type {{ position: Point, size: Point }[]} */
export const BOXES = Array.from({ length: 300 }, (_, i) => {
  const [width, depth, height] = [1, 2, 3].map((purpose) => 1 + 4 * scatter(i, purpose) ** 2);
  return { position: [across(i, 4), height / 2, across(i, 5)], size: [width, height, depth] };
});

/**
 * Starts the standing effects.
 *
 * @param {Start} start
 * @returns {(time: number) => void} Moves and starts effects, up to that time.
 */
export function startScript(start) {
  for (let i = 0; i < STANDING.torch; i++) start('torch', across(i, 10), 1, across(i, 11));
  for (let i = 0; i < STANDING.wreck; i++) start('wreck', across(i, 12), 0.3, across(i, 13));
  for (let i = 0; i < STANDING.beacon; i++) start('beacon', across(i, 14), 0, across(i, 15));
  const drones = Array.from({ length: STANDING.exhaust }, (_, i) => start('exhaust', across(i, 16), 6, across(i, 17)));
  /** @type {Movable[]} */
  const missiles = [];
  let [launched, landed, shots] = [0, 0, 0];

  /** @type {(number: number, time: number, visit: (x: number, y: number, z: number) => void) => void} */
  const fly = (number, time, visit) => {
    const share = Math.min((time - number / EACH_SECOND.missile) / FLIGHT_SECONDS, 1);
    const back = 60 * (1 - share);
    const x = across(number, 20) + back * (scatter(number, 21) - 0.5);
    visit(x, 0.3 + 36 * share * (1 - share), across(number, 22) + back * (scatter(number, 23) - 0.5));
  };
  const inFlight = Math.ceil(EACH_SECOND.missile * FLIGHT_SECONDS) + 1;
  let flying = 0;
  /** @type {Parameters<typeof fly>[2][]} */
  const [launch, move, explode] = [
    (x, y, z) => missiles.splice(launched % inFlight, 1, start('missile', x, y, z)),
    (x, y, z) => missiles[flying % inFlight].setPosition(x, y, z),
    (x, y, z) => start('blast', x, y, z),
  ];

  return (time) => {
    for (let i = 0; i < drones.length; i++) {
      const turn = time * (i % 2 ? 0.9 : -0.9) + i;
      drones[i].setPosition(across(i, 16) + 7 * Math.cos(turn), 6 + Math.sin(i), across(i, 17) + 7 * Math.sin(turn));
    }
    for (; landed < launched && landed <= (time - FLIGHT_SECONDS) * EACH_SECOND.missile; landed++)
      fly(landed, time, explode);
    for (; launched <= time * EACH_SECOND.missile; launched++) fly(launched, time, launch);
    for (flying = landed; flying < launched; flying++) fly(flying, time, move);
    for (; shots <= time * EACH_SECOND.impact; shots++) {
      const { position, size } = BOXES[shots % BOXES.length];
      start('muzzle', across(shots, 30), 1.4, across(shots, 31));
      start('impact', position[0], size[1] + 0.2, position[2]);
    }
  };
}
