// When a Roblox emitter gives birth. Effect packs switch theirs off, and leave a script to play what the attributes say.
import { DECIMAL } from '../../core/checks/spelling.js';
import type { EmitterDefinition } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { readAttributes } from './attributes.js';

export interface Emission {
  readonly rate: number;
  /** Born at once, after the delay. */
  readonly count: number;
  readonly delay: number;
  /** How long the rate runs after the delay, if it stops. */
  readonly duration: number;
  /** The rate does not wait for the delay. */
  readonly isEnabled: boolean;
}

/** What Roblox itself allows. */
const TOP_RATE = 400;

/** Numbers that ask for more particles than this were meant as "as many as can be". */
const MOST_ALIVE = 1e6;

/** In seconds: a loop too long for its burst to come round again. */
const ENDLESS = 1e9;

export function readEmission(properties: Source, longestLife: number): Emission {
  const attributes = readAttributes(properties);
  const count = Math.floor(readAmount(attributes.get('EmitCount'), MOST_ALIVE));
  const [delay, duration] = ['EmitDelay', 'EmitDuration'].map((name) => readAmount(attributes.get(name)));
  for (const unread of attributes.unread()) unread.drop('this is for scripts to read.');

  const isEnabled = properties.get('Enabled').boolean(true);
  let rate = properties.get('Rate').number(20, 0);
  if (!isEnabled && duration === 0) {
    if (count === 0)
      properties
        .get('Enabled')
        .approximate(`it is off, so the rate is 0 rather than ${rate}. Call emit(), or set the rate.`);
    rate = 0;
  } else if (rate * longestLife > MOST_ALIVE) {
    properties.get('Rate').approximate(`it is cut to ${TOP_RATE} a second, as Roblox cuts it.`);
    rate = TOP_RATE;
  }
  return { rate, count, delay, duration, isEnabled };
}

function readAmount(source: Source, most?: number): number {
  const { value = 0 } = source;
  if (typeof value === 'number' || (typeof value === 'string' && DECIMAL.test(value.trim())))
    return source.number(0, 0, most);
  if (value !== '') source.drop('this is not a number, so it is taken as 0.');
  return 0;
}

/** A disabled emitter still answers `Emit`, which ours would not, so it gets no rate instead. */
export function schedule({ rate, count, delay, duration, isEnabled }: Emission, timeScale: number): EmitterDefinition {
  if (count === 0 && duration === 0) return { rate };
  // A script waits in real seconds, and an emitter in its own.
  const [wait, span] = [delay, duration].map((seconds) => round(seconds * timeScale));
  const [before, time] = isEnabled ? [0, wait] : [wait, 0];
  return {
    rate,
    delay: before,
    duration: duration > 0 ? round(time + Math.max(span, 1e-5)) : isEnabled ? ENDLESS : undefined,
    loop: duration > 0 ? false : undefined,
    bursts: count > 0 ? [{ time: time || undefined, count }] : [],
  };
}
