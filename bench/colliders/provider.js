// A fountain whose floor is a JavaScript provider, and how to tell what such a callback costs beyond its own loop.
import { create, emitterFor } from '../contenders/motes.js';
import { sceneOf } from '../scenes.js';
import { median } from '../support/timing.js';

export const fountain = sceneOf('fountain', 100_000);

/** Times a function from within the frame, where its data is as warm as it really is. */
export function stopwatch(call) {
  const times = [];
  return {
    timed(context) {
      const start = performance.now();
      call(context);
      times.push(performance.now() - start);
    },
    reset: () => times.splice(0),
    loop: () => median(times),
  };
}

/** In percent. */
export const overhead = (total, plain, loop) => (100 * (total - plain - loop)) / (plain + loop);

export function providedFountain(positionsOnly = false) {
  const watch = stopwatch((c) => {
    for (let i = 0; i < c.count; i++) {
      if (c.isAlive(i) && c.positionY[i] < c.radius[i]) c.hit(i, c.positionX[i], 0, c.positionZ[i], 0, 1, 0);
    }
  });
  const plain = emitterFor(fountain);
  const modules = plain.modules.map((module) =>
    module.type === 'collision' ? { ...module, ground: undefined, providers: true } : module,
  );
  const { world, frame } = create(fountain, undefined, { ...plain, modules });
  world.addCollisionProvider({ collide: watch.timed, positionsOnly });
  return { watch, frame };
}
