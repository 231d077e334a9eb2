import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { WebGPUDrawContext } from '@babylonjs/core/Engines/WebGPU/webgpuDrawContext.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type {} from '@babylonjs/core/Rendering/depthPeelingSceneComponent.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import { instanceBuffersOf, type VertexBuffer as Source } from '../../render/buffers.js';
import type { Draw } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { geometryOf } from '../../render/shaders/program.js';
import { escapeOctree, leaveOutOfExtents } from './unlisted.js';

interface Upload {
  readonly buffer: Buffer;
  readonly data: Float32Array | Uint8Array;
  readonly width: number;
}

/** The mesh of one draw. */
export class DrawMesh extends Mesh {
  readonly #uploads: Upload[] = [];
  readonly #vertices: Buffer;
  readonly #transform = new Matrix();
  #peeler: Scene['depthPeelingRenderer'] = null;

  constructor(look: Look, arrays: StreamArrays, material: Material, view: Node) {
    super('Motes', view.getScene(), view);
    this.material = material;
    this.isPickable = false;
    this.doNotSerialize = true;
    // The draw list culls each effect, and the bounding sphere is only a point to sort by.
    this.alwaysSelectAsActiveMesh = true;
    this.doNotSyncBoundingInfo = true;

    const geometry = geometryOf(look);
    // Positions are all zero, so a pass with a shader of its own, such as a glow layer's, draws nothing.
    this.setVerticesData(VertexBuffer.PositionKind, new Float32Array((3 * geometry.array.length) / geometry.width));
    this.#vertices = this.#addBuffer(geometry, false);
    this.setIndices([...geometry.indices]);
    for (const source of instanceBuffersOf(look, arrays))
      this.#uploads.push({ buffer: this.#addBuffer(source, true), data: source.array, width: source.width });

    leaveOutOfExtents(this);
    // As disposing of a mesh does. A scene whose active meshes are frozen would never find this one.
    this.getScene().freeActiveMeshes();
  }

  show({ count, transform, sortPoint }: Draw, viewMatrix: Matrix): void {
    this.forcedInstanceCount = count;
    escapeOctree(this);
    if (count === 0) return;
    for (let i = 0; i < this.#uploads.length; i++) this.#upload(this.#uploads[i], count);
    this.#avoidPeeling();
    if (transform) this.setPreTransformMatrix(Matrix.FromArrayToRef(transform, 0, this.#transform));
    this.computeWorldMatrix(true);
    // Babylon.js orders transparent meshes by the centres of their bounding spheres.
    const { centerWorld } = this.getBoundingInfo().boundingSphere;
    Vector3.TransformCoordinatesToRef(centerWorld.fromArray(sortPoint), viewMatrix, centerWorld);
  }

  /** An empty mesh stays visible, to keep its place in a frozen scene. With no instances it would be drawn once. */
  override render(subMesh: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
    if (this.forcedInstanceCount === 0) return this;
    // Out of compatibility mode, WebGPU would replay a bundle with the count of an earlier frame.
    const context = subMesh._drawWrapper.drawContext as WebGPUDrawContext | undefined;
    if (context) context.fastBundle = undefined;
    return super.render(subMesh, enableAlphaMode, replacement);
  }

  override dispose(doNotRecurse?: boolean): void {
    // The material is shared, and its textures may be the user's.
    super.dispose(doNotRecurse, false);
    this.#peeler?.removeExcludedMesh(this);
    this.#vertices.dispose();
    for (const { buffer } of this.#uploads) buffer.dispose();
  }

  /** Order-independent transparency has one blend mode and needs shaders of its own, so particles are drawn after it. */
  #avoidPeeling(): void {
    const scene = this.getScene();
    if (!scene.useOrderIndependentTransparency || scene.depthPeelingRenderer === this.#peeler) return;
    this.#peeler = scene.depthPeelingRenderer;
    this.#peeler?.addExcludedMesh(this);
  }

  #addBuffer({ array, type, width, attributes }: Source, instanced: boolean): Buffer {
    const engine = this.getEngine();
    const stride = width * array.BYTES_PER_ELEMENT;
    const buffer = new Buffer(engine, array, instanced, stride, false, instanced, true);
    const shared = { stride, instanced, normalized: type === 'unorm8', useBytes: true };
    for (const { name, size, offset } of attributes) {
      const options = { ...shared, size, offset: offset * array.BYTES_PER_ELEMENT };
      this.setVerticesBuffer(new VertexBuffer(engine, buffer, name, options));
    }
    return buffer;
  }

  #upload({ buffer, data, width }: Upload, count: number): void {
    const engine = this.getEngine() as ThinEngine;
    const target = buffer.getBuffer();
    if (!target) return;
    if (engine._gl && engine.webGLVersion > 1) {
      // The engine's own method would make a new typed array for the range, in every frame.
      engine.bindArrayBuffer(target);
      engine._gl.bufferSubData(engine._gl.ARRAY_BUFFER, 0, data, 0, count * width);
    } else engine.updateDynamicVertexBuffer(target, data, 0, count * buffer.byteStride);
  }
}
