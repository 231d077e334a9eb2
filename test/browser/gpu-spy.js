// Runs in the page, and watches what an engine asks of WebGL and WebGPU.

/** Instanced draws and bytes written to buffers since `reset`, and the buffers and textures that are alive. */
export const gpu = {
  draws: [],
  uploads: [],
  buffers: new Set(),
  textures: new Set(),
  reset() {
    gpu.draws = [];
    gpu.uploads = [];
  },
  held: () => ({ buffers: gpu.buffers.size, textures: gpu.textures.size }),
};

function spy(Class, name, note) {
  const original = Class?.prototype[name];
  if (!original) return;
  Class.prototype[name] = function (...parameters) {
    const result = original.apply(this, parameters);
    note(parameters, result, this);
    return result;
  };
}

const GL = globalThis.WebGL2RenderingContext;
spy(GL, 'drawElementsInstanced', (parameters) => gpu.draws.push(parameters[4]));
spy(GL, 'drawElements', () => gpu.draws.push(1));
spy(GL, 'bufferSubData', ([, , data, , length]) =>
  gpu.uploads.push(length ? length * data.BYTES_PER_ELEMENT : data.byteLength),
);
spy(GL, 'bufferData', ([, data]) => gpu.uploads.push(data?.byteLength ?? 0));
spy(GL, 'createBuffer', (_, buffer) => gpu.buffers.add(buffer));
spy(GL, 'deleteBuffer', ([buffer]) => gpu.buffers.delete(buffer));
spy(GL, 'createTexture', (_, texture) => gpu.textures.add(texture));
spy(GL, 'deleteTexture', ([texture]) => gpu.textures.delete(texture));

spy(globalThis.GPURenderPassEncoder, 'drawIndexed', ([, instances = 1]) => gpu.draws.push(instances));
spy(globalThis.GPUQueue, 'writeBuffer', ([, , data, , size]) => gpu.uploads.push(size ?? data.byteLength));
spy(globalThis.GPUDevice, 'createBuffer', ([{ usage }], buffer) => {
  // Engines pool their uniform buffers.
  if (usage & GPUBufferUsage.VERTEX) gpu.buffers.add(buffer);
});
spy(globalThis.GPUBuffer, 'destroy', (_, __, buffer) => gpu.buffers.delete(buffer));
spy(globalThis.GPUDevice, 'createTexture', (_, texture) => gpu.textures.add(texture));
spy(globalThis.GPUTexture, 'destroy', (_, __, texture) => gpu.textures.delete(texture));

/** Resolves once `done()` is true, asking every few milliseconds. */
export async function until(done) {
  for (const limit = Date.now() + 100_000; !(await done()); ) {
    if (Date.now() > limit) throw new Error(`still waiting for ${done}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Loses a WebGL context, and has it restored. */
export async function loseContext(gl) {
  const extension = gl.getExtension('WEBGL_lose_context');
  const event = (name) =>
    new Promise((resolve) => gl.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
  const lost = event('webglcontextlost');
  extension.loseContext();
  await lost;
  const restored = event('webglcontextrestored');
  extension.restoreContext();
  await restored;
}

/** One particle that stands still for ever, unless the settings say otherwise. */
export function dot(settings) {
  return { bursts: [{ count: 1 }], lifetime: 'forever', ...settings };
}

/** The code and path of what a call throws. */
export function refusal(call) {
  try {
    call();
  } catch ({ name, code, path }) {
    return `${name} ${code} ${path ?? ''}`.trim();
  }
}
