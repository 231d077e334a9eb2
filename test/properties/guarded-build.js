// A debug build of the core. Every block of WebAssembly memory lies between guard bytes, and starts out as garbage.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const GUARD = 128;
const PATTERN = 0xa5;

const { outputFiles } = await build({
  stdin: {
    contents: `
      export { ParticleWorld } from './index.ts';
      export { Arena } from './core/memory/arena.ts';
      export { Heap } from './core/memory/heap.ts';
      `,
    resolveDir: fileURLToPath(new URL('../../bindings', import.meta.url)),
  },
  bundle: true,
  globalName: 'core',
  mainFields: ['module', 'main'],
  write: false,
});
const { ParticleWorld, Arena, Heap } = new Function(`${outputFiles[0].text}; return core;`)();

/** For each block in use, the larger one that includes its guards. */
const blocks = new Map();
const { allocate, free } = Arena.prototype;
const { arenaWithRoom } = Heap.prototype;

Arena.prototype.allocate = function (size) {
  const outer = allocate.call(this, size + 2 * GUARD);
  if (!outer) return undefined;
  const inner = { arena: this, address: outer.address + GUARD, bytes: outer.bytes - 2 * GUARD };
  this.u8.fill(PATTERN, outer.address, outer.address + outer.bytes);
  // In turn: NaN, a huge number and a plausible one.
  this.u8.fill([0xff, 0x7e, 0x3f][blocks.size % 3], inner.address, inner.address + inner.bytes);
  blocks.set(inner, outer);
  return inner;
};

Arena.prototype.free = function (inner) {
  const outer = blocks.get(inner);
  if (!outer) throw new Error('A block was freed twice.');
  checkGuardsOf(outer);
  blocks.delete(inner);
  this.u8.fill(0xff, inner.address, inner.address + inner.bytes);
  free.call(this, outer);
};

// An emitter asks once for the room of up to three blocks.
Heap.prototype.arenaWithRoom = function (bytes, path) {
  return arenaWithRoom.call(this, bytes + 6 * GUARD, path);
};

function checkGuardsOf({ arena, address, bytes }) {
  for (const at of [address, address + bytes - GUARD]) {
    if (arena.u8.subarray(at, at + GUARD).some((byte) => byte !== PATTERN))
      throw new Error(`The guard at ${at} was overwritten.`);
  }
}

export const guarded = {
  ParticleWorld,
  checkGuards: () => blocks.forEach(checkGuardsOf),
  blocksInUse: () => blocks.size,
  forgetBlocks: () => blocks.clear(),
};
