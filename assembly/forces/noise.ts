// Curl noise: the curl of a random vector field, so it swirls without sources or sinks.
//
// Each corner of a particle's simplex, at offset d, adds w⁴·(g·d)·a to that field, where
// w = max(0, ½ − |d|²) and g and a are the corner's two random vectors. The curl of that is
//
//   (w⁴·g − 8·w³·(g·d)·d) × a
import { effectScale } from '../placement';
import { add, addAt, atLeast, clamp, dot, mul, reciprocal, splat, sub, VECTOR } from '../simd/lanes';
import { GOLDEN } from '../simd/random';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Column } from '../state/columns';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';
import { TILE_BYTES } from '../state/workspace';

@unmanaged
export class Noise extends Operation {
  octaves: i32;
  strength: f32;
  frequency: f32;
  scrollX: f64;
  scrollY: f64;
  scrollZ: f64;
}

/** Makes the push's root-mean-square length 1. Found by sampling, for 3 and for 2 dimensions. */
const NORMAL: f32 = 43.8;
const FLAT_NORMAL: f32 = 75.6;

/** The random vectors are used as raw 32-bit integers, and scaled down once at the end. */
const INTEGER_PAIR: f32 = 1.0 / (2147483648.0 * 2147483648.0);

const PRIME_X: i32 = 0x1dde90c9;
const PRIME_Y: i32 = 0x43c42e4d;
const PRIME_Z: i32 = 0x668b6e2f;

export function noise(module: Noise, tile: Tile): void {
  const emitter = tile.emitter;
  const scale = effectScale(emitter);
  let frequency = mul(splat(module.frequency), reciprocal(scale));
  let gain = mul(splat(module.strength * emitter.seconds * (emitter.program.flat ? FLAT_NORMAL : NORMAL)), scale);
  let drift = <f64>module.frequency * emitter.time;
  for (let octave = 0; octave < module.octaves; octave++) {
    const shift = f32x4(<f32>(module.scrollX * drift), <f32>(module.scrollY * drift), <f32>(module.scrollZ * drift), 0);
    addOctave(tile, frequency, shift, gain, emitter.seed + module.salt + <u32>octave * GOLDEN);
    frequency = add(frequency, frequency);
    gain = mul(gain, splat(0.5));
    drift += drift;
  }
}

/** Two passes, since one would need more vectors than there are registers. */
function addOctave(tile: Tile, frequency: v128, shift: v128, gain: v128, seed: u32): void {
  const cells = tile.temp(0);
  findCells(tile, cells, frequency, shift, seed);

  const flat = tile.emitter.program.flat;
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  const bytes = tile.bytes;
  const one = splat(1);
  const sixth = splat(1.0 / 6.0);
  const primeX = i32x4.splat(PRIME_X);
  const primeY = i32x4.splat(PRIME_Y);
  const primeZ = i32x4.splat(PRIME_Z);
  const inSpace = i32x4.splat(flat ? 0 : -1);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x0 = v128.load(cells + i);
    const y0 = v128.load(cells + i, TILE_BYTES);
    const z0 = v128.load(cells + i, 2 * TILE_BYTES);
    const cell = v128.load(cells + i, 3 * TILE_BYTES);

    // The corners lie along the way from (0, 0, 0) to (1, 1, 1) that takes the largest offset first.
    const xy = f32x4.ge(x0, y0);
    const yz = f32x4.ge(y0, z0);
    const xz = f32x4.ge(x0, z0);
    let stepX = splat(0);
    let stepY = stepX;
    let stepZ = stepX;
    let unskew = stepX;
    let curlX = stepX;
    let curlY = stepX;
    let curlZ = stepX;
    for (let corner = 0; corner < 4; corner++) {
      const x = add(sub(x0, v128.and(stepX, one)), unskew);
      const y = add(sub(y0, v128.and(stepY, one)), unskew);
      const z = add(sub(z0, v128.and(stepZ, one)), unskew);
      let bits = i32x4.add(
        i32x4.add(cell, v128.and(stepX, primeX)),
        i32x4.add(v128.and(stepY, primeY), v128.and(stepZ, primeZ)),
      );
      bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), primeZ);
      bits = v128.xor(bits, i32x4.shr_u(bits, 15));

      const gx = f32x4.convert_i32x4_s(bits);
      const gy = f32x4.convert_i32x4_s(i32x4.shl(bits, 5));
      const gz = f32x4.convert_i32x4_s(i32x4.shl(bits, 10));
      const w = atLeast(sub(splat(0.5), dot(x, y, z, x, y, z)), splat(0));
      const cube = mul(mul(w, w), w);
      const slope = mul(dot(gx, gy, gz, x, y, z), splat(8));
      const sx = mul(sub(mul(w, gx), mul(slope, x)), cube);
      const sy = mul(sub(mul(w, gy), mul(slope, y)), cube);
      const sz = mul(sub(mul(w, gz), mul(slope, z)), cube);

      // In two dimensions the field points along Z only, so that its curl is flat and still has no divergence.
      const planar = v128.and(bits, inSpace);
      const ax = f32x4.convert_i32x4_s(i32x4.shl(planar, 15));
      const ay = f32x4.convert_i32x4_s(i32x4.shl(planar, 20));
      const az = f32x4.convert_i32x4_s(i32x4.shl(bits, 25));
      curlX = add(curlX, sub(mul(sy, az), mul(sz, ay)));
      curlY = add(curlY, sub(mul(sz, ax), mul(sx, az)));
      curlZ = add(curlZ, sub(mul(sx, ay), mul(sy, ax)));

      unskew = add(unskew, sixth);
      if (corner === 0) {
        stepX = v128.and(xy, xz);
        stepY = v128.andnot(yz, xy);
        stepZ = v128.not(v128.or(stepX, stepY));
      } else if (corner === 1) {
        stepX = v128.or(xy, xz);
        stepY = v128.or(yz, v128.not(xy));
        stepZ = v128.not(v128.and(stepX, stepY));
      } else {
        stepX = stepY = stepZ = i32x4.splat(-1);
      }
    }
    addAt(velocities + i, mul(mul(curlX, splat(INTEGER_PAIR)), gain));
    addAt(velocities + stride + i, mul(mul(curlY, splat(INTEGER_PAIR)), gain));
    addAt(velocities + 2 * stride + i, mul(mul(curlZ, splat(INTEGER_PAIR)), gain));
  }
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
