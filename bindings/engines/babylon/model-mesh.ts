import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import type { Draw } from '../../render/draw.js';
import { oversizeOf } from '../../render/meshes.js';
import { escapeOctree, leaveOutOfExtents } from './unlisted.js';

const box = /* @__PURE__ */ new Float32Array(6);
const least = /* @__PURE__ */ new Vector3();
const greatest = /* @__PURE__ */ new Vector3();

export function isModel(model: unknown): boolean {
  return model instanceof Mesh && model.geometry !== null;
}

/** Thin instances of one of the user's meshes. They are on a copy, since their buffers become part of its geometry. */
export class ModelMesh extends Mesh {
  readonly oversize: number;
  castsShadow = false;
  readonly #model: Mesh;
  readonly #colors: Float32Array | Uint8Array;
  readonly #colorBuffer: VertexBuffer;

  constructor(model: Mesh, { matrix, color, linearColor }: StreamArrays, view: Node) {
    super('Motes', view.getScene(), view, model, true, false);
    this.#model = model;
    this.makeGeometryUnique();
    this.parent = view;
    this.position.setAll(0);
    this.rotation.setAll(0);
    this.rotationQuaternion = null;
    this.scaling.setAll(1);
    this.setPivotMatrix(Matrix.Identity());
    this.unfreezeWorldMatrix();
    this.setEnabled(true);
    this.isPickable = false;
    this.checkCollisions = false;
    this.doNotSerialize = true;
    // The draw list culls each effect.
    this.alwaysSelectAsActiveMesh = true;
    const { center, radius } = this.getBoundingInfo().boundingSphere;
    this.oversize = oversizeOf(center.length() + radius);
    this.doNotSyncBoundingInfo = true;

    this.thinInstanceSetBuffer('matrix', matrix as Float32Array, 16, false);
    this.#colors = (shadesInLinear(model) ? linearColor : color) as Float32Array | Uint8Array;
    const layout = { updatable: true, instanced: true, size: 4, stride: 4, normalized: this.#colors === color };
    this.#colorBuffer = new VertexBuffer(this.getEngine(), this.#colors, VertexBuffer.ColorInstanceKind, layout);
    this.setVerticesBuffer(this.#colorBuffer);
    // As disposing of a mesh does. A scene whose active meshes are frozen would never find this one.
    this.getScene().freeActiveMeshes();
  }

  show(draw: Draw, viewMatrix: Matrix): void {
    const { count } = draw;
    this.material = this.#model.material;
    this.receiveShadows = this.#model.receiveShadows;
    this.#followShadows();
    escapeOctree(this);
    leaveOutOfExtents(this);
    this.thinInstanceCount = count;
    // Shadow maps do not go through `render`.
    if (count === 0) this.isVisible = false;
    if (count === 0) return;
    this.thinInstanceBufferUpdated('matrix');
    this.#colorBuffer.getWrapperBuffer().updateDirectly(this.#colors, 0, count);
    this.computeWorldMatrix(true);
    // A directional light fits its shadow map round the boxes of its casters.
    if (this.castsShadow) draw.measure(box);
    else for (let i = 0; i < 6; i++) box[i] = draw.sortPoint[i % 3];
    this.getBoundingInfo().reConstruct(least.fromArray(box), greatest.fromArray(box, 3), viewMatrix);
    if (!this.castsShadow) leaveOutOfExtents(this);
  }

  /** With no instances it would be drawn once, and a frozen scene does not ask whether it is visible. */
  override render(subMesh: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
    return this.thinInstanceCount === 0 ? this : super.render(subMesh, enableAlphaMode, replacement);
  }

  /** The material is the user's. */
  override dispose(doNotRecurse?: boolean): void {
    super.dispose(doNotRecurse, false);
  }

  /** It is a caster for each light that the model is one for. */
  #followShadows(): void {
    const { lights } = this.getScene();
    this.castsShadow = false;
    for (let i = 0; i < lights.length; i++) {
      const casters = lights[i].getShadowGenerator()?.getShadowMap()?.renderList;
      // With no list, every mesh is a caster.
      const casts = casters === null || (casters?.includes(this.#model) ?? false);
      this.castsShadow ||= casts;
      if (!casters || casts === casters.includes(this)) continue;
      if (casts) casters.push(this);
      else casters.splice(casters.indexOf(this), 1);
    }
  }
}

function shadesInLinear({ material }: Mesh): boolean {
  const first = (material as MultiMaterial | null)?.subMaterials?.[0] ?? material;
  return first?.getClassName().includes('PBR') ?? false;
}
