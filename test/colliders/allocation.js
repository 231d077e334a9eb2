// Prints how much the heap grows in a step among moving colliders of every kind. Run in a process of its own.
import { getHeapSpaceStatistics } from 'node:v8';
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';

const world = new ParticleWorld();
const spray = { rate: 200, size: 0.1, speed: 5, spread: 180, position: [0, 1, 0], acceleration: [0, -10, 0] };
const [emitter] = world.add({ emitters: [{ ...spray, modules: [{ type: 'collision', providers: true }] }] }).emitters;
const colliders = new Colliders(world);
colliders.plane();
const ball = colliders.sphere();
const box = colliders.box();
colliders.tileGrid({ tiles: [1, 0, 1, 0, 0, 1], columns: 3, position: [1.5, 0] });
const hit = new Uint8Array(10);
emitter.on('collision', ({ count, collider }) => {
  for (let i = 0; i < count; i++) hit[collider[i]] = 1;
});

const position = Float64Array.of(0, 1, 1.5);
const matrix = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1);
function play(steps) {
  for (let step = 0; step < steps; step++) {
    position[0] = matrix[14] = Math.abs((step % 100) - 50) / 50;
    ball.moveTo(position, 1 / 60);
    box.setTransform(matrix, 1 / 60);
    world.step(1 / 60);
  }
}

const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
let least = Infinity;
for (let round = 0; round < 12 && least >= 8; round++) {
  play(1000);
  globalThis.gc();
  const before = used();
  play(1000);
  least = Math.min(least, (used() - before) / 1000);
}
console.log(JSON.stringify({ bytesPerStep: least, hit: [...hit.subarray(1, 5)] }));
