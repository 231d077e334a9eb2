// What every contender simulates. Metres and seconds, with +Y up.
//
// A contender's `create(scene)` returns `frame()`, which does a frame's work (a step and, in the fountains, filling
// the buffers that a renderer would upload), and `forEach(visit)`, which gives each particle's x, y, size and green.

export const DT = 1 / 60;
export const GRAVITY = 9.81;
/** dv/dt = −DRAG·v. */
export const DRAG = 0.5;
export const BOUNCE = 0.5;
export const CONE_DEGREES = 25;
export const NOZZLE_RADIUS = 0.1;
export const NOZZLE_HEIGHT = 0.1;
export const SPEED = { min: 8, max: 12 };
export const NOISE = { frequency: 0.5, strength: 10 };
/** At birth, halfway through life, and at death. */
export const SIZES = [0.2, 1, 0.1];
export const COLORS = [
  [1, 1, 0.5, 1],
  [1, 0.5, 0, 0.8],
  [0.3, 0, 0, 0],
];

export const SCENE_NAMES = ['ballistic', 'fountain', 'noise', 'many', 'galaxy'];

/**
 * @param {string} name
 * @param {number} count - Alive in all emitters together.
 */
export function sceneOf(name, count) {
  const emitters = name === 'many' ? Math.round(count / 100) : 1;
  const perEmitter = count / emitters;
  // In the others, all are born at once and none dies.
  const flows = name !== 'ballistic' && name !== 'galaxy';
  const lifetime = flows ? { min: 1.5, max: 2.5 } : { min: 1e5, max: 1e5 };
  return { name, count, emitters, perEmitter, flows, rate: flows ? perEmitter / 2 : 0, lifetime };
}

/**
 * The value at age t of something given at birth, halfway and at death.
 *
 * @param {number[]} values
 * @param {number} t
 */
export function overLife([first, middle, last], t) {
  return t < 0.5 ? first + (middle - first) * 2 * t : middle + (last - middle) * (2 * t - 1);
}
