// npm run bench:meshes [-- --count 50000]
// The processor's part of a frame of tumbling meshes: a step, and filling the buffers that three.js would upload.
import assert from 'node:assert/strict';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { BoxGeometry, MeshStandardMaterial, PerspectiveCamera } from 'three';
import { figure, printHeading, printRow, readOptions } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const { count } = readOptions({ count: 50_000 });
const model = { geometry: new BoxGeometry(), material: new MeshStandardMaterial() };
const scene = { count, dt: 1 / 60, speed: 1, gravity: 0.01, spin: 180, ...model };

/** @param {string} mesh */
function createMotes(mesh) {
  const world = new ParticleWorld();
  const angle = { min: -180, max: 180 };
  const spin = { min: -scene.spin, max: scene.spin };
  world.add({
    emitters: [
      {
        bursts: [{ count }],
        lifetime: 1e4,
        speed: scene.speed,
        spread: 180,
        acceleration: [0, -scene.gravity, 0],
        rotation3d: [angle, angle, angle],
        angularVelocity3d: [spin, spin, spin],
        render: { mode: 'mesh', mesh },
      },
    ],
  });
  /** @type {any} */
  const meshes = new ParticleView(world, { meshes: { model } }).getObjectByProperty('isLOD', true);
  const camera = new PerspectiveCamera(90, 1, 1, 1e6).translateZ(1e5);
  camera.updateMatrixWorld();
  /** @returns {any} */
  const drawn = () => meshes.getObjectByProperty('isMesh', true);
  return {
    frame() {
      world.update(scene.dt);
      meshes.update(camera);
    },
    countDrawn: () => drawn().geometry.instanceCount ?? drawn().count,
    firstTurn: () => (drawn().instanceMatrix ?? drawn().geometry.attributes.particle_orientation).array[0],
  };
}

const peer = new URL('peers/quarks-meshes.js', import.meta.url).href;
const [own, solid, quarks] = [createMotes('model'), createMotes('builtin:cube'), (await import(peer)).create(scene)];
for (const { frame, countDrawn, firstTurn } of [own, solid, quarks]) {
  for (let i = 0; i < 8; i++) frame();
  const before = firstTurn();
  frame();
  assert(countDrawn() === count && firstTurn() !== before, 'every mesh should be drawn, and tumbling');
}

const times = medianTimes({ own: own.frame, solid: solid.frame, quarks: quarks.frame });
printHeading(`Milliseconds a frame for ${count} tumbling meshes`, ['Mesh', 'Motes', 'three.quarks', 'Ratio']);
for (const [name, time] of Object.entries({ "The engine's own": times.own, 'A built-in solid': times.solid }))
  printRow([name, figure(time), figure(times.quarks), `${figure(times.quarks / time)}×`]);
