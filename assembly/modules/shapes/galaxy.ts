import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { TILE_BYTES } from '../../abi/scratch';
import { Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { add, addAt, mul, mulAdd, multiplyAt, splat, sub, VECTOR } from '../../simd/lanes';
import { sinesAndCosines } from '../../simd/math';
import { GOLDEN, hash, purpose, randomFrom } from '../../simd/random';
import { splatX, splatY, splatZ } from '../../simd/vector';

/** The working columns. The first holds the radius, then the turn, then its sine; the second, random bits at first. */
const SIN: usize = 0;
const COS: usize = TILE_BYTES;
const X: usize = 2 * TILE_BYTES;
const Y: usize = 3 * TILE_BYTES;

@unmanaged
export class Galaxy extends Operation {
  center: v128;
  radius: Value;
  discHeight: Value;
  ellipseA: f32;
  ellipseB: f32;
  /** Turns per unit of radius. */
  twist: f32;
  falloff: f32;
}

/** Short passes over working columns: one long loop would wait on its own results. */
export function galaxy(shape: Galaxy, tile: Tile): void {
  const flat = tile.emitter.program.flat;
  const bytes = tile.bytes;
  if (!flat) raise(shape, tile);
  const stars = tile.sampleByAge(tile.temp(0), shape.radius, shape.salt);
  placeOnEllipses(shape, tile, stars);
  sinesAndCosines(stars + SIN, stars + COS, bytes);

  const first = tile.column(Column.positionX);
  const second = tile.column(flat ? Column.positionY : Column.positionZ);
  const centerFirst = splatX(shape.center);
  const centerSecond = flat ? splatY(shape.center) : splatZ(shape.center);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const x = v128.load(stars + i, X);
    const y = v128.load(stars + i, Y);
    const sin = v128.load(stars + i, SIN);
    const cos = v128.load(stars + i, COS);
    addAt(first + i, add(sub(mul(x, cos), mul(y, sin)), centerFirst));
    addAt(second + i, add(mulAdd(x, sin, mul(y, cos)), centerSecond));
  }
}

/** A plain range is drawn in the same loop. */
function raise(shape: Galaxy, tile: Tile): void {
  const bytes = tile.bytes;
  const ys = tile.column(Column.positionY);
  const centerY = splatY(shape.center);
  const width = splat(shape.discHeight.width);
  if (v128.any_true(width)) {
    const keys = tile.column(Column.seed);
    const salt = purpose(shape.salt, 1);
    const from = splat(shape.discHeight.low.base);
    for (let i: usize = 0; i < bytes; i += VECTOR)
      addAt(ys + i, add(randomFrom(v128.load(keys + i), salt, from, width), centerY));
  } else {
    const heights = tile.sampleByAge(tile.temp(0), shape.discHeight, shape.salt + GOLDEN);
    for (let i: usize = 0; i < bytes; i += VECTOR) addAt(ys + i, add(v128.load(heights + i), centerY));
  }
}

/** Replaces each radius with its ellipse's turn, and writes the star's place on that ellipse. */
function placeOnEllipses(shape: Galaxy, tile: Tile, stars: usize): void {
  const one = splat(1);
  const keys = tile.column(Column.seed);
  const falloff = splat(shape.falloff);
  const ellipseA = splat(shape.ellipseA);
  const ellipseB = splat(shape.ellipseB);
  const twist = splat(shape.twist);
  const falloffSalt = purpose(shape.salt, 2);
  const placeSalt = purpose(shape.salt, 3);
  const bytes = tile.bytes;
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    multiplyAt(stars + i, randomFrom(key, falloffSalt, sub(one, falloff), falloff));
    v128.store(stars + i, hash(i32x4.add(key, placeSalt)), COS);
  }
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    // A point on the unit circle, stretched to the ellipse afterwards, so a zero axis divides nothing.
    // The top 24 bits give the drawn coordinate, and the lowest two the coins.
    const bits = v128.load(stars + i, COS);
    const drawn = mul(f32x4.convert_i32x4_s(i32x4.shr_s(bits, 8)), splat(1.0 / 8388608.0));
    const derived = v128.or(f32x4.sqrt(sub(one, mul(drawn, drawn))), i32x4.shl(bits, 31));
    const swap = v128.and(v128.xor(drawn, derived), i32x4.shr_s(i32x4.shl(bits, 30), 31));
    const radius = v128.load(stars + i);
    v128.store(stars + i, mul(v128.xor(derived, swap), mul(ellipseA, radius)), X);
    v128.store(stars + i, mul(v128.xor(drawn, swap), mul(ellipseB, radius)), Y);
    v128.store(stars + i, mul(twist, radius), SIN);
  }
}
