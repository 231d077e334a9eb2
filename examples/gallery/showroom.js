// Shows one preset at a time, in any 3D engine.
import { showChoices, showParams, showStats } from './frame.js';
import { SKIES } from './scenery.js';
import { SHOTS } from './shots.js';

const DAYLIGHT = { type: 'boolean', description: 'See it on a bright background.' };

/** Returns the function that plays a frame. */
export function playPresets(world, stage, scenery) {
  let shot;
  let effect;
  let values;
  let daylight = false;
  const light = () => scenery.setSky(daylight ? SKIES.day : SKIES.dusk, 30 + 3 * shot.eye[2]);
  const param = (name) => values[name] ?? shot.definition.params[name].default;

  showChoices(Object.keys(SHOTS), (name) => {
    shot = SHOTS[name];
    values = {};
    stage.lookFrom(shot.eye, shot.target);
    scenery.setParts(shot.parts ?? []);
    light();
    effect?.dispose();
    effect = world.add(shot.definition, { position: shot.position });
    showParams({ ...shot.definition.params, daylight: { ...DAYLIGHT, default: daylight } }, (key, value) => {
      if (key === 'daylight') {
        daylight = value;
        return light();
      }
      values[key] = value;
      effect.setParam(key, value);
    });
  });
  showStats(world);

  return (elapsed) => {
    if (shot.every ? effect.time > shot.every : effect.finished) effect.restart({ seed: effect.seed + 1 });
    shot.move?.(effect, effect.time);
    world.update(elapsed);
    scenery.setLamp(...(shot.lamp?.(effect.time, param) ?? ['#000000', 0, [0, 0, 0]]));
  };
}
