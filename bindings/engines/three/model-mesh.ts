import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  Sphere,
  StreamDrawUsage,
} from 'three';
import type { StreamArrays } from '../../core/memory/streams.js';
import type { Draw } from '../../render/draw.js';
import { oversizeOf } from '../../render/meshes.js';

/** A `Mesh`, or just these parts of one. Its own position, rotation and scale are not used. */
export interface Model {
  readonly geometry: BufferGeometry;
  readonly material: Material | Material[];
  /** True when left out, as is `receiveShadow`. */
  readonly castShadow?: boolean;
  readonly receiveShadow?: boolean;
}

export function isModel(model: unknown): boolean {
  const { geometry, material } = (model ?? {}) as Partial<Model>;
  return Boolean(geometry?.isBufferGeometry && [material].flat()[0]?.isMaterial);
}

/** The instances of one of the user's meshes, with its own geometry and material. */
export class ModelMesh extends InstancedMesh {
  readonly oversize: number;
  readonly #model: Model;

  constructor(model: Model, { matrix, linearColor }: StreamArrays) {
    super(model.geometry, model.material, 0);
    this.name = 'Motes';
    this.#model = model;
    this.instanceMatrix = streamed(matrix as Float32Array, 16);
    this.instanceColor = streamed(linearColor as Float32Array, 4);
    this.matrixAutoUpdate = false;
    // The draw list culls each effect, and the bounding sphere is only a point to sort by.
    this.frustumCulled = false;
    this.boundingSphere = new Sphere();
    this.boundingBox = new Box3();
    if (!model.geometry.boundingSphere) model.geometry.computeBoundingSphere();
    const { center, radius } = model.geometry.boundingSphere as Sphere;
    this.oversize = oversizeOf(center.length() + radius);
  }

  /** Called in the middle of rendering, after the scene's matrices have been updated. */
  show({ count, sortPoint }: Draw, parentMatrix: Matrix4): void {
    const { material, castShadow = true, receiveShadow = true } = this.#model;
    this.material = material;
    this.castShadow = castShadow;
    this.receiveShadow = receiveShadow;
    this.visible = count > 0;
    this.count = count;
    if (count === 0) return;
    upload(this.instanceMatrix, count);
    upload(this.instanceColor as BufferAttribute, count);
    this.boundingSphere?.center.fromArray(sortPoint);
    this.matrixWorld.copy(parentMatrix);
  }

  /** Particles are not picked. */
  override raycast(): void {}
}

function streamed(array: Float32Array, width: number): InstancedBufferAttribute {
  const attribute = new InstancedBufferAttribute(array, width).setUsage(StreamDrawUsage);
  // One range is kept for good, since renderers would clear it and a new one would be garbage.
  attribute.addUpdateRange(0, 0);
  attribute.clearUpdateRanges = () => {};
  return attribute;
}

function upload(attribute: BufferAttribute, count: number): void {
  attribute.updateRanges[0].count = count * attribute.itemSize;
  attribute.needsUpdate = true;
}
