// npm run bench:trails [-- --count 5000 --points 32]
// The processor's part of a frame: a step, and filling the buffers that three.js would upload.
import assert from 'node:assert/strict';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { PerspectiveCamera } from 'three';
import { figure, printHeading, printRow, readOptions } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const { count, points } = readOptions({ count: 5000, points: 32 });
const scene = { count, points, dt: 1 / 60, speed: 1, gravity: 0.01 };

function createMotes() {
  const world = new ParticleWorld();
  /** @type {[number, number][]} */
  const width = [
    [0, 1],
    [1, 0],
  ];
  world.add({
    emitters: [
      {
        bursts: [{ count }],
        lifetime: 1e4,
        speed: scene.speed,
        spread: 180,
        acceleration: [0, -scene.gravity, 0],
        modules: [{ type: 'trail', points, lifetime: (points - 1) * scene.dt, width }],
        render: { mode: 'none' },
      },
    ],
  });
  /** @type {any} */
  const meshes = new ParticleView(world).getObjectByProperty('isLOD', true);
  const camera = new PerspectiveCamera(90, 1, 1, 1e6).translateZ(1e5);
  camera.updateMatrixWorld();
  return {
    frame() {
      world.update(scene.dt);
      meshes.update(camera);
    },
    countLinks() {
      const { attributes, instanceCount } = meshes.children[0].geometry;
      /** @type {Float32Array} */
      const us = attributes.particle_stripU.array.subarray(0, 4 * instanceCount);
      return us.filter((u, i) => i % 4 < 3 && u < 1).length;
    },
  };
}

const peer = new URL('peers/quarks-trails.js', import.meta.url).href;
const [motes, quarks] = [createMotes(), (await import(peer)).create(scene)];
for (const { frame, countLinks } of [motes, quarks]) {
  for (let i = 0; i < points + 8; i++) frame();
  assert(countLinks() >= count * (points - 2), 'every trail should be drawn in full');
}

const times = medianTimes({ motes: motes.frame, quarks: quarks.frame });
printHeading(`Milliseconds a frame for ${count} trails of ${points} points`, ['Motes', 'three.quarks', 'Ratio']);
printRow([figure(times.motes), figure(times.quarks), `${figure(times.quarks / times.motes)}×`]);
