// What appearance modules share: they change working columns, never the particles.
import { storeGradientColors, Value } from '../simd/curves';
import { add, fraction, multiply, multiplyAt, splat, VECTOR } from '../simd/lanes';
import { purpose, random } from '../simd/random';
import { Column } from '../state/columns';
import { Shared, Tile } from '../state/tile';
import { TILE_BYTES, tempAddress } from '../state/workspace';

/** Each particle's age or, with a period, its own phase of the clock, in temp 2. */
export function lifeClock(tile: Tile, period: f64, salt: u32): usize {
  if (period === 0) return tile.column(Column.age);
  const cycles = tile.emitter.time / period;
  const now = splat(<f32>(cycles - floor(cycles)));
  const seeds = tile.column(Column.seed);
  const phases = tile.temp(2);
  const salts = purpose(salt, 1);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(phases + i, fraction(add(now, random(v128.load(seeds + i), salts))));
  return phases;
}

export function scaleSizes(tile: Tile, factor: Value, times: usize, salt: u32): void {
  if (tile.sizeFactors) multiply(tile.sizeFactors, tile.sample(tile.temp(0), factor, times, salt), tile.bytes);
  else tile.sizeFactors = tile.sample(tempAddress(Shared.sizeFactors), factor, times, salt);
}

export function tint(tile: Tile, gradient: usize, alpha: Value | null, times: usize, salt: u32): void {
  const colors = tempAddress(Shared.colors);
  const sample = tile.temp(0);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    storeGradientColors(sample, VECTOR, gradient, v128.load(times + i));
    multiplyAt(colors + i, v128.load(sample));
    multiplyAt(colors + TILE_BYTES + i, v128.load(sample, VECTOR));
    multiplyAt(colors + 2 * TILE_BYTES + i, v128.load(sample, 2 * VECTOR));
    multiplyAt(colors + 3 * TILE_BYTES + i, v128.load(sample, 3 * VECTOR));
  }
  if (alpha) multiply(colors + 3 * TILE_BYTES, tile.sample(sample, alpha, times, salt), bytes);
}
