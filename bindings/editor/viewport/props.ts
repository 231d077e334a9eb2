// Things to try the effect against: a lit floor, and a few colliders.
import { effect, signal, untracked } from '@preact/signals';
import {
  type Box3,
  BoxGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { Colliders } from '../../colliders/index.js';
import { roundUp } from '../fields/numbers.js';
import { showChange, world } from './player.js';
import { background, hasColliders, hasFloor } from './preview.js';

export interface Obstacle {
  readonly name: 'Ball' | 'Block' | 'Ramp';
  readonly place: readonly [x: number, y: number, z: number];
  readonly size: number;
}

export const obstacles = signal<readonly Obstacle[]>([]);

/** Where the effect will meet them, and of a size to suit it. */
export function arrangeObstacles(box: Box3, isFlat: boolean): void {
  const span = box.isEmpty() ? new Vector3().setScalar(isFlat ? 240 : 4) : box.getSize(new Vector3());
  const centre = box.isEmpty() ? new Vector3() : box.getCenter(new Vector3());
  const size = roundUp(Math.max(span.x, span.y, span.z) / 10);
  const at = (across: number, up: number): Obstacle['place'] => {
    const place = centre
      .clone()
      .add(new Vector3(across * Math.max(span.x / 2, 2 * size), up * span.y * (isFlat ? -1 : 1), 0));
    return [place.x, place.y, isFlat ? 0 : place.z];
  };
  obstacles.value = [
    { name: 'Ball', place: at(0.1, 0.1), size },
    { name: 'Block', place: at(-0.65, -0.25), size },
    { name: 'Ramp', place: at(0.8, -0.25), size },
  ];
}

function poseOf({ name, place, size }: Obstacle, isFlat: boolean): { pose: Matrix4; sides: [number, number, number] } {
  const tilt = name === 'Ramp' ? (isFlat ? -0.45 : 0.45) : 0;
  const sides: [number, number, number] = name === 'Ramp' ? [2 * size, size / 6, 1.5 * size] : [size, size, size];
  return { pose: new Matrix4().makeRotationZ(tilt).setPosition(...place), sides };
}

/** A disc of radius 1 that fades into the background at its rim. */
function createFloor() {
  const geometry = new RingGeometry(0, 1, 48, 16).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, i) => {
    return [1, 1, 1, 1 - MathUtils.smoothstep(Math.hypot(position.getX(i), position.getZ(i)), 0.1, 1)];
  });
  geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4));
  const material = new MeshLambertMaterial({ vertexColors: true, transparent: true });
  return Object.assign(new Mesh(geometry, material), { renderOrder: -2 });
}

export class Props extends Group {
  readonly #floor = createFloor();
  readonly #material = new MeshLambertMaterial({ color: 0x6f7c96, side: DoubleSide });
  readonly #stop: () => void;
  readonly #isFlat: boolean;

  constructor(isFlat: boolean, redraw: () => void) {
    super();
    this.#isFlat = isFlat;
    this.add(this.#floor);
    // The lights are placed for a view from above.
    if (isFlat) this.#material.emissive.set(0x6f7c96);
    this.#stop = effect(() => {
      this.#floor.visible = hasFloor.value && !isFlat;
      redraw();
      return hasColliders.value ? this.#build() : undefined;
    });
  }

  get isEmpty(): boolean {
    return !this.children.some(({ visible }) => visible);
  }

  /** `reach` is about how much of the world is in view. */
  fit(target: Vector3, reach: number): void {
    this.#floor.material.color.set(background.value === 'light' ? 0xb4b6ba : 0x34373e);
    // Just under y = 0, so that neither the grid nor a sprite that lies there fights with it.
    this.#floor.position.set(target.x, -reach / 2000, target.z);
    this.#floor.scale.setScalar(reach * 2.5);
  }

  override dispose(): void {
    this.#stop();
    for (const each of [this.#floor.geometry, this.#floor.material, this.#material]) each.dispose();
  }

  /** Returns how to take them away again. */
  #build(): () => void {
    const colliders = new Colliders(world);
    if (this.#floor.visible) colliders.plane();
    const meshes = obstacles.value.map((obstacle) => {
      const { pose, sides } = poseOf(obstacle, this.#isFlat);
      const isBall = obstacle.name === 'Ball';
      if (isBall) colliders.sphere({ transform: pose.elements, radius: obstacle.size / 2 });
      else colliders.box({ transform: pose.elements, size: sides });
      const mesh = new Mesh(isBall ? new SphereGeometry(obstacle.size / 2) : new BoxGeometry(...sides), this.#material);
      mesh.applyMatrix4(pose);
      this.add(mesh);
      return mesh;
    });
    untracked(showChange);
    return () => {
      colliders.dispose();
      for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
      showChange();
    };
  }
}
