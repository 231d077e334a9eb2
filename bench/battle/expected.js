// What a steady battle holds, worked out from its rates and lifetimes.
import { KINDS } from '../../examples/battle/kinds.js';
import { EACH_SECOND, STANDING } from '../../examples/battle/script.js';

/** @typedef {import('../../examples/battle/script.js').Kind} Kind */

/** A number, or a range of them, as a range. @type {(value: any) => { min: number, max: number }} */
export const rangeOf = (value) => (typeof value === 'number' ? { min: value, max: value } : value);

/** @type {(kind: string) => any[]} */
const emittersOf = (kind) => KINDS[/** @type {Kind} */ (kind)].emitters;

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value);

/** @type {(emitter: any) => number} */
const meanLife = ({ lifetime }) => (rangeOf(lifetime).min + rangeOf(lifetime).max) / 2;

/** @type {(emitter: any) => number} */
const birthsOf = ({ bursts, rate, duration }) => bursts?.[0].count ?? rate * duration;

/** How long one that comes and goes can last. @type {(kind: string) => number} */
export const spanOf = (kind) =>
  Math.max(...emittersOf(kind).map(({ duration = 0, lifetime }) => duration + rangeOf(lifetime).max));

export const EXPECTED = {
  particles: sum([
    ...Object.entries(STANDING).flatMap(([kind, n]) => emittersOf(kind).map((e) => n * e.rate * meanLife(e))),
    ...Object.entries(EACH_SECOND).flatMap(([kind, n]) => emittersOf(kind).map((e) => n * birthsOf(e) * meanLife(e))),
  ]),
  effects: sum([...Object.values(STANDING), ...Object.entries(EACH_SECOND).map(([kind, n]) => n * spanOf(kind))]),
};

/** @type {(effects: number, particles: number) => Record<string, boolean>} */
export function battleChecks(effects, particles) {
  const near = (/** @type {number} */ actual, /** @type {keyof EXPECTED} */ what) => [
    `about ${Math.round(EXPECTED[what])} ${what}, not ${actual}`,
    Math.abs(actual / EXPECTED[what] - 1) < 0.1,
  ];
  return Object.fromEntries([near(effects, 'effects'), near(particles, 'particles')]);
}
