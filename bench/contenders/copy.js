// The limit that memory sets: a plain copy that moves as many bytes as a frame of `fountain` must.

/** A step reads 8 words and writes 7, and instances read 4 and write 5. A copy reads and writes each word. */
const WORDS = (8 + 7 + 4 + 5) / 2;

export const isSimulation = false;

export function create({ count }) {
  const from = new Float32Array(WORDS * count).fill(1);
  const to = new Float32Array(WORDS * count).fill(2);
  return { frame: () => to.set(from) };
}
