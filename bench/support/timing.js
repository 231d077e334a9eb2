import { Bench } from 'tinybench';

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median milliseconds of each task. They take turns, so that noise falls on all alike, and each
 * sample is the mean of a batch of calls, so that it includes any garbage collection.
 *
 * @param {Record<string, () => unknown>} tasks
 */
export function medianTimes(tasks, { rounds = 5, roundMs = 120, sampleMs = 5 } = {}) {
  /** @type {Record<string, number[]>} */
  const samples = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  const batches = Object.fromEntries(Object.keys(tasks).map((name) => [name, 1]));
  // The first round warms up, and sizes the batches.
  for (let round = 0; round <= rounds; round++) {
    const bench = new Bench({ time: roundMs, iterations: 2, warmup: false, throws: true });
    for (const [name, task] of Object.entries(tasks)) {
      const calls = batches[name];
      const batch = () => {
        for (let call = 0; call < calls; call++) task();
      };
      bench.add(name, batch, { async: false });
    }
    for (const { name, result } of bench.runSync()) {
      if (result.state !== 'completed') throw new Error(`${name} did not complete.`);
      if (round === 0) batches[name] = Math.ceil(sampleMs / result.latency.p50);
      else samples[name].push(result.latency.p50 / batches[name]);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}
