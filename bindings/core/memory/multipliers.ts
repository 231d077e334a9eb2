import type { Arena } from './arena.js';
import { EmitterAt, Steered } from './generated/layout.js';

/** Places in a list of an effect's multipliers. */
export enum Multiplier {
  rate,
  speed,
  size,
  lifetime,
  opacity,
  /** Four numbers. */
  tint,
}

/** The kernels' fixed point, in which this leaves every byte as it is. */
const WHOLE = 32767;

/** Writes one multiplier, with those that share its `Steered` bit, to the record at `address`. */
export function writeMultiplier(
  { u8, i32, f32, f64 }: Arena,
  address: number,
  which: Multiplier,
  all: readonly number[],
) {
  let bit = Steered.rate;
  let matters: boolean;
  if (which === Multiplier.rate) {
    f64[(address + EmitterAt.rateScale) >> 3] = all[Multiplier.rate];
    matters = all[Multiplier.rate] !== 1;
  } else if (which < Multiplier.opacity) {
    bit = Steered.starts;
    f32[(address + EmitterAt.speedScale) >> 2] = all[Multiplier.speed];
    f32[(address + EmitterAt.sizeScale) >> 2] = all[Multiplier.size];
    f32[(address + EmitterAt.lifetimeScale) >> 2] = all[Multiplier.lifetime];
    matters = all[Multiplier.speed] !== 1 || all[Multiplier.size] !== 1 || all[Multiplier.lifetime] !== 1;
  } else {
    bit = Steered.tint;
    let red = (all[Multiplier.tint] * 32768) | 0;
    let green = (all[Multiplier.tint + 1] * 32768) | 0;
    let blue = (all[Multiplier.tint + 2] * 32768) | 0;
    let alpha = (all[Multiplier.tint + 3] * all[Multiplier.opacity] * 32768) | 0;
    // This takes 32768 down to `WHOLE`. `Math.min` would go by way of doubles.
    red -= red >> 15;
    green -= green >> 15;
    blue -= blue >> 15;
    alpha -= alpha >> 15;
    i32[(address + EmitterAt.tintRedGreen) >> 2] = red | (green << 16);
    i32[(address + EmitterAt.tintBlueAlpha) >> 2] = blue | (alpha << 16);
    matters = (red & green & blue & alpha) !== WHOLE;
  }
  const at = address + EmitterAt.steered;
  u8[at] = matters ? u8[at] | bit : u8[at] & ~bit;
}
