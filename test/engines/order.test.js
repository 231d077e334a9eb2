import { ParticleWorld } from 'motes';
import { DrawList, Viewpoint } from 'motes/render';
import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { expect, it } from 'vitest';

const LOOKS = [{ texture: 'a' }, { texture: 'b' }, { texture: 'c', blend: 'additive' }];

/** The number of draws, and every particle in the order that an engine would draw them. */
function drawn(world, camera, options) {
  const draws = [];
  const viewpoint = new Viewpoint();
  camera.updateMatrixWorld();
  camera.position.toArray(viewpoint.position);
  const forward = camera.getWorldDirection(new Vector3());
  forward.toArray(viewpoint.forward);
  viewpoint.setPlanes(new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).elements);
  const create = (look, { positionSize }) => ({
    update({ count, sortPoint }) {
      const particles = Array.from({ length: count }, (_, i) => ({
        look,
        inView: new Vector3().fromArray(positionSize, 4 * i).applyMatrix4(camera.matrixWorldInverse),
        size: positionSize[4 * i + 3],
      }));
      if (count > 0) draws.push({ depth: forward.dot(new Vector3(...sortPoint)), particles });
    },
    dispose() {},
  });
  const list = new DrawList(world, create, options);
  list.refresh(viewpoint);
  list.dispose();
  draws.sort((a, b) => b.depth - a.depth);
  return { calls: draws.length, particles: draws.flatMap(({ particles }) => particles) };
}

function put(world, position, size, ...looks) {
  const emitters = looks.map((render) => ({ lifetime: 'forever', capacity: 4, size, render }));
  for (const emitter of world.add({ emitters }, { position }).emitters) emitter.emit(1);
}

function overlap(a, b) {
  const reach = a.size / -a.inView.z + b.size / -b.inView.z;
  return ['x', 'y'].every((axis) => 2 * Math.abs(a.inView[axis] / a.inView.z - b.inView[axis] / b.inView.z) < reach);
}

it.each([true, false])('draws whatever overlaps from far to near, from any side (batching %s)', (batching) => {
  const world = new ParticleWorld();
  for (let i = 0; i < 40; i++)
    put(
      world,
      [1.1, 2.3, 3.7].map((rate) => 6 * Math.sin(rate * i * i + rate)),
      2,
      LOOKS[i % 3],
    );
  let overlaps = 0;
  for (const eye of [
    [0, 0, 16],
    [14, 5, -3],
    [0, 18, 0],
    [-9, -9, 9],
  ]) {
    const camera = new PerspectiveCamera(90);
    camera.position.fromArray(eye);
    camera.lookAt(0, 0, 0);
    const { particles, calls } = drawn(world, camera, { batching });
    expect(particles).toHaveLength(40);
    if (batching) expect(calls).toBeLessThan(20);
    for (const [i, later] of particles.entries()) {
      for (const earlier of particles.slice(0, i)) {
        if (!overlap(earlier, later) || [earlier, later].every(({ look }) => look.blend === 'additive')) continue;
        overlaps++;
        expect(earlier.inView.z).toBeLessThan(later.inView.z + 1e-4);
      }
    }
  }
  expect(overlaps).toBeGreaterThan(50);
});

it('splits nothing where effects are apart on the screen', () => {
  const world = new ParticleWorld();
  for (let i = 0; i < 25; i++) put(world, [3 * (i % 5) - 6, 3 * Math.floor(i / 5) - 6, i / 100], 0.5, LOOKS[i % 2]);
  expect(drawn(world, new PerspectiveCamera(90).translateZ(10)).calls).toBe(2);
});

it("spends its spare draws on the nearest of a crowd, and keeps every effect's emitters in order", () => {
  const world = new ParticleWorld();
  for (let i = 0; i < 500; i++) put(world, [0, 0, -i], 1, LOOKS[0], LOOKS[1]);
  const { calls, particles } = drawn(world, new PerspectiveCamera(90).translateZ(10));
  const order = particles.map(({ look, inView }) => `${-inView.z - 10}${look.textures}`);
  expect(calls).toBe(2 + 24 + 2);
  expect(order.slice(-6)).toEqual(['2a', '2b', '1a', '1b', '0a', '0b']);
  for (let i = 0; i < 500; i++) expect(order.indexOf(`${i}a`)).toBeLessThan(order.indexOf(`${i}b`));
});
