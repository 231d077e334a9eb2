// What appearance modules share: they change working columns, never the particles.

import { Column } from '../../abi/columns';
import { TILE_BYTES, tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { entryAddresses, Value } from '../../simd/curves';
import { add, fraction, mul, multiply, splat, transposed, VECTOR } from '../../simd/lanes';
import { purpose, random } from '../../simd/random';

/** Each particle's age or, with a period, its own phase of the clock, in temp 2. */
export function lifeClock(tile: Tile, period: f64, salt: u32): usize {
  if (period === 0) return tile.ages;
  const cycles = tile.time / period;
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
  const from = tile.colors;
  const fromStride = tile.colorStride;
  const table = i32x4.splat(<i32>gradient);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const entries = entryAddresses(table, v128.load(times + i), 4);
    const a = v128.load(<usize>i32x4.extract_lane(entries, 0));
    const b = v128.load(<usize>i32x4.extract_lane(entries, 1));
    const c = v128.load(<usize>i32x4.extract_lane(entries, 2));
    const d = v128.load(<usize>i32x4.extract_lane(entries, 3));
    v128.store(colors + i, mul(v128.load(from + i), transposed(a, b, c, d, 0)));
    v128.store(colors + i, mul(v128.load(from + fromStride + i), transposed(a, b, c, d, 1)), TILE_BYTES);
    v128.store(colors + i, mul(v128.load(from + 2 * fromStride + i), transposed(a, b, c, d, 2)), 2 * TILE_BYTES);
    v128.store(colors + i, mul(v128.load(from + 3 * fromStride + i), transposed(a, b, c, d, 3)), 3 * TILE_BYTES);
  }
  tile.colors = colors;
  tile.colorStride = TILE_BYTES;
  if (alpha) multiply(colors + 3 * TILE_BYTES, tile.sample(tile.temp(0), alpha, times, salt), bytes);
}
