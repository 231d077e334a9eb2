import { describe, expect, it } from 'vitest';
import { column, refusal, single } from '../support.js';

describe("the world's beforeUpdate event", () => {
  it('comes once a call, in time for a move to be spread over all its steps', () => {
    const { world, effect, emitter } = single({ rate: 40 });
    world.step(1e-12);
    const heard = [];
    const stop = world.on('beforeUpdate', (subject) => {
      heard.push(subject === world);
      effect.setPosition(4, 0, 0);
    });
    world.update(0.1);
    expect(column(emitter, 'positionX').map((x) => Number(x.toFixed(3)))).toEqual([1, 2, 3, 4]);
    world.step(0);
    stop();
    world.update(0.1);
    expect(heard).toEqual([true, true]);
  });

  it("comes before any of the update's time is counted, so a snapshot taken in it replays", () => {
    const { world } = single({ rate: 100 }, { world: { fixedStep: 0.02 } });
    let bytes;
    world.on('beforeUpdate', () => {
      bytes = world.snapshot();
    });
    world.update(0.015);
    world.restore(bytes);
    world.update(0.015);
    expect(world.time).toBe(0);
    world.update(0.015);
    expect(world.time).toBe(0.02);
  });

  it('completes the step when a listener throws or steps the world itself', () => {
    const { world, emitter } = single({ rate: 40 });
    world.on('beforeUpdate', () => world.step(1));
    const error = refusal(() => world.step(0.1));
    expect([error.code, error.cause.code, emitter.count]).toEqual(['callback-failed', 'reentrant', 4]);
  });
});
