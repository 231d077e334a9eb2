import { Bone as BabylonBone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton as BabylonSkeleton } from '@babylonjs/core/Bones/skeleton.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleView as BabylonView } from 'motes/babylon';
import { ParticleView } from 'motes/three';
import { Bone, BoxGeometry, Float32BufferAttribute, Skeleton, SkinnedMesh } from 'three';
import { describe, expect, it } from 'vitest';
import { dot, expectNear, matrix, minus, positions, velocities } from '../modules/support.js';
import { refusal, single } from '../support.js';

const JOINTS = Array(4 * 24).fill(0);
const WEIGHTS = JOINTS.map((_, i) => Number(i % 4 === 0));

/** Each makes a cube, 2 across, at x = 10, which one bone lifts. */
const ENGINES = {
  'three.js'(world) {
    const geometry = new BoxGeometry(2, 2, 2);
    geometry.setAttribute('skinIndex', new Float32BufferAttribute(JOINTS, 4));
    geometry.setAttribute('skinWeight', new Float32BufferAttribute(WEIGHTS, 4));
    const bone = new Bone();
    const mesh = new SkinnedMesh(geometry).add(bone);
    mesh.bind(new Skeleton([bone]));
    mesh.position.x = 10;
    return { view: new ParticleView(world), mesh, lift: (y) => bone.position.setY(y) };
  },
  'Babylon.js'(world) {
    const scene = new Scene(new NullEngine());
    const mesh = CreateBox('cube', { size: 2 }, scene);
    mesh.setVerticesData('matricesIndices', JOINTS, false, 4);
    mesh.setVerticesData('matricesWeights', WEIGHTS, false, 4);
    mesh.skeleton = new BabylonSkeleton('rig', 'rig', scene);
    const bone = new BabylonBone('root', mesh.skeleton, null, Matrix.Identity());
    mesh.position.x = 10;
    return { view: new BabylonView(world, scene), mesh, lift: (y) => bone.setPosition(new Vector3(0, y, 0)) };
  },
};

describe.each(Object.keys(ENGINES))('a character that dissolves, in %s', (engine) => {
  it.each([1, -2])('sheds particles outward from its skin, in an effect scaled by %d', (scale) => {
    const transform = matrix({ position: [3, 4, 5], degrees: 30, scale });
    const { world, effect, emitter } = single({ direction: 'outward', speed: 1 }, { transform });
    const { view, mesh, lift } = ENGINES[engine](world);
    const expectSkinAt = (y) => {
      world.update(1 / 60);
      effect.restart();
      emitter.emit(200);
      const offsets = positions(emitter).map((point) => minus(point, [10, y, 0]));
      expectNear(
        offsets.map((offset) => Math.max(...offset.map(Math.abs))),
        Array(200).fill(1),
      );
      expectNear(
        velocities(emitter).map((velocity, i) => dot(velocity, offsets[i])),
        Array(200).fill(Math.abs(scale)),
        1e-3,
      );
    };
    const stop = view.emitFrom(emitter, mesh);
    for (const y of [3, 7]) {
      lift(y);
      expectSkinAt(y);
    }
    stop();
    lift(20);
    expectSkinAt(7);
    expect(refusal(() => view.emitFrom(emitter, {})).path).toBe('mesh');
    view.emitFrom(emitter, mesh);
    effect.dispose();
    world.update(1 / 60);
  });
});
