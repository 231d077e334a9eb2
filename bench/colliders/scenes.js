// Particles in a level. Each scene returns its world, and how many particles it must have.
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { MeshCollider } from 'motes/three/collider';
import { Mesh, PlaneGeometry } from 'three';
import { DT } from '../scenes.js';

const PARTICLES = 20_000;

/** @typedef {{ world: ParticleWorld, alive: number, before?: () => void, buildMs?: number }} Staged */

/** Spreads numbers evenly over −0.5 to 0.5. @type {(i: number, axis: number) => number} */
const spread = (i, axis) => ((i * [0.8191725134, 0.6710436067, 0.5497004779][axis]) % 1) - 0.5;

/** @type {(world: ParticleWorld, size: number[], settings: object, collision?: object) => void} */
function fill(world, size, settings, collision = {}) {
  const modules = /** @type {never} */ ([
    { type: 'box', size },
    { type: 'collision', providers: true, ...collision },
  ]);
  world.add({ emitters: [{ rate: PARTICLES / 2, lifetime: 2, size: 0.05, modules, ...settings }] });
}

/** @type {(count: number, moves?: boolean) => (world: ParticleWorld) => Staged} */
const spheres = (count, moves) => (world) => {
  const side = 20 * Math.sqrt(count / 1000);
  fill(world, [side, 5, side], { speed: 2, spread: 180 });
  const colliders = new Colliders(world);
  const homes = Array.from({ length: count }, (_, i) => [side * spread(i, 0), 5 * spread(i, 1), side * spread(i, 2)]);
  const balls = homes.map((position) => colliders.sphere({ position, radius: 0.3 }));
  const place = new Float64Array(3);
  const before = () => {
    for (let i = 0; i < count; i++) {
      place.set(homes[i]);
      place[i % 3] += Math.sin(2 * world.time) * spread(i, 1);
      balls[i].moveTo(place, DT);
    }
  };
  return { world, alive: PARTICLES, before: moves ? before : undefined };
};

/** @type {(triangles: number, alive?: number) => (world: ParticleWorld) => Staged} */
export const hills =
  (triangles, alive = PARTICLES) =>
  (world) => {
    const cells = Math.ceil(Math.sqrt(triangles / 2));
    const geometry = new PlaneGeometry(40, 40, cells, cells).rotateX(-Math.PI / 2);
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++)
      position.setY(i, 0.5 * Math.sin(position.getX(i)) * Math.cos(position.getZ(i)));
    fill(
      world,
      [30, 0, 30],
      { rate: alive / 2, position: [0, 1.5, 0], acceleration: [0, -9.81, 0] },
      { bounce: 0.2, friction: 0.3 },
    );
    const start = performance.now();
    world.addCollisionProvider(new MeshCollider(new Mesh(geometry)));
    return { world, alive, buildMs: performance.now() - start };
  };

/** @type {(boxes: number) => (world: ParticleWorld) => Staged} */
const apart = (boxes) => (world) => {
  const effect = {
    emitters: [{ rate: 50, lifetime: 2, size: 0.05, spread: 180, modules: [{ type: 'collision', providers: true }] }],
  };
  for (let seed = 0; seed < 200; seed++) {
    const transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 20 * (seed % 20), 0, 20 * Math.floor(seed / 20), 1];
    world.add(/** @type {never} */ (effect), { seed, transform });
  }
  const colliders = new Colliders(world);
  for (let i = 0; i < boxes; i++) colliders.box({ position: [20 * (i % 20) + 10, 0, 4 * Math.floor(i / 20)] });
  return { world, alive: PARTICLES };
};

/** `isNew` scenes would take another build minutes. */
export const SCENES = {
  spheres: { about: '1,000 spheres', setUp: spheres(1000) },
  mesh: { about: 'Resting on 100,000 triangles', setUp: hills(100_000) },
  ten: { about: '200 effects, and 10 boxes near none', setUp: apart(10) },
  thousand: { about: '200 effects, and 1,000 boxes near none', setUp: apart(1000) },
  many: { about: '10,000 spheres', setUp: spheres(10_000), isNew: true },
  moving: { about: '1,000 moving spheres', setUp: spheres(1000, true), isNew: true },
  million: { about: 'Resting on a million triangles', setUp: hills(1_000_000), isNew: true },
  threads: { about: 'Resting on 100,000 triangles, on two threads', setUp: hills(100_000), isNew: true, threads: 2 },
};

/** @param {keyof typeof SCENES} name */
export async function stage(name) {
  const scene = SCENES[name];
  const world =
    'threads' in scene
      ? await (await import('motes/threads')).createThreadedWorld({ threads: scene.threads })
      : new ParticleWorld();
  return scene.setUp(world);
}
