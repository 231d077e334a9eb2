// Curl noise: the curl of a random vector field, so it swirls without sources or sinks.
//
// Each corner of a particle's simplex, at offset d, adds w⁴·(g·d)·a to that field, where
// w = max(0, ½ − |d|²) and g and a are the corner's two random vectors. The curl of that is
//
//   (w⁴·g − 8·w³·(g·d)·d) × a

import { Column } from '../../abi/columns';
import { tick } from '../../abi/mailboxes';
import { Operation } from '../../abi/program';
import { TILE_BYTES, tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { effectScale } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { add, addAt, atLeast, clamp, dot, fill, mul, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { GOLDEN } from '../../simd/random';
import { firstLane, splatX, splatY, splatZ } from '../../simd/vector';
import { addWaves } from './waves';

@unmanaged
export class Noise extends Operation {
  octaves: i32;
  strength: Value;
  /** The fast field's table, or 0. */
  waves: usize;
  frequency: f32;
  scrollX: f64;
  scrollY: f64;
  scrollZ: f64;
}

/** Makes the push's root-mean-square length 1. Found by sampling, for 3 and for 2 dimensions. */
const NORMAL: f32 = 43.8;
const FLAT_NORMAL: f32 = 43.6;

/** The random vectors are used as raw 32-bit integers, and scaled down once at the end. */
const INTEGER_PAIR: f32 = 1.0 / (2147483648.0 * 2147483648.0);

const PRIME_X: i32 = 0x1dde90c9;
const PRIME_Y: i32 = 0x43c42e4d;
const PRIME_Z: i32 = 0x668b6e2f;

export function noise(module: Noise, tile: Tile): void {
  const emitter = tile.emitter;
  const scale = effectScale(emitter);
  let frequency = mul(splat(module.frequency), reciprocal(scale));
  const gains = findGains(module, tile, scale);
  let share = splat(INTEGER_PAIR);
  let drift = <f64>module.frequency * emitter.time;
  for (let octave = 0; octave < module.octaves; octave++) {
    // The field stays where it was when the origin moves.
    const toField = emitter.program.local ? 0 : <f64>firstLane(frequency);
    const shift = f32x4(
      <f32>(module.scrollX * drift - tick().originX * toField),
      <f32>(module.scrollY * drift - tick().originY * toField),
      <f32>(module.scrollZ * drift - tick().originZ * toField),
      0,
    );
    const seed = emitter.seed + module.salt + <u32>octave * GOLDEN;
    if (module.waves) addWaves(tile, module.waves, octave, frequency, shift, gains, seed);
    else addOctave(tile, frequency, shift, gains, share, seed);
    frequency = add(frequency, frequency);
    share = mul(share, splat(0.5));
    drift += drift;
  }
}

/** What the field is multiplied by, for each particle. @inline */
function findGains(module: Noise, tile: Tile, scale: v128): usize {
  const gains = tempAddress(Shared.frames);
  const bytes = tile.bytes;
  const normal = splat(module.waves ? 1 : tile.emitter.program.flat ? FLAT_NORMAL : NORMAL);
  if (module.strength.isConstant && !tile.partial) {
    fill(gains, bytes, mul(mul(splat(module.strength.low.base * tile.emitter.seconds), normal), scale));
    return gains;
  }
  const spans = tile.spans();
  tile.sampleByAge(gains, module.strength, module.salt);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(gains + i, mul(mul(mul(v128.load(gains + i), v128.load(spans + i)), normal), scale));
  return gains;
}

/** Two passes, since one would need more vectors than there are registers. */
function addOctave(tile: Tile, frequency: v128, shift: v128, gains: usize, share: v128, seed: u32): void {
  const cells = tile.temp(0);
  findCells(tile, cells, frequency, shift, seed);

  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  const inSpace = i32x4.splat(tile.emitter.program.flat ? 0 : -1);
  const curl = tempAddress(Shared.spans);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = v128.load(cells + i);
    const y = v128.load(cells + i, TILE_BYTES);
    const z = v128.load(cells + i, 2 * TILE_BYTES);
    const cell = v128.load(cells + i, 3 * TILE_BYTES);
    const half = splat(0.5);
    addCorner(curl, true, x, y, z, cell, inSpace);
    addCorner(
      curl,
      false,
      sub(x, half),
      sub(y, half),
      sub(z, half),
      i32x4.add(cell, i32x4.splat(PRIME_X + PRIME_Y + PRIME_Z)),
      inSpace,
    );

    // The other two lie on the way from (0, 0, 0) to (1, 1, 1) that takes the largest offset first.
    const xy = f32x4.ge(x, y);
    const yz = f32x4.ge(y, z);
    const xz = f32x4.ge(x, z);
    const firstX = v128.and(xy, xz);
    const firstY = v128.andnot(yz, xy);
    addSteppedCorner(curl, x, y, z, cell, firstX, firstY, v128.not(v128.or(firstX, firstY)), 1.0 / 6.0, inSpace);
    const secondX = v128.or(xy, xz);
    const secondY = v128.or(yz, v128.not(xy));
    addSteppedCorner(curl, x, y, z, cell, secondX, secondY, v128.not(v128.and(secondX, secondY)), 2.0 / 6.0, inSpace);

    const scale = mul(v128.load(gains + i), share);
    addAt(velocities + i, mul(v128.load(curl), scale));
    addAt(velocities + stride + i, mul(v128.load(curl, VECTOR), scale));
    addAt(velocities + 2 * stride + i, mul(v128.load(curl, 2 * VECTOR), scale));
  }
}

/** @inline */
function addSteppedCorner(
  curl: usize,
  x: v128,
  y: v128,
  z: v128,
  cell: v128,
  stepX: v128,
  stepY: v128,
  stepZ: v128,
  unskew: f32,
  inSpace: v128,
): void {
  const keyX = v128.and(stepX, i32x4.splat(PRIME_X));
  const keyY = v128.and(stepY, i32x4.splat(PRIME_Y));
  const keyZ = v128.and(stepZ, i32x4.splat(PRIME_Z));
  // A set mask is the integer −1.
  addCorner(
    curl,
    false,
    add(add(x, f32x4.convert_i32x4_s(stepX)), splat(unskew)),
    add(add(y, f32x4.convert_i32x4_s(stepY)), splat(unskew)),
    add(add(z, f32x4.convert_i32x4_s(stepZ)), splat(unskew)),
    i32x4.add(i32x4.add(cell, keyX), i32x4.add(keyY, keyZ)),
    inSpace,
  );
}

/** @inline */
function addCorner(curl: usize, isFirst: bool, x: v128, y: v128, z: v128, key: v128, inSpace: v128): void {
  let bits = i32x4.mul(v128.xor(key, i32x4.shr_u(key, 15)), i32x4.splat(PRIME_Z));
  bits = v128.xor(bits, i32x4.shr_u(bits, 15));
  const gx = f32x4.convert_i32x4_s(bits);
  const gy = f32x4.convert_i32x4_s(i32x4.shl(bits, 5));
  const gz = f32x4.convert_i32x4_s(i32x4.shl(bits, 10));
  const w = atLeast(sub(splat(0.5), dot(x, y, z, x, y, z)), splat(0));
  const square = mul(w, w);
  const fourth = mul(square, square);
  const slope = mul(mul(dot(gx, gy, gz, x, y, z), splat(8)), mul(square, w));
  const sx = sub(mul(fourth, gx), mul(slope, x));
  const sy = sub(mul(fourth, gy), mul(slope, y));
  const sz = sub(mul(fourth, gz), mul(slope, z));

  // In two dimensions the field points along Z only, so that its curl is flat and still has no divergence.
  // Its length is then fixed: one random number is near 0 too often, which leaves dead patches.
  const planar = v128.and(bits, inSpace);
  const ax = f32x4.convert_i32x4_s(i32x4.shl(planar, 15));
  const ay = f32x4.convert_i32x4_s(i32x4.shl(planar, 20));
  const az = f32x4.convert_i32x4_s(v128.or(i32x4.shl(planar, 25), v128.andnot(i32x4.splat(0x7fffffff), inSpace)));
  accumulate(curl, isFirst, sub(mul(sy, az), mul(sz, ay)));
  accumulate(curl + VECTOR, isFirst, sub(mul(sz, ax), mul(sx, az)));
  accumulate(curl + 2 * VECTOR, isFirst, sub(mul(sx, ay), mul(sy, ax)));
}

/** @inline */
function accumulate(sum: usize, isFirst: bool, term: v128): void {
  if (isFirst) v128.store(sum, term);
  else addAt(sum, term);
}

/** Fills four working columns: the offset from the simplex's first corner, and that corner's key. */
function findCells(tile: Tile, cells: usize, frequency: v128, shift: v128, seed: u32): void {
  const positions = tile.base;
  const stride = tile.stride;
  const bytes = tile.bytes;
  // Beyond this the lattice is finer than a float32, and the field simply stops changing.
  const high = splat(1e6);
  const low = splat(-1e6);
  const shiftX = splatX(shift);
  const shiftY = splatY(shift);
  const shiftZ = splatZ(shift);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = clamp(sub(mul(v128.load(positions + i), frequency), shiftX), low, high);
    const y = clamp(sub(mul(v128.load(positions + stride + i), frequency), shiftY), low, high);
    const z = clamp(sub(mul(v128.load(positions + 2 * stride + i), frequency), shiftZ), low, high);
    const skew = mul(add(add(x, y), z), splat(1.0 / 3.0));
    const cellX = f32x4.floor(add(x, skew));
    const cellY = f32x4.floor(add(y, skew));
    const cellZ = f32x4.floor(add(z, skew));
    const unskew = mul(add(add(cellX, cellY), cellZ), splat(1.0 / 6.0));
    v128.store(cells + i, add(sub(x, cellX), unskew));
    v128.store(cells + i, add(sub(y, cellY), unskew), TILE_BYTES);
    v128.store(cells + i, add(sub(z, cellZ), unskew), 2 * TILE_BYTES);
    const key = i32x4.add(
      i32x4.add(times(cellX, PRIME_X), times(cellY, PRIME_Y)),
      i32x4.add(times(cellZ, PRIME_Z), i32x4.splat(seed)),
    );
    v128.store(cells + i, key, 3 * TILE_BYTES);
  }
}

/** A whole number times a prime, give or take a constant: adding 1.5·2²³ puts it in the low bits. @inline */
function times(whole: v128, prime: i32): v128 {
  return i32x4.mul(add(whole, splat(12582912)), i32x4.splat(prime));
}
