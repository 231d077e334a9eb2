import {
  Box3,
  BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Matrix4,
  Mesh,
  Sphere,
  StreamDrawUsage,
} from 'three';
import { type Draw, type InstanceArrays, WIDTHS } from '../../render/draw.js';

type Stream = InstancedBufferAttribute | InstancedInterleavedBuffer;

const inverse = /* @__PURE__ */ new Matrix4();

/** The mesh of one draw. */
export class Sprites extends Mesh<InstancedBufferGeometry, Material> {
  #streams: { readonly buffer: Stream; readonly width: number }[] = [];

  constructor(material: Material) {
    super(undefined, material);
    this.name = 'Motes';
    this.matrixAutoUpdate = false;
    // The size of a sprite is not known without visiting it, so no bounds would be both cheap and safe.
    this.frustumCulled = false;
  }

  load(arrays: InstanceArrays): void {
    const geometry = quad();
    this.geometry = geometry;
    const add = (name: string, array: Float32Array | Uint8Array, width: number) => {
      const attribute = new InstancedBufferAttribute(array, width, array instanceof Uint8Array);
      geometry.setAttribute(name, attribute);
      this.#stream(attribute, width);
    };
    add('particlePositionSize', arrays.positionSize, WIDTHS.positionSize);
    add('particleColor', arrays.color, WIDTHS.color);
    add('particleRotation', arrays.rotation, WIDTHS.rotation);
    add('particleFrame', arrays.frame, WIDTHS.frame);
    if (arrays.velocity) add('particleVelocity', arrays.velocity, WIDTHS.velocity);
    if (arrays.transform) {
      const rows = new InstancedInterleavedBuffer(arrays.transform, WIDTHS.transform);
      for (let row = 0; row < 3; row++)
        geometry.setAttribute(`particleRow${row}`, new InterleavedBufferAttribute(rows, 4, 4 * row));
      this.#stream(rows, WIDTHS.transform);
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
      const { buffer, width } = this.#streams[i];
      buffer.updateRanges[0].count = count * width;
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

  /** One range is kept for good, since renderers would clear it and a new one would be garbage. */
  #stream(buffer: Stream, width: number): void {
    buffer.setUsage(StreamDrawUsage);
    buffer.addUpdateRange(0, 0);
    buffer.clearUpdateRanges = keep;
    this.#streams.push({ buffer, width });
  }
}

function keep(): void {}

/** Corners come from `uv`. Positions are all zero, so a pass that overrides the material draws nothing. */
function quad(): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex([0, 1, 2, 2, 1, 3]);
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(12), 3));
  geometry.setAttribute('uv', new BufferAttribute(new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), 2));
  geometry.boundingSphere = new Sphere();
  geometry.boundingBox = new Box3();
  return geometry;
}
