// What each engine's cameras can see, against the engine's own projection of points.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
import { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import { Vector3 as BabylonVector } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import {
  ArrayCamera,
  Group,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Vector3,
  WebGPUCoordinateSystem,
} from 'three';
import { describe, expect, it } from 'vitest';
import { placeViewpoint } from '../../bindings/engines/babylon/sight.ts';
import { placeViewpoint as placeInThree } from '../../bindings/engines/three/sight.ts';
import { Viewpoint } from '../../bindings/render/draw.ts';

const POINTS = Array.from({ length: 4000 }, (_, i) => [1.1, 2.3, 3.7].map((rate) => 9 * Math.sin(rate * i * i + rate)));
const SIDES = [0, 4, 8, 12, 16, 20];

function lookInThree(camera, toScene) {
  const viewpoint = new Viewpoint();
  placeInThree(viewpoint, camera, toScene);
  return viewpoint;
}

const sees = ({ planes: p }, [x, y, z]) =>
  SIDES.every((at) => p[at] * x + p[at + 1] * y + p[at + 2] * z + p[at + 3] >= 0);
const isUnlimited = ({ planes }) => planes.every((number) => number === 0);
const isOnScreen = ({ x, y, z }, least) => Math.abs(x) <= 1 && Math.abs(y) <= 1 && z >= least && z <= 1;

function expectToSee(viewpoint, isShown) {
  const shown = POINTS.filter(isShown);
  expect(shown.length).toBeGreaterThan(20);
  expect(POINTS.filter((point) => sees(viewpoint, point))).toEqual(shown);
  for (const at of SIDES) expect(Math.hypot(...viewpoint.planes.subarray(at, at + 3))).toBeCloseTo(1, 5);
}

it('has no limit where a plane is at infinity, or the matrix is broken', () => {
  const viewpoint = new Viewpoint();
  viewpoint.setPlanes([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -2, 0]);
  expect([-0.9, -1.1, -1e20].map((z) => sees(viewpoint, [0, 0, z]))).toEqual([false, true, true]);
  viewpoint.setPlanes(Array(16).fill(Number.NaN));
  expect(isUnlimited(viewpoint)).toBe(true);
});

describe('three.js', () => {
  const cameras = {
    perspective: () => new PerspectiveCamera(70, 1.5, 3, 12),
    orthographic: () => new OrthographicCamera(-4, 6, 3, -5, 3, 12),
  };

  describe.each(Object.keys(cameras))('%s', (name) => {
    it.each([
      ['WebGL', {}, -1],
      ['WebGPU', { coordinateSystem: WebGPUCoordinateSystem }, 0],
      ['reversed', { _reversedDepth: true }, 0],
    ])('sees what is projected on the screen, with %s depth', (_, settings, least) => {
      const camera = Object.assign(cameras[name](), settings).rotateY(0.4).translateZ(8);
      const view = new Group().translateX(1).rotateZ(0.5);
      view.scale.set(2, 1, -1);
      camera.updateProjectionMatrix();
      for (const node of [camera, view]) node.updateMatrixWorld();
      expectToSee(lookInThree(camera, view.matrixWorld), (point) =>
        isOnScreen(view.localToWorld(new Vector3(...point)).project(camera), least),
      );
    });
  });

  it('has no limit for an array of cameras', () => {
    const camera = new PerspectiveCamera();
    const viewpoints = [camera, new ArrayCamera([camera])].map((through) => lookInThree(through, new Matrix4()));
    expect(viewpoints.map(isUnlimited)).toEqual([false, true]);
  });
});

describe('Babylon.js', () => {
  function setUp(useRightHandedSystem = false) {
    const scene = Object.assign(new Scene(new NullEngine()), { useRightHandedSystem });
    const camera = Object.assign(new FreeCamera('camera', new BabylonVector(3, 1, -7), scene), { minZ: 3, maxZ: 12 });
    camera.setTarget(BabylonVector.Zero());
    const view = new TransformNode('view', scene);
    view.position.x = 1;
    view.scaling.set(2, 1, -1);
    const look = (through = camera) => {
      const viewpoint = new Viewpoint();
      placeViewpoint(viewpoint, through, view);
      return viewpoint;
    };
    return { scene, camera, view, look };
  }

  it.each([false, true])('sees what is projected on the screen (right-handed %s)', (rightHanded) => {
    const { camera, view, look } = setUp(rightHanded);
    const viewpoint = look();
    const toClip = view.getWorldMatrix().multiply(camera.getTransformationMatrix());
    const project = (point) => BabylonVector.TransformCoordinates(new BabylonVector(...point), toClip);
    expectToSee(viewpoint, (point) => isOnScreen(project(point), -1));
  });

  it('has no limit with a mirror or a rig, but keeps it with a glow layer', () => {
    const { scene, camera, look } = setUp();
    new GlowLayer('glow', scene);
    expect(isUnlimited(look())).toBe(false);
    const mirror = Object.assign(new MirrorTexture('mirror', 4, scene), { renderListPredicate: () => true });
    expect(isUnlimited(look())).toBe(true);
    mirror.dispose();
    expect(isUnlimited(look())).toBe(false);
    camera.setCameraRigMode(FreeCamera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_PARALLEL, { interaxialDistance: 0.1 });
    expect([camera, ...camera.rigCameras].map((eye) => isUnlimited(look(eye)))).toEqual([true, true, true]);
  });
});
