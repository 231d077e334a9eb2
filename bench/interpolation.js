// What interpolation adds to a frame that takes one step and fills the instances, which is its worst case.
import { ParticleWorld } from 'motes';
import { fountain, smoke } from 'motes/presets';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const STEP = 1 / 60;

/** @param {import('motes').EffectDefinition} preset @param {number} rate */
const atRate = (preset, rate) => ({ emitters: [{ ...preset.emitters[0], rate, capacity: undefined }] });

/** @type {[string, import('motes').EffectDefinition, number][]} */
const SCENES = [
  ['One fountain', atRate(fountain, 40_000), 1],
  ['One column of smoke', atRate(smoke, 10_000), 1],
  ['500 small fountains', atRate(fountain, 40), 500],
];

/** @param {import('motes').EffectDefinition} definition @param {number} copies @param {boolean} interpolate */
function frameOf(definition, copies, interpolate) {
  const world = new ParticleWorld({ fixedStep: STEP, interpolate });
  const emitters = Array.from({ length: copies }, () => world.add(definition).emitters[0]);
  world.update(STEP / 2);
  for (let step = 0; step < 200; step++) world.update(STEP);
  return () => {
    world.update(STEP);
    for (const emitter of emitters) emitter.instances();
  };
}

printHeading('Interpolation, in milliseconds a frame: medians', ['Scene', 'Without', 'With', 'Ratio (target 1.3)']);
for (const [name, definition, copies] of SCENES) {
  const { plain, blended } = medianTimes({
    plain: frameOf(definition, copies, false),
    blended: frameOf(definition, copies, true),
  });
  printRow([name, ...[plain, blended, blended / plain].map(figure)]);
}
