import {
  type Bounds,
  Buffer,
  BufferUsage,
  Geometry,
  Mesh,
  Shader,
  Texture,
  type TextureSource,
  UniformGroup,
  type VertexFormat,
} from 'pixi.js';
import { type Draw, type InstanceArrays, WIDTHS } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { addSprites } from './bounds.js';
import { glProgramOf } from './glsl.js';
import type { TextureSlot } from './textures.js';
import { createUniforms, UNIFORMS, writeFrame, writeRows } from './uniforms.js';
import { gpuProgramOf } from './wgsl.js';

/** Alpha leaves the choice to the view's own `blendMode`. */
const BLEND_MODES = { alpha: 'inherit', additive: 'add', multiply: 'multiply', screen: 'screen' } as const;

/** The mesh of one draw. */
export class Sprites extends Mesh<Geometry, Shader> {
  readonly #arrays: InstanceArrays;
  readonly #slots: readonly TextureSlot[];
  readonly #bound: (TextureSource | undefined)[] = [];
  readonly #streams: { readonly buffer: Buffer; readonly stride: number }[] = [];
  readonly #data: Float32Array;
  readonly #uniforms: UniformGroup;

  constructor(look: Look, arrays: InstanceArrays, slots: readonly TextureSlot[]) {
    const data = createUniforms(look);
    const motes = new UniformGroup({ uMotes: { value: data, type: 'vec4<f32>', size: UNIFORMS } });
    const resources: Record<string, unknown> = { motes };
    for (let i = 0; i < slots.length; i++) setSource(resources, i, Texture.EMPTY.source);
    const shader = new Shader({ glProgram: glProgramOf(look), gpuProgram: gpuProgramOf(look), resources });
    super({ label: 'Motes', geometry: quad(), shader, blendMode: BLEND_MODES[look.blend] });
    this.measurable = false;
    this.#arrays = arrays;
    this.#slots = slots;
    this.#data = data;
    this.#uniforms = motes;

    this.#stream(arrays.positionSize, WIDTHS.positionSize, 'float32x4', 'aPositionSize');
    this.#stream(arrays.color, WIDTHS.color, 'unorm8x4', 'aColor');
    if (arrays.velocity) this.#stream(arrays.velocity, WIDTHS.velocity, 'float32x4', 'aVelocity');
    else this.#stream(arrays.rotation, WIDTHS.rotation, 'float32', 'aRotation');
    if (slots.length > 0) this.#stream(arrays.frame, WIDTHS.frame, 'float32', 'aFrame');
    if (arrays.transform) this.#stream(arrays.transform, WIDTHS.transform, 'float32x4', 'aRowX', 'aRowY');
  }

  /** Skips an empty draw. Clearing `visible` would make PixiJS rebuild the whole stage's instructions. */
  override get isRenderable(): boolean {
    return this.geometry.instanceCount > 0 && super.isRenderable;
  }

  show({ count, transform }: Draw): void {
    this.geometry.instanceCount = count;
    if (count === 0) return;
    for (let i = 0; i < this.#streams.length; i++) this.#streams[i].buffer.update(count * this.#streams[i].stride);
    if (transform) writeRows(this.#data, transform);
    for (let i = 0; i < this.#slots.length; i++) this.#bind(i);
    this.#uniforms.update();
  }

  addTo(bounds: Bounds): void {
    addSprites(bounds, this.#arrays, this.geometry.instanceCount, this.#data);
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    // Programs are shared through PixiJS's own cache.
    shader?.destroy();
    geometry.destroy(true);
    this.#uniforms.buffer?.destroy();
  }

  /** In every frame, since a texture can load, change its frame or be destroyed at any time. */
  #bind(index: number): void {
    const { texture, failed } = this.#slots[index];
    const usable = texture && !texture.destroyed && !texture.source.destroyed ? texture : undefined;
    writeFrame(this.#data, index, usable, failed);
    const { source } = usable ?? Texture.EMPTY;
    if (source === this.#bound[index]) return;
    this.#bound[index] = source;
    setSource((this.shader as Shader).resources, index, source);
  }

  #stream(data: Float32Array | Uint8Array, width: number, format: VertexFormat, ...names: string[]): void {
    const buffer = new Buffer({ data, label: 'Motes', usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
    const stride = width * data.BYTES_PER_ELEMENT;
    for (const [i, name] of names.entries())
      this.geometry.addAttribute(name, { buffer, format, stride, offset: 16 * i, instance: true });
    this.#streams.push({ buffer, stride });
  }
}

function setSource(resources: Record<string, unknown>, index: number, source: TextureSource): void {
  resources[`uTexture${index}`] = source;
  resources[`uSampler${index}`] = source.style;
}

function quad(): Geometry {
  const corners = new Float32Array([-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]);
  return new Geometry({
    attributes: { aPosition: { buffer: corners, format: 'float32x2' } },
    indexBuffer: new Uint16Array([0, 1, 2, 2, 1, 3]),
    instanceCount: 0,
  });
}
