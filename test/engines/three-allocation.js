// Prints how much the heap grows in a frame of updating and preparing to draw. Run in a process of its own.
import { getHeapSpaceStatistics } from 'node:v8';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { Group, PerspectiveCamera } from 'three';

const world = new ParticleWorld();
const view = new ParticleView(world);
const camera = new PerspectiveCamera().translateZ(9.5);
camera.updateMatrixWorld();
const ship = new Group().translateX(0.5);
const base = { rate: 40, lifetime: { min: 0.5, max: 1 }, speed: 1, spread: 90 };
const emitters = [
  { ...base, render: { sort: 'depth' } },
  { ...base, space: 'local', render: { mode: 'stretched', sort: 'depth' } },
  { ...base, space: 'local', capacity: 5000, render: { blend: 'additive', sort: 'newest' } },
];
for (let i = 0; i < 8; i++)
  view.attach(world.add({ emitters }), ship, { offset: [i, 0.5, 0], rotation: [0, 10 * i, 0] });

const hook = view.getObjectByProperty('isLOD', true);
function play(frames) {
  for (let i = 0; i < frames; i++) {
    ship.position.x = -ship.position.x;
    world.update(0.015625);
    hook.update(camera);
  }
}
const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

play(6000);
const rounds = Array.from({ length: 4 }, () => {
  gc();
  const before = used();
  play(1000);
  return (used() - before) / 1000;
});
console.log(JSON.stringify({ bytesPerFrame: Math.min(...rounds.map(Math.abs)), particles: world.particleCount }));
