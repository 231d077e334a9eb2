// The one file that knows the loader, which is deprecated upstream.
import { instantiateSync } from '@assemblyscript/loader';
import { MotesError } from '../checks/errors.js';
import { encoded } from './generated/binary.js';
import type { Kernels } from './generated/layout.js';

export type { Kernels };

let inlined: WebAssembly.Module | undefined;

/** The binary that ships inside the bundle, compiled on first use. */
export function inlinedModule(): WebAssembly.Module {
  inlined ??= compile(encoded);
  return inlined;
}

/** `encode` in tools/kernels.js describes the text. */
export function decode([ranking, text]: readonly [string, string]): Uint8Array<ArrayBuffer> {
  const bytes = new TextEncoder().encode(text);
  const length = decodeInPlace(
    bytes,
    Uint8Array.from(atob(ranking), (byte) => byte.charCodeAt(0)),
  );
  return bytes.subarray(0, length);
}

export function compile(binary: readonly [string, string]): WebAssembly.Module {
  try {
    return new WebAssembly.Module(decode(binary));
  } catch (cause) {
    throw new MotesError(
      'unsupported-engine',
      'Motes needs WebAssembly with SIMD (Chrome 115, Firefox 89, Safari 16.4, Node 20), and a security policy that lets it be compiled: ' +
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

export function instantiate(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  host: (...call: number[]) => void,
): Kernels {
  // The instance's own exports: the loader's copy of them is a slower kind of object.
  return instantiateSync(module, { env: { memory }, host: { host } }).instance.exports as Kernels;
}
