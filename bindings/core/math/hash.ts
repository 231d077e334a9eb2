const float = new Float64Array(1);
const halves = new Uint32Array(float.buffer);

/** Mixes a word into a 32-bit hash. The result is signed, which engines keep off the heap more often. */
export function mix(hash: number, word: number): number {
  let x = Math.imul(hash, 0x9e3779b1) ^ word;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return x ^ (x >>> 16);
}

/** Any finite number is a seed of its own. */
export function hashSeed(seed: number): number {
  float[0] = seed + 0;
  return mix(mix(1, halves[0]), halves[1]);
}

export function hashText(text: string): number {
  let hash = 2;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}
