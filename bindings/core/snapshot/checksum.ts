const PRIME_1 = 0x9e3779b1 | 0;
const PRIME_2 = 0x85ebca77 | 0;
const PRIME_3 = 0xc2b2ae3d | 0;

/** XXH32 with seed 0, of the words from `first` on. They come in fours, and there are some. */
export function checksum(words: Int32Array, first: number): number {
  let a = (PRIME_1 + PRIME_2) | 0;
  let b = PRIME_2;
  let c = 0;
  let d = -PRIME_1;
  for (let i = first; i < words.length; i += 4) {
    a = absorb(a, words[i]);
    b = absorb(b, words[i + 1]);
    c = absorb(c, words[i + 2]);
    d = absorb(d, words[i + 3]);
  }
  let sum = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18) + 4 * (words.length - first);
  sum = Math.imul(sum ^ (sum >>> 15), PRIME_2);
  sum = Math.imul(sum ^ (sum >>> 13), PRIME_3);
  return sum ^ (sum >>> 16);
}

export function absorb(lane: number, word: number): number {
  return Math.imul(rotate((lane + Math.imul(word, PRIME_2)) | 0, 13), PRIME_1);
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}
