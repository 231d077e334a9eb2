import {
  Box3,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Matrix4,
  Mesh,
  Sphere,
  StreamDrawUsage,
} from 'three';
import type { StreamArrays } from '../../core/memory/streams.js';
import { type BufferLayout, type Geometry, instanceBuffersOf } from '../../render/buffers.js';
import type { Draw } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { geometryOf } from '../../render/shaders/program.js';

const inverse = /* @__PURE__ */ new Matrix4();

/** The mesh of one draw. */
export class DrawMesh extends Mesh<InstancedBufferGeometry, Material> {
  #streams: InterleavedBuffer[] = [];

  constructor(material: Material) {
    super(undefined, material);
    this.name = 'Motes';
    this.matrixAutoUpdate = false;
    // The draw list culls each effect, and the bounding sphere is only a point to sort by.
    this.frustumCulled = false;
  }

  load(look: Look, arrays: StreamArrays): void {
    this.geometry = createGeometry(geometryOf(look));
    for (const layout of instanceBuffersOf(look, arrays)) {
      const buffer = new InstancedInterleavedBuffer(layout.array, layout.width).setUsage(StreamDrawUsage);
      // One range is kept for good, since renderers would clear it and a new one would be garbage.
      buffer.addUpdateRange(0, 0);
      buffer.clearUpdateRanges = keep;
      addAttributes(this.geometry, buffer, layout);
      this.#streams.push(buffer);
    }
  }

  /** Frees the buffers, and lets go of the arrays, which may hold a whole WebAssembly memory. */
  unload(): void {
    this.geometry.dispose();
    this.geometry.attributes = {};
    this.#streams = [];
  }

  /** Called in the middle of rendering, after the scene's matrices have been updated. */
  show({ count, transform, sortPoint }: Draw, parentMatrix: Matrix4): void {
    this.visible = count > 0;
    if (count === 0) return;
    this.geometry.instanceCount = count;
    for (let i = 0; i < this.#streams.length; i++) {
      const buffer = this.#streams[i];
      buffer.updateRanges[0].count = count * buffer.stride;
      buffer.needsUpdate = true;
    }

    // three.js orders transparent objects by the centres of their bounding spheres.
    const center = (this.geometry.boundingSphere as Sphere).center.fromArray(sortPoint);
    if (transform) center.applyMatrix4(inverse.copy(this.matrix.fromArray(transform)).invert());
    else this.matrix.identity();
    this.matrixWorld.multiplyMatrices(parentMatrix, this.matrix);
    if (Number.isNaN(center.x)) center.setScalar(0);
  }

  /** Particles are not picked. */
  override raycast(): void {}
}

function keep(): void {}

/** Each vertex ends with a `position` of zeros, so a pass that overrides the material draws nothing. */
function createGeometry(shape: Geometry): InstancedBufferGeometry {
  const { array, width, indices } = shape;
  const count = array.length / width;
  const vertices = new InterleavedBuffer(new Float32Array(count * (width + 3)), width + 3);
  for (let i = 0; i < count; i++) vertices.set(array.subarray(i * width, (i + 1) * width), i * vertices.stride);
  const geometry = new InstancedBufferGeometry();
  geometry.instanceCount = 0;
  geometry.setIndex([...indices]);
  geometry.setAttribute('position', new InterleavedBufferAttribute(vertices, 3, width));
  addAttributes(geometry, vertices, shape);
  geometry.boundingSphere = new Sphere();
  geometry.boundingBox = new Box3();
  return geometry;
}

function addAttributes(geometry: InstancedBufferGeometry, buffer: InterleavedBuffer, layout: BufferLayout): void {
  for (const { name, size, offset } of layout.attributes)
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset, layout.type === 'unorm8'));
}
