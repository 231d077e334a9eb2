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
import type { Draw, InstanceArrays } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { CORNER, streamsOf } from './attributes.js';

interface Upload {
  readonly buffer: Buffer;
  readonly data: Float32Array | Uint8Array;
  readonly width: number;
}

/** The mesh of one draw. */
export class Sprites extends Mesh {
  readonly #uploads: Upload[] = [];
  readonly #transform = new Matrix();
  #peeler: Scene['depthPeelingRenderer'] = null;

  constructor(look: Look, arrays: InstanceArrays, material: Material, view: Node) {
    super('Motes', view.getScene(), view);
    this.material = material;
    this.isPickable = false;
    this.doNotSerialize = true;
    // The size of a sprite is not known without visiting it, so no bounds would be both cheap and safe.
    this.alwaysSelectAsActiveMesh = true;
    this.doNotSyncBoundingInfo = true;

    // Positions are all zero, so a pass with a shader of its own, such as a glow layer's, draws nothing.
    this.setVerticesData(VertexBuffer.PositionKind, new Float32Array(12));
    this.setVerticesData(CORNER, [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5], false, 2);
    this.setIndices([0, 1, 2, 2, 1, 3]);
    for (const { array, width, names } of streamsOf(look)) this.#stream(arrays[array] as Float32Array, width, names);

    // As disposing of a mesh does. A scene whose active meshes are frozen would never find this one.
    this.getScene().freeActiveMeshes();
  }

  show({ count, transform, sortPoint }: Draw, viewMatrix: Matrix): void {
    this.forcedInstanceCount = count;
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
    for (const { buffer } of this.#uploads) buffer.dispose();
  }

  /** Order-independent transparency has one blend mode and needs shaders of its own, so particles are drawn after it. */
  #avoidPeeling(): void {
    const scene = this.getScene();
    if (!scene.useOrderIndependentTransparency || scene.depthPeelingRenderer === this.#peeler) return;
    this.#peeler = scene.depthPeelingRenderer;
    this.#peeler?.addExcludedMesh(this);
  }

  #stream(data: Float32Array | Uint8Array, width: number, names: readonly string[]): void {
    const engine = this.getEngine();
    const stride = width * data.BYTES_PER_ELEMENT;
    const buffer = new Buffer(engine, data, true, stride, false, true, true);
    const shape = { stride, size: width / names.length, normalized: data instanceof Uint8Array };
    for (const [i, name] of names.entries()) {
      const options = { ...shape, offset: 16 * i, useBytes: true, instanced: true };
      this.setVerticesBuffer(new VertexBuffer(engine, buffer, name, options));
    }
    this.#uploads.push({ buffer, data, width });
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
