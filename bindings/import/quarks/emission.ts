import { extentOf } from '../../core/checks/curves.js';
import type { BurstDefinition, Value } from '../../index.js';
import type { Source } from '../toolkit/source.js';
import { either, notNegative, valueAt } from '../toolkit/values.js';
import { readValue } from './generators.js';

type Burst = Required<Pick<BurstDefinition, 'time' | 'count' | 'probability'>> & { readonly source: Source };

export interface Emission {
  readonly duration: number;
  readonly rate: Value;
  readonly rateOverDistance: Value;
  readonly bursts: readonly Burst[];
}

export function readEmission(ps: Source): Emission {
  const rateOf = (key: string) => notNegative(readValue(ps.get(key), 0), ps.get(key));
  let time = 0;
  const bursts = ps
    .get('emissionBursts')
    .optionalItems()
    .map((source) => {
      // They are saved, but every burst fires once.
      for (const key of ['cycle', 'cycleCount', 'interval']) source.get(key);
      // Each waits for those before it.
      time = Math.max(time, source.get('time').number());
      const [least, most] = extentOf(valueAt(readValue(source.get('count')), time)).map((count) => Math.max(count, 0));
      const count = either([least === most ? Math.ceil(least) : Math.floor(least) + 1, Math.ceil(most)]);
      return { time, count, probability: Math.min(source.get('probability').number(1, 0), 1), source };
    });
  return {
    duration: Math.max(ps.get('duration').number(1, 0), 1e-3),
    rate: rateOf('emissionOverTime'),
    rateOverDistance: rateOf('emissionOverDistance'),
    bursts: bursts.filter(({ count }) => count !== 0),
  };
}
