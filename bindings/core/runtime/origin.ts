import { placeParams } from '../definition/places.js';
import { Sight } from '../memory/directory.js';
import type { EffectState } from './effect-state.js';
import { findRoute } from './routes.js';
import type { WorldState } from './world-state.js';

/** Makes `shift` the origin, and leaves everything where it was in the level. */
export function shiftOrigin(world: WorldState, shift: readonly number[]): void {
  for (let axis = 0; axis < 3; axis++) world.origin[axis] += shift[axis];
  for (const effect of world.list) {
    const { placement, emitters, slot } = effect;
    shiftParams(effect, shift);
    placement.shift(shift);
    world.sleep.moved(slot);
    for (const emitter of emitters) {
      emitter.segment.shiftOrigin(shift, placement.given.slice(12, 15));
      world.machine.directory.mark(emitter.slot, Sight.boxed, false);
    }
  }
  world.publishTick();
  for (const { item } of world.onShift.entries) item(shift);
}

/** Of a vector parameter, only its use tells whether it is a place. */
function shiftParams(effect: EffectState, shift: readonly number[]): void {
  const { steering, plan } = effect;
  if (!steering) return;
  const places = plan.emitters.flatMap(({ template }) => template.modules.flatMap(placeParams));
  for (const name of new Set(places.map(({ name }) => name))) {
    const route = findRoute(plan, name);
    const place = steering.valueOfParam(route.param) as readonly number[];
    steering.set(effect, route, [place[0] - shift[0], place[1] - shift[1], place[2] - shift[2]]);
  }
}
