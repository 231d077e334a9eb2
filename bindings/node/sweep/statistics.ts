export const STATISTICS = ['Mean', 'Std', 'Min', 'Max'] as const;
export const PERCENTILES = { Median: 50, P5: 5, P95: 95 } as const;

/** Adding 0 turns −0, which JSON cannot hold, into 0, so that a resumed sweep gives the same bytes. */
export function known(value: number): number | null {
  return Number.isFinite(value) ? value + 0 : null;
}

/** Of the first `count` values of each array, by Welford's method, which keeps a small spread far from the origin. */
export function statisticsOf(parts: readonly (readonly [values: ArrayLike<number>, count: number])[]) {
  let [seen, mean, squares, min, max] = [0, 0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const [values, count] of parts) {
    for (let i = 0; i < count; i++) {
      const offset = values[i] - mean;
      mean += offset / ++seen;
      squares += offset * (values[i] - mean);
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
  }
  return {
    Mean: seen > 0 ? known(mean) : null,
    Std: known(Math.sqrt(squares / seen)),
    Min: known(min),
    Max: known(max),
  };
}

/** Between the two nearest values, in proportion, as NumPy and R do by default. */
export function percentilesOf(values: readonly number[], percents: readonly number[]): (number | null)[] {
  const sorted = Float64Array.from(values).sort();
  return percents.map((percent) => {
    const place = ((sorted.length - 1) * percent) / 100;
    const below = sorted[Math.floor(place)];
    return known(below + (sorted[Math.ceil(place)] - below) * (place % 1));
  });
}
