import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { importEffect } from 'motes/import';
import { renderEffect } from 'motes/node';
import { ParticleView } from 'motes/three';
import { MeshCollider } from 'motes/three/collider';
import { Group } from 'three';
import { expect, test } from 'vitest';

const world = new ParticleWorld();

test.each([
  ['sead', 'seed', (options) => world.add({ emitters: [] }, options)],
  ['radus', 'radius', (options) => new Colliders(world).sphere(options)],
  ['batchng', 'batching', (options) => new ParticleView(world, options)],
  ['veiw', 'view', (options) => new MeshCollider(new Group(), options)],
  ['texturSize', 'textureSize', (options) => importEffect('{}', options)],
  ['zom', 'zoom', (options) => renderEffect('fire', options)],
])('%s is answered with %s', async (typed, meant, call) => {
  await expect(async () => call({ [typed]: 1 })).rejects.toMatchObject({
    code: 'unknown-key',
    path: `options.${typed}`,
    reason: `unknown key. Did you mean "${meant}"?`,
  });
});
