const { MOTES_FUZZ, MOTES_FUZZ_SEED } = process.env;

/** Seeded and quick by default. `MOTES_FUZZ=50` makes 50 times the runs, from a new seed that a failure reports. */
export function runs(count) {
  const seed = Number(MOTES_FUZZ_SEED ?? (MOTES_FUZZ ? Date.now() : 1));
  return { numRuns: count * Number(MOTES_FUZZ ?? 1), seed, includeErrorInReport: true };
}

export const timeout = 120_000 * Number(MOTES_FUZZ ?? 1);
