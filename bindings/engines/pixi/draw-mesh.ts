import {
  type Bounds,
  Buffer,
  Geometry,
  Mesh,
  Shader,
  Texture,
  type TextureSource,
  UniformGroup,
  type VertexFormat,
} from 'pixi.js';
import type { StreamArrays } from '../../core/memory/streams.js';
import { instanceBuffersOf, type VertexBuffer } from '../../render/buffers.js';
import type { CustomMaterial } from '../../render/custom-material.js';
import type { Draw } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { geometryOf, type Program, programOf } from '../../render/shaders/program.js';
import type { TextureSlot } from '../../render/textures.js';
import { addSprites, addStrips } from './bounds.js';
import { glProgramOf } from './glsl.js';
import { BufferUsage } from './release.js';
import { createUniforms, tallestAspect, UNIFORMS, writeFrame, writeRows, writeSettings } from './uniforms.js';
import { gpuProgramOf } from './wgsl.js';

/** Alpha leaves the choice to the view's own `blendMode`. */
const BLEND_MODES = { alpha: 'inherit', additive: 'add', multiply: 'multiply', screen: 'screen' } as const;

/** The mesh of one draw. */
export class DrawMesh extends Mesh<Geometry, Shader> {
  readonly #look: Look;
  readonly #program: Program;
  readonly #arrays: StreamArrays;
  readonly #slots: readonly TextureSlot<Texture>[];
  readonly #bound: (TextureSource | undefined)[] = [];
  readonly #streams: { readonly buffer: Buffer; readonly source: VertexBuffer }[] = [];
  readonly #data: Float32Array;
  readonly #uniforms: UniformGroup;

  constructor(
    look: Look,
    arrays: StreamArrays,
    slots: readonly TextureSlot<Texture>[],
    material: CustomMaterial | undefined,
    copies: boolean,
  ) {
    const program = programOf(look, { encoding: 'premultiplied', isScreen: true, material });
    const data = createUniforms(program);
    const motes = new UniformGroup({ uMotes: { value: data, type: 'vec4<f32>', size: UNIFORMS } });
    const resources: Record<string, unknown> = { motes };
    for (let i = 0; i < slots.length; i++) setSource(resources, i, Texture.EMPTY.source);
    const shader = new Shader({
      glProgram: glProgramOf(program, look),
      gpuProgram: gpuProgramOf(program, look),
      resources,
    });
    super({ label: 'Motes', geometry: createGeometry(look), shader, blendMode: BLEND_MODES[look.blend] });
    this.measurable = false;
    this.#look = look;
    this.#program = program;
    this.#arrays = arrays;
    this.#slots = slots;
    this.#data = data;
    this.#uniforms = motes;

    for (const source of instanceBuffersOf(look, arrays)) {
      const uploaded = copies ? { ...source, array: source.array.slice() } : source;
      this.#streams.push({ buffer: addBuffer(this.geometry, uploaded, true), source });
    }
  }

  get oversize(): number {
    return tallestAspect(this.#data);
  }

  /** Skips an empty draw. Clearing `visible` would make PixiJS rebuild the whole stage's instructions. */
  override get isRenderable(): boolean {
    return this.geometry.instanceCount > 0 && super.isRenderable;
  }

  show({ count, transform }: Draw): void {
    this.geometry.instanceCount = count;
    if (count === 0) return;
    for (let i = 0; i < this.#streams.length; i++) {
      const { buffer, source } = this.#streams[i];
      const length = count * source.width;
      if (buffer.data !== source.array) buffer.data.set(source.array.subarray(0, length));
      buffer.update(length * source.array.BYTES_PER_ELEMENT);
    }
    if (transform) writeRows(this.#data, transform);
    for (let i = 0; i < this.#slots.length; i++) this.#bind(i);
    writeSettings(this.#data, this.#program);
    this.#uniforms.update();
  }

  addTo(bounds: Bounds): void {
    if (this.#look.kind === 'strip') addStrips(bounds, this.#arrays, this.geometry.instanceCount);
    else addSprites(bounds, this.#look, this.#arrays, this.geometry.instanceCount, this.#data);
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
    writeFrame(this.#data, this.#look, index, usable, failed);
    const { source } = usable ?? Texture.EMPTY;
    if (source === this.#bound[index]) return;
    this.#bound[index] = source;
    setSource((this.shader as Shader).resources, index, source);
  }
}

function setSource(resources: Record<string, unknown>, index: number, source: TextureSource): void {
  resources[`uTexture${index}`] = source;
  resources[`uSampler${index}`] = source.style;
}

function createGeometry(look: Look): Geometry {
  const shape = geometryOf(look);
  const geometry = new Geometry({ indexBuffer: Uint16Array.from(shape.indices), instanceCount: 0 });
  addBuffer(geometry, shape, false);
  return geometry;
}

function addBuffer(geometry: Geometry, { array, type, width, attributes }: VertexBuffer, instance: boolean): Buffer {
  const buffer = new Buffer({ data: array, label: 'Motes', usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  const bytes = array.BYTES_PER_ELEMENT;
  for (const { name, size, offset } of attributes) {
    const format = (size > 1 ? `${type}x${size}` : type) as VertexFormat;
    geometry.addAttribute(name, { buffer, format, stride: width * bytes, offset: offset * bytes, instance });
  }
  return buffer;
}
