import { ParticleView } from 'motes/three';
import { MeshCollider } from 'motes/three/collider';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, it } from 'vitest';
import { column, refusal, run, single } from '../support.js';

function setUp(root, { collision, ...settings } = {}, options = undefined, world = undefined) {
  const modules = [{ type: 'collision', providers: true, ...collision }];
  const parts = single({ lifetime: 'forever', size: 0.2, ...settings, modules }, { world });
  parts.world.addCollisionProvider(new MeshCollider(root, options));
  const hits = [];
  parts.emitter.on('collision', (events) => {
    for (let i = 0; i < events.count; i++) {
      const vector = (name) => new THREE.Vector3(...['X', 'Y', 'Z'].map((axis) => events[name + axis][i]));
      hits.push({
        id: events.id[i],
        position: vector('position'),
        normal: vector('normal'),
        collider: events.collider[i],
      });
    }
  });
  return { ...parts, hits };
}

const floor = () => new THREE.Mesh(new THREE.PlaneGeometry(4, 4, 7, 7)).rotateX(-Math.PI / 2);
const rounded = (vector) => [...vector].map((part) => Number(part.toFixed(3)) + 0);

describe('MeshCollider', () => {
  it("hits where three.js's Raycaster does, on a turned and unevenly scaled knot", () => {
    const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
    const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(), material).translateY(6).rotateX(1);
    knot.scale.set(2, -1, 1.5);
    const { world, emitter, hits } = setUp(knot, { speed: 500, spread: 25, collision: { kill: true, radiusScale: 0 } });
    emitter.emit(400);
    const [x, y, z] = ['X', 'Y', 'Z'].map((axis) => column(emitter, `velocity${axis}`));
    const wanted = x.flatMap((_, id) => {
      const raycaster = new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(x[id], y[id], z[id]).normalize());
      return raycaster
        .intersectObject(knot)
        .slice(0, 1)
        .map(({ point }) => ({ id, point }));
    });
    run(world, 3);
    hits.sort((a, b) => a.id - b.id);
    expect(wanted.length).toBeGreaterThan(100);
    expect(hits.map(({ id }) => id)).toEqual(wanted.map(({ id }) => id));
    expect(Math.max(...hits.map((hit, i) => hit.position.distanceTo(wanted[i].point)))).toBeLessThan(0.002);
    expect(new Set(hits.map(({ collider }) => collider))).toEqual(new Set([knot.id]));
  });

  it('bounces a radius away, from either side', () => {
    const { world, emitter, hits } = setUp(floor(), { collision: { bounce: 0.5 } });
    for (const side of [1, -1]) emitter.emit(1, { position: [0, side, 0], velocity: [0, -4 * side, 0] });
    run(world, 30);
    expect(hits.map(({ position, normal }) => [rounded(position), rounded(normal)])).toEqual([
      [
        [0, 0.1, 0],
        [0, 1, 0],
      ],
      [
        [0, -0.1, 0],
        [0, -1, 0],
      ],
    ]);
    expect(rounded(column(emitter, 'velocityY'))).toEqual([2, -2]);
  });

  it.each([0, 0.5])('lets a particle slide across triangles and off the edge (radiusScale %f)', (radiusScale) => {
    const table = new THREE.Mesh(new THREE.BoxGeometry(4, 2, 4, 5, 5, 5)).translateY(-1);
    const { world, emitter } = setUp(table, { acceleration: [0, -10, 0], collision: { bounce: 0, radiusScale } });
    emitter.emit(1, { position: [-1.9, 0.2, 0], velocity: [2, 0, 0] });
    run(world, 100);
    expect(rounded([column(emitter, 'positionY')[0], column(emitter, 'velocityX')[0]])).toEqual([0.2 * radiusScale, 2]);
    run(world, 60);
    expect(column(emitter, 'positionY')[0]).toBeLessThan(-1);
    expect(column(emitter, 'velocityX')[0]).toBeCloseTo(2, 3);
  });

  it.each([
    ['box', 0, new THREE.BoxGeometry(2, 2, 2)],
    ['box', 0.5, new THREE.BoxGeometry(2, 2, 2)],
    ['ball', 0, new THREE.IcosahedronGeometry(1, 2)],
    ['ball', 0.5, new THREE.IcosahedronGeometry(1, 2)],
  ])('keeps fast and resting particles inside a closed %s (radiusScale %f)', (_, radiusScale, geometry) => {
    const settings = { speed: { min: 0, max: 200 }, spread: 180, acceleration: [0, -10, 0], size: 0.05 };
    const { world, emitter } = setUp(new THREE.Mesh(geometry), { ...settings, collision: { radiusScale } });
    emitter.emit(200);
    run(world, 150);
    const { min, max } = emitter.bounds();
    expect(emitter.count).toBe(200);
    expect(Math.max(...[...min, ...max].map(Math.abs))).toBeLessThanOrEqual(1);
  });

  it('stops a particle that slides on one mesh at a wall that is another', () => {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(4, 1)).translateY(0.5).translateZ(1);
    const collision = { bounce: 0, radiusScale: 0 };
    const { world, emitter } = setUp(new THREE.Group().add(floor(), wall), { acceleration: [0, -10, 0], collision });
    emitter.emit(1, { position: [0, 0.01, 0], velocity: [0, 0, 2] });
    run(world, 60);
    expect(rounded(emitter.bounds().max)).toEqual([0, 0, 1]);
  });

  it('carries a particle up on a rising floor, but not on one that teleports', () => {
    const lift = floor();
    const { world, emitter } = setUp(lift, { acceleration: [0, -10, 0], collision: { bounce: 0 } });
    emitter.emit(1, { position: [0, 0.1, 0] });
    for (let i = 0; i <= 10; i++) {
      lift.position.y = 0.3 * i;
      world.step(1 / 60);
    }
    expect(column(emitter, 'positionY')[0]).toBeCloseTo(3.1, 2);
    lift.position.y = 50;
    world.step(1 / 60);
    // It flies on at the lift's 18 units a second.
    expect(column(emitter, 'positionY')[0]).toBeCloseTo(3.4, 2);
  });

  it('lifts a rider steadily with a fixed step, and is where it stands after a restore', () => {
    const lift = floor();
    const { world, emitter, hits } = setUp(lift, { acceleration: [0, -10, 0] }, undefined, { fixedStep: 1 / 60 });
    emitter.emit(1, { position: [0, 0.1, 0] });
    const saved = world.snapshot();
    for (let frame = 1; frame <= 144; frame++) {
      lift.position.y = frame / 72;
      world.update(1 / 144);
      if (frame > 9) expect(column(emitter, 'velocityY')[0]).toBeCloseTo(2, 2);
    }
    world.restore(saved);
    lift.position.y = 0;
    run(world, 5);
    expect(column(emitter, 'positionY')[0]).toBeCloseTo(0.1, 4);
    expect(hits).toEqual([]);
  });

  it('follows meshes that come, go and change shape, and leaves their geometry as it was', () => {
    const level = new THREE.Group();
    const { world, emitter, hits } = setUp(level, { collision: { kill: true } });
    const drop = () => {
      emitter.emit(1, { position: [0.1, 5, 0.1], velocity: [0, -100, 0] });
      run(world, 6);
      return hits.splice(0).map(({ position }) => rounded(position)[1]);
    };
    const mesh = floor();
    const index = [...mesh.geometry.index.array];
    level.add(mesh);
    expect(drop()).toEqual([0.1]);
    mesh.geometry.translate(0, 0, 2);
    expect(drop()).toEqual([2.1]);
    level.remove(mesh);
    expect(drop()).toEqual([]);
    expect([...mesh.geometry.index.array]).toEqual(index);
  });

  it("honours layers, instances and the view's place", () => {
    const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
    crates.setMatrixAt(1, new THREE.Matrix4().makeTranslation(10, 1, 0));
    crates.layers.set(2);
    const { world: other } = single({});
    const view = new ParticleView(other).translateX(10);
    const level = new THREE.Group().add(crates, floor().translateX(10).translateZ(3), view);
    const { world, emitter, hits } = setUp(level, { collision: { kill: true, layerMask: 4 } }, { view });
    emitter.emit(1, { position: [0, 5, 0], velocity: [0, -100, 0] });
    run(world, 6);
    expect(hits.map(({ position, collider }) => [rounded(position), collider])).toEqual([[[0, 1.6, 0], crates.id]]);
  });

  it("hits what a geometry's own boundsTree holds, and follows its refits", () => {
    const mesh = floor();
    const { world, emitter, hits } = setUp(mesh, { collision: { kill: true } });
    const drop = () => {
      emitter.emit(1, { position: [0.1, 5, 0.2], velocity: [0, -100, 0] });
      run(world, 6);
      return hits.splice(0).map(({ position }) => rounded(position)[1]);
    };
    const simpler = new THREE.PlaneGeometry(4, 4).translate(0, 0, 1);
    mesh.geometry.boundsTree = new MeshBVH(simpler);
    expect(drop()).toEqual([1.1]);
    for (let i = 0; i < 4; i++) simpler.attributes.position.setZ(i, 2);
    mesh.geometry.boundsTree.refit();
    expect(drop()).toEqual([2.1]);
    mesh.geometry.boundsTree = new MeshBVH(mesh.geometry, { range: { start: 0, count: 3 } });
    expect(drop()).toEqual([]);
    mesh.geometry.boundsTree = null;
    expect(drop()).toEqual([0.1]);
  });

  it('calls a subclass that overrides collide', () => {
    class Trapdoor extends MeshCollider {
      isOpen = false;
      collide(context) {
        if (!this.isOpen) super.collide(context);
      }
    }
    const modules = [{ type: 'collision', providers: true, bounce: 0 }];
    const { world, emitter } = single({ lifetime: 'forever', size: 0.2, acceleration: [0, -10, 0], modules });
    const door = new Trapdoor(floor());
    world.addCollisionProvider(door);
    emitter.emit(1, { position: [0, 1, 0] });
    run(world, 60);
    expect(column(emitter, 'positionY')[0]).toBeCloseTo(0.1, 3);
    door.isOpen = true;
    run(world, 60);
    expect(column(emitter, 'positionY')[0]).toBeCloseTo(-4.9, 2);
  });

  it('can be called from a provider of your own', () => {
    const modules = [{ type: 'collision', providers: true, bounce: 0 }];
    const { world, emitter } = single({ lifetime: 'forever', size: 0.2, acceleration: [0, -10, 0], modules });
    const inner = new MeshCollider(floor());
    world.addCollisionProvider({ collide: (context) => inner.collide(context) });
    emitter.emit(1, { position: [-1, 1, 0], velocity: [1, 0, 0] });
    run(world, 90);
    expect(rounded([column(emitter, 'positionY')[0], column(emitter, 'velocityX')[0]])).toEqual([0.1, 1]);
  });

  it('follows a shear, and passes over broken triangles', () => {
    const slope = floor();
    slope.geometry.attributes.position.setX(0, Number.NaN);
    slope.geometry.index.setX(7, 9999);
    const parent = new THREE.Group().add(new THREE.Group().add(slope).rotateZ(Math.PI / 4));
    parent.scale.set(2, 1, 1);
    const { world, emitter, hits } = setUp(parent, { collision: { kill: true, radiusScale: 0 } });
    emitter.emit(1, { position: [1, 5, 0.1], velocity: [0, -100, 0] });
    run(world, 6);
    expect(hits.map(({ position }) => rounded(position))).toEqual([[1, 0.5, 0.1]]);
  });

  it('ignores flattened meshes and particles with a NaN, and refuses what is no object', () => {
    const hidden = floor().translateZ(1);
    hidden.scale.setScalar(0);
    const { world, emitter, hits } = setUp(new THREE.Group().add(hidden, floor(), new THREE.Mesh()));
    emitter.emit(2, { position: [0, 2, 0], velocity: [0, -100, 0] });
    emitter.particles.positionX[0] = Number.NaN;
    run(world, 3);
    expect(hits.map(({ id, position }) => [id, rounded(position)])).toEqual([[1, [0, 0.1, 0]]]);
    expect(refusal(() => new MeshCollider(new THREE.BoxGeometry())).path).toBe('root');
  });
});
