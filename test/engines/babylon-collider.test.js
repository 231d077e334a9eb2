import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { MeshCollider } from 'motes/babylon/collider';
import { expect, it } from 'vitest';
import { expectNear, positions, record } from '../modules/support.js';
import { refusal, run, single } from '../support.js';

function setUp(collision = { kill: true }, makeOptions = () => undefined) {
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  const level = new TransformNode('level', scene);
  const parts = single({ lifetime: 9, size: 0.2, modules: [{ type: 'collision', providers: true, ...collision }] });
  const collider = new MeshCollider(level, makeOptions(scene));
  const leave = parts.world.addCollisionProvider(collider);
  const hits = record(parts.emitter, 'collision');
  const drop = (x) => {
    parts.emitter.emit(1, { position: [x, 9, 0.1], velocity: [0, -200, 0] });
    run(parts.world, 6);
    return hits.splice(0).map(({ position, collider }) => [Number(position[1].toFixed(3)), collider]);
  };
  const add = (mesh) => Object.assign(mesh, { parent: level });
  return { ...parts, scene, collider, leave, drop, add };
}

it('follows meshes that come, move, change shape and go', () => {
  const { scene, collider, leave, drop, add } = setUp();
  const ground = add(CreateGround('ground', { width: 4, height: 4, updatable: true }, scene));
  expect(drop(0)).toEqual([[0.1, ground.uniqueId]]);
  ground.position.y = -20;
  expect(drop(0)).toEqual([]);
  ground.position.y = 0;
  ground.updateMeshPositions((data) => {
    for (let i = 1; i < data.length; i += 3) data[i] = 2;
  }, false);
  collider.refresh(ground);
  expect(drop(0).at(-1)).toEqual([2.1, ground.uniqueId]);
  ground.setEnabled(false);
  expect(drop(0)).toEqual([]);
  ground.setEnabled(true);
  leave();
  expect(drop(0)).toEqual([]);
});

it("honours instances, thin instances, layers and the view's place", () => {
  const placeView = (scene) => {
    const view = new TransformNode('view', scene);
    view.position.y = -1;
    return { view };
  };
  const { scene, drop, add } = setUp({ kill: true, layerMask: 1 }, placeView);
  const crate = add(CreateBox('crate', {}, scene));
  const copy = add(crate.createInstance('copy'));
  copy.position.set(3, 1, 0);
  const thin = add(CreateBox('thin', {}, scene));
  thin.thinInstanceAdd([Matrix.Translation(6, 2, 0), Matrix.Translation(9, 3, 0)]);
  crate.layerMask = 2;
  expect([0, 3, 6, 9].flatMap(drop)).toEqual([
    [2.6, copy.uniqueId],
    [3.6, thin.uniqueId],
    [4.6, thin.uniqueId],
  ]);
});

it('puts one that is born in a face in front of it, and refuses what is no node', () => {
  const { world, emitter, scene, add } = setUp({});
  add(CreateGround('ground', { width: 4, height: 4 }, scene));
  emitter.emit(1, { position: [0.3, 0, 0.1], velocity: [0, 6, 0] });
  run(world, 10);
  expectNear(positions(emitter)[0][1], 1, 0.01);
  expect(refusal(() => new MeshCollider({})).path).toBe('root');
});
