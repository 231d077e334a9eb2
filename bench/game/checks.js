// A fast frame means nothing unless it drew the scene.
import { hasOption } from './stage.js';

/** Small emitters that were started together give birth together, so their total swings a little. */
const TOLERANCE = 0.05;

/**
 * Takes one more frame.
 *
 * @param {import('./stage.js').Stage} stage
 * @param {import('./scenes.js').GameScene} scene
 */
export function failedChecks(stage, scene) {
  const before = uploads(stage);
  stage.frame();
  /** @type {Record<string, boolean>} */
  const checks = {
    ...countCheck(stage, scene),
    'buffers that change': scene.drawn === 0 || uploads(stage) !== before,
    ...scene.checks?.(stage),
  };
  return Object.keys(checks).filter((name) => !checks[name]);
}

/** @type {(stage: import('./stage.js').Stage, scene: import('./scenes.js').GameScene) => Record<string, boolean>} */
function countCheck({ world, drawn }, { drawn: least, culls }) {
  if (least === undefined) return {};
  const most = culls && !hasOption('offscreen', 'pause') ? world.particleCount : least;
  const isNear = drawn >= least * (1 - TOLERANCE) && drawn <= most * (1 + TOLERANCE);
  return { [`about ${Math.round(least)} drawn, not ${drawn}`]: isNear };
}

/**
 * A sum of all that the meshes would upload.
 *
 * @param {import('./stage.js').Stage} stage
 */
function uploads({ meshes }) {
  let sum = 0;
  for (const { geometry } of meshes) {
    for (const { array } of Object.values(geometry.attributes)) {
      for (let i = 0; i < array.length; i++) if (Math.abs(array[i]) < 1e6) sum += array[i];
    }
  }
  return sum;
}
