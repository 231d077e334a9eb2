import type { StreamArrays } from '../../core/memory/streams.js';
import { instanceBuffersOf, type VertexBuffer } from '../../render/buffers.js';
import type { Draw } from '../../render/draw.js';
import type { Look } from '../../render/look.js';
import { geometryOf } from '../../render/shaders/program.js';
import type { Camera } from './camera.js';
import type { Material } from './material.js';

/** The buffers of one draw. */
export class Mesh {
  /** How far along the line of sight it is. Draws with a greater one go first. */
  depth = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #material: Material;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #indexCount: number;
  readonly #streams: readonly VertexBuffer[];
  /** One for each stream, then the geometry's vertices and indices. */
  readonly #buffers: WebGLBuffer[];
  #count = 0;
  #transform: Draw['transform'];

  constructor(gl: WebGL2RenderingContext, look: Look, arrays: StreamArrays, material: Material) {
    this.#gl = gl;
    this.#material = material;
    this.#streams = instanceBuffersOf(look, arrays);
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    const geometry = geometryOf(look);
    this.#buffers = [...this.#streams.map((stream) => this.#addBuffer(stream, 1)), this.#addBuffer(geometry, 0)];
    const indices = gl.createBuffer();
    this.#buffers.push(indices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(geometry.indices), gl.STATIC_DRAW);
    this.#indexCount = geometry.indices.length;
  }

  upload({ count, transform, sortPoint }: Draw, { viewpoint: { forward } }: Camera): void {
    const gl = this.#gl;
    this.#count = count;
    this.#transform = transform;
    this.depth = sortPoint[0] * forward[0] + sortPoint[1] * forward[1] + sortPoint[2] * forward[2];
    for (let i = 0; i < this.#streams.length; i++) {
      const { array, width } = this.#streams[i];
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[i]);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, array, 0, count * width);
    }
  }

  draw(camera: Camera): void {
    const gl = this.#gl;
    if (!this.#material.use(camera, this.#transform)) return;
    gl.bindVertexArray(this.#vertexArray);
    gl.drawElementsInstanced(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_INT, 0, this.#count);
  }

  dispose(): void {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }

  #addBuffer({ array, type, width, attributes }: VertexBuffer, divisor: 0 | 1): WebGLBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    if (divisor === 0) gl.bufferData(gl.ARRAY_BUFFER, array, gl.STATIC_DRAW);
    else gl.bufferData(gl.ARRAY_BUFFER, array.byteLength, gl.DYNAMIC_DRAW);
    const bytes = array.BYTES_PER_ELEMENT;
    const isBytes = type === 'unorm8';
    for (const { name, size, offset } of attributes) {
      const location = this.#material.program.attributes.findIndex((attribute) => attribute.name === name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(
        location,
        size,
        isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT,
        isBytes,
        width * bytes,
        offset * bytes,
      );
      gl.vertexAttribDivisor(location, divisor);
    }
    return buffer;
  }
}
