// The one file that knows the loader, which is deprecated upstream.
import { instantiateSync } from '@assemblyscript/loader';
import { MotesError } from '../checks/errors.js';
import { encoded } from './generated/binary.js';

type Address = number;
type Flag = 0 | 1;

/** The exports of `assembly/index.ts`. They take whole numbers only, so that no call boxes a double. */
export type Kernels = {
  step(emitter: Address): number;
  status(emitter: Address): number;
  countSubsteps(emitter: Address): number;
  begin(emitter: Address, substep: number, substeps: number): void;
  issueTickets(emitter: Address): void;
  run(emitter: Address, stages: number, first: number, end: number): void;
  settleContacts(emitter: Address, first: number, end: number, hits: number): void;
  planRemoval(emitter: Address, first: number): number;
  compact(emitter: Address, firstColumn: number, endColumn: number, pairs: number): void;
  compactContacts(emitter: Address, pairs: number): void;
  emit(emitter: Address, rows: number, overrides: number): void;
  place(emitter: Address, teleport: Flag): void;
  settle(emitter: Address): void;
  changeSpace(emitter: Address): void;
  fillUniformColumns(emitter: Address): void;
  bakePalette(program: Address): void;
  prefill(emitter: Address): void;
  sort(emitter: Address, order: number): void;
  exportVelocities(emitter: Address, first: number, sorted: Flag): void;
  measureBounds(emitter: Address): void;
  useScratch(address: Address): void;
};

let inlined: WebAssembly.Module | undefined;

/** The binary that ships inside the bundle, compiled on first use. */
export function inlinedModule(): WebAssembly.Module {
  inlined ??= compile(encoded);
  return inlined;
}

/** `encode` in tools/kernels.js describes the text. */
export function compile([ranking, text]: readonly [string, string]): WebAssembly.Module {
  const bytes = new TextEncoder().encode(text);
  const length = decodeInPlace(
    bytes,
    Uint8Array.from(atob(ranking), (byte) => byte.charCodeAt(0)),
  );
  try {
    return new WebAssembly.Module(bytes.subarray(0, length));
  } catch (cause) {
    throw new MotesError(
      'unsupported-engine',
      'Motes needs WebAssembly with SIMD (Chrome 115, Firefox 89, Safari 16.4, Node 20) and leave to compile it: ' +
        "allow 'wasm-unsafe-eval', or pass motes/motes.wasm, compiled, as the `wasm` option.",
      { cause },
    );
  }
}

/** A function of its own, so that the engine has little to optimise while the loop waits for it. */
function decodeInPlace(codes: Uint8Array, byRank: Uint8Array): number {
  let length = 0;
  for (let i = 0, end = codes.length; i < end; i++) {
    const code = codes[i];
    codes[length++] = byRank[code >= 39 ? code - 39 : (code - 33) * 44 + codes[++i] - 39];
  }
  return length;
}

export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  // The instance's own exports: the loader's copy of them is a slower kind of object.
  return instantiateSync(module, { env: { memory } }).instance.exports as Kernels;
}
