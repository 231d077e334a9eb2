import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { command } from '../package/support.js';
import { inProject, runIn } from './support.js';

test('Next.js renders motes/r3f on the server, and sweeps in a route', async () => {
  vi.stubEnv('NEXT_TELEMETRY_DISABLED', '1');
  vi.stubEnv('NODE_ENV', 'production');
  // Both are static, so the build runs its own bundles of them.
  await command(inProject('app'), process.execPath, 'node_modules/next/dist/bin/next', 'build').finally(
    vi.unstubAllEnvs,
  );
  expect(readFileSync(inProject('app', '.next/server/app/sweep.body'), 'utf8')).toBe('[3,5]');
  expect(readFileSync(inProject('app', '.next/server/app/index.html'), 'utf8')).toContain('<canvas');
}, 300_000);

test("Vue's ref holds a world, and wraps no class that has private fields", async () => {
  const source = `
    import { ParticleWorld } from 'motes';
    import { isProxy, reactive, ref } from 'vue';
    const world = ref(new ParticleWorld());
    const effect = ref(world.value.add(reactive({ emitters: [{ capacity: 8, bursts: [{ count: 3 }] }] })));
    world.value.update(0.1);
    ref(effect.value.emitters[0]).value.emit(1);
    const wrapped = [];
    let tried = 0;
    for (const entry of ['', '/colliders', '/render', '/three', '/three/collider', '/babylon', '/babylon/collider', '/babylon/collider', '/pixi', '/webgl']) {
      for (const [name, Class] of Object.entries(await import('motes' + entry))) {
        if (!/^class .*#\\w/s.test(Class) && name !== 'ParticleView') continue;
        tried++;
        if (isProxy(reactive(Object.create(Class.prototype)))) wrapped.push(entry + ' ' + name);
      }
    }
    console.log(JSON.stringify({ count: world.value.particleCount, wrapped, tried }));`;
  const { count, wrapped, tried } = JSON.parse(await runIn('app', source));
  expect({ count, wrapped }).toEqual({ count: 4, wrapped: [] });
  expect(tried).toBeGreaterThan(9);
});
