/** All of a context's state that a painter changes, but for what an upload of a texture puts back itself. */
export class SavedState {
  readonly #gl: WebGL2RenderingContext;
  readonly #names: readonly number[];
  readonly #switches: readonly number[];
  // biome-ignore lint/suspicious/noExplicitAny: that is what `getParameter` returns.
  readonly #values: any[] = [];
  readonly #isOn: boolean[] = [];
  readonly #textures: (WebGLTexture | null)[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  #units = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#switches = [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST];
    this.#names = [
      ...[gl.CURRENT_PROGRAM, gl.VERTEX_ARRAY_BINDING, gl.ARRAY_BUFFER_BINDING, gl.ACTIVE_TEXTURE, gl.DEPTH_WRITEMASK],
      ...[gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA],
      ...[gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA],
    ];
  }

  save(): void {
    for (let i = 0; i < this.#names.length; i++) this.#values[i] = this.#gl.getParameter(this.#names[i]);
    for (let i = 0; i < this.#switches.length; i++) this.#isOn[i] = this.#gl.isEnabled(this.#switches[i]);
    this.#units = 0;
  }

  /** After `save`: also keeps what is bound to the first texture units. */
  saveUnits(count: number): void {
    const gl = this.#gl;
    for (; this.#units < count; this.#units++) {
      gl.activeTexture(gl.TEXTURE0 + this.#units);
      this.#textures[this.#units] = gl.getParameter(gl.TEXTURE_BINDING_2D);
      this.#samplers[this.#units] = gl.getParameter(gl.SAMPLER_BINDING);
    }
  }

  restore(): void {
    const gl = this.#gl;
    const values = this.#values;
    for (let unit = 0; unit < this.#units; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[unit]);
      gl.bindSampler(unit, this.#samplers[unit]);
    }
    gl.useProgram(values[0]);
    gl.bindVertexArray(values[1]);
    gl.bindBuffer(gl.ARRAY_BUFFER, values[2]);
    gl.activeTexture(values[3]);
    gl.depthMask(values[4]);
    gl.blendFuncSeparate(values[5], values[6], values[7], values[8]);
    gl.blendEquationSeparate(values[9], values[10]);
    for (let i = 0; i < this.#switches.length; i++) {
      if (this.#isOn[i]) gl.enable(this.#switches[i]);
      else gl.disable(this.#switches[i]);
    }
  }
}
