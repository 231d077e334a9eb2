// What interpolation adds to a frame of the three.js view that takes one step, which is its worst case.
import { ParticleWorld } from 'motes';
import { GAME_SCENES } from './game/scenes.js';
import { Stage } from './game/stage.js';
import { DT } from './scenes.js';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const SCENES = ['battle', 'one', 'hundreds', 'thirties', 'torches', 'sparks', 'smoke', 'large'];

/** @param {string} name @param {boolean} interpolate */
async function staged(name, interpolate) {
  const { setUp, settle = 2.5 } = GAME_SCENES[name];
  const stage = new Stage(new ParticleWorld({ fixedStep: DT, interpolate }));
  await setUp(stage);
  stage.frame(DT / 2);
  for (let played = 0; played < settle; played += DT) stage.frame();
  return stage;
}

printHeading('Interpolation, in milliseconds a frame: medians', ['Scene', 'Without', 'With', 'Ratio (target 1.3)']);
for (const name of SCENES) {
  const stages = [await staged(name, false), await staged(name, true)];
  const { plain, blended } = medianTimes(
    { plain: () => stages[0].frame(), blended: () => stages[1].frame() },
    { rounds: 15, roundMs: 60 },
  );
  printRow([`\`${name}\``, figure(plain), figure(blended), (blended / plain).toFixed(2)]);
  for (const { world } of stages) world.dispose();
}
