// The fast noise: a sum of plane waves. Each pushes across its own way of travel, so the sum has no divergence.
import { Column } from '../../abi/columns';
import { Tile } from '../../abi/tile';
import { add, addAt, clamp, dot, mul, mulAdd, splat, sub, VECTOR } from '../../simd/lanes';
import { GOLDEN, hash, toUnit } from '../../simd/random';
import { inner } from '../../simd/vector';

/** In an octave's table, each wave is two vectors: its cycles for each unit along each axis, and its push. */
export const WAVES: i32 = 6;

export function addWaves(
  tile: Tile,
  table: usize,
  octave: i32,
  frequency: v128,
  shift: v128,
  gains: usize,
  seed: u32,
): void {
  // Seven vectors for each wave, so that the loop below has nothing to spread across lanes.
  const waves = tile.temp(0);
  for (let wave = 0; wave < WAVES; wave++) {
    const from = table + <usize>(octave * WAVES + wave) * 2 * VECTOR;
    const to = waves + <usize>wave * 7 * VECTOR;
    const phase = sub(toUnit(hash(i32x4.splat(hashed(seed) + <u32>wave * GOLDEN))), inner(v128.load(from), shift));
    for (let axis: usize = 0; axis < 3; axis++) {
      v128.store(to + axis * VECTOR, mul(v128.load32_splat(from + 4 * axis), frequency));
      v128.store(to + axis * VECTOR, v128.load32_splat(from + 4 * axis, VECTOR), 4 * VECTOR);
    }
    v128.store(to, clamp(sub(phase, f32x4.nearest(phase)), splat(-1), splat(1)), 3 * VECTOR);
  }

  const stride = tile.stride;
  const velocities = tile.column(Column.velocityX);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = v128.load(tile.base + i);
    const y = v128.load(tile.base + stride + i);
    const z = v128.load(tile.base + 2 * stride + i);
    const a = height(waves, 0, x, y, z);
    const b = height(waves, 1, x, y, z);
    const c = height(waves, 2, x, y, z);
    const d = height(waves, 3, x, y, z);
    const e = height(waves, 4, x, y, z);
    const f = height(waves, 5, x, y, z);
    const gain = v128.load(gains + i);
    addAt(velocities + i, mul(add(pushOf(waves, 0, 0, a, b, c), pushOf(waves, 3, 0, d, e, f)), gain));
    addAt(velocities + stride + i, mul(add(pushOf(waves, 0, 1, a, b, c), pushOf(waves, 3, 1, d, e, f)), gain));
    addAt(velocities + 2 * stride + i, mul(add(pushOf(waves, 0, 2, a, b, c), pushOf(waves, 3, 2, d, e, f)), gain));
  }
}

/** @inline */
function hashed(seed: u32): u32 {
  return i32x4.extract_lane(hash(i32x4.splat(seed)), 0);
}

/** @inline */
function entry(waves: usize, wave: usize, index: usize): v128 {
  return v128.load(waves + (7 * wave + index) * VECTOR);
}

/** Two parabolas stand in for a sine, and peak at 1/16. @inline */
function height(waves: usize, wave: usize, x: v128, y: v128, z: v128): v128 {
  let cycles = mulAdd(x, entry(waves, wave, 0), entry(waves, wave, 3));
  cycles = mulAdd(z, entry(waves, wave, 2), mulAdd(y, entry(waves, wave, 1), cycles));
  const rest = sub(cycles, f32x4.nearest(cycles));
  return mul(rest, sub(splat(0.5), f32x4.abs(rest)));
}

/** Along one axis, from three waves in a row. @inline */
function pushOf(waves: usize, first: usize, axis: usize, a: v128, b: v128, c: v128): v128 {
  return dot(
    a,
    b,
    c,
    entry(waves, first, 4 + axis),
    entry(waves, first + 1, 4 + axis),
    entry(waves, first + 2, 4 + axis),
  );
}
