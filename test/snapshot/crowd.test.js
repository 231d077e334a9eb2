// This runs the source, so that it can count work where a clock would be unreliable.
import { expect, onTestFinished, test, vi } from 'vitest';
import { EffectState } from '../../bindings/core/runtime/effect-state.ts';
import { ParticleWorld } from '../../bindings/index.ts';

test('restoring a crowd into an empty world looks at each effect only a few times', () => {
  const crowd = new ParticleWorld();
  for (let i = 0; i < 1000; i++) crowd.add({ emitters: [{ capacity: 1 }] });

  let looks = 0;
  const { open } = EffectState.prototype;
  const spy = vi.spyOn(EffectState.prototype, 'open').mockImplementation(function () {
    Object.defineProperty(this, 'disposed', {
      get() {
        looks++;
        return false;
      },
    });
    open.call(this);
  });
  onTestFinished(() => spy.mockRestore());

  const world = new ParticleWorld();
  world.restore(crowd.snapshot());
  expect(world.effects).toHaveLength(1000);
  expect(looks).toBeGreaterThan(0);
  expect(looks).toBeLessThan(20_000);
});
