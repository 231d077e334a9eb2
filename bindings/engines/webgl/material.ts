import { MotesError } from '../../index.js';
import type { CustomMaterial } from '../../render/custom-material.js';
import type { Look } from '../../render/look.js';
import { followSurroundings, type Program, programOf } from '../../render/shaders/program.js';
import { isBody } from '../../render/shape.js';
import type { TextureSlot } from '../../render/textures.js';
import type { Camera } from './camera.js';
import { fragmentShader, vertexShader } from './glsl.js';
import { aspectOf, type GlTextures, type TextureSource } from './textures.js';

type Location = WebGLUniformLocation | null;

/** A look's program, textures and blending. */
export class Material {
  readonly program: Program;
  readonly slots: readonly TextureSlot<TextureSource>[];
  readonly #gl: WebGL2RenderingContext;
  readonly #look: Look;
  readonly #textures: GlTextures;
  readonly #linked: WebGLProgram;
  readonly #settings: readonly Location[];
  readonly #camera: Readonly<Record<'toView' | 'projection' | 'toClip' | 'forwardZ', Location>>;

  constructor(gl: WebGL2RenderingContext, look: Look, isScreen: boolean, textures: GlTextures, own?: CustomMaterial) {
    this.#gl = gl;
    this.#look = look;
    this.#textures = textures;
    this.program = programOf(look, {
      encoding: 'premultiplied',
      isScreen,
      material: own,
      aspectOf: (i) => aspectOf(this.slots[i]),
    });
    this.#linked = link(gl, vertexShader(this.program, look, isScreen), fragmentShader(this.program, look));
    this.slots = textures.named.acquire(look.textures);
    const find = (name: string) => gl.getUniformLocation(this.#linked, name);
    this.#settings = this.program.settings.map(({ name }) => find(name));
    this.#camera = {
      toView: find('toView'),
      projection: find('projection'),
      toClip: find('toClip'),
      forwardZ: find('forwardZ'),
    };
    gl.useProgram(this.#linked);
    for (let i = 0; i < this.slots.length; i++) gl.uniform1i(find(`map${i}`), i);
  }

  /** Sets all that a draw needs but its buffers. False while a texture is still on the way. */
  use(camera: Camera, transform: readonly number[] | undefined): boolean {
    const gl = this.#gl;
    for (let unit = 0; unit < this.slots.length; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindSampler(unit, null);
      if (!this.#textures.bind(this.slots[unit])) return false;
    }
    gl.useProgram(this.#linked);
    gl.uniformMatrix4fv(this.#camera.toView, false, camera.toViewFrom(transform));
    gl.uniformMatrix4fv(this.#camera.projection, false, camera.projection);
    gl.uniformMatrix4fv(this.#camera.toClip, false, camera.toClip);
    gl.uniform1f(this.#camera.forwardZ, camera.forwardZ);
    followSurroundings(this.program, camera.surroundings);
    const { settings } = this.program;
    for (let i = 0; i < settings.length; i++) gl.uniform4fv(this.#settings[i], settings[i].value);

    const { blend } = this.#look;
    const behind = blend === 'additive' ? gl.ONE : blend === 'screen' ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    if (blend === 'multiply') gl.blendFuncSeparate(gl.DST_COLOR, behind, gl.ZERO, gl.ONE);
    else gl.blendFuncSeparate(gl.ONE, behind, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(isBody(this.#look));
    return true;
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#linked);
    this.#textures.named.release(this.slots);
  }
}

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].flatMap((source, stage) => {
    // There is none once the context is lost.
    const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return [];
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const hasFailed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const log =
    hasFailed && (shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(program));
  for (const shader of shaders) gl.deleteShader(shader);
  if (!hasFailed) return program;
  gl.deleteProgram(program);
  throw new MotesError('unsupported-engine', `a shader did not compile: ${log}`);
}
