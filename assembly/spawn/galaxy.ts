import { Value } from '../simd/curves';
import { add, addAt, flipSign, mul, mulAdd, pick, splat, sub, VECTOR } from '../simd/lanes';
import { cosTurns, sinTurns } from '../simd/math';
import { GOLDEN, hash, purpose, random, toUnit } from '../simd/random';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Column } from '../state/columns';
import { Operation } from '../state/program';
import { Tile } from '../state/tile';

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

export function galaxy(shape: Galaxy, tile: Tile): void {
  const flat = tile.emitter.program.flat;
  const radii = tile.sampleByAge(tile.temp(0), shape.radius, shape.salt);
  const heights = tile.sampleByAge(tile.temp(1), shape.discHeight, shape.salt + GOLDEN);
  const keys = tile.column(Column.seed);
  const first = tile.column(Column.positionX);
  const second = tile.column(flat ? Column.positionY : Column.positionZ);
  const across = tile.column(flat ? Column.positionZ : Column.positionY);
  const centerFirst = splatX(shape.center);
  const centerSecond = flat ? splatY(shape.center) : splatZ(shape.center);
  const centerAcross = splatY(shape.center);
  const one = splat(1);
  const falloff = splat(shape.falloff);
  const ellipseA = splat(shape.ellipseA);
  const ellipseB = splat(shape.ellipseB);
  const twist = splat(shape.twist);
  const falloffSalt = purpose(shape.salt, 2);
  const placeSalt = purpose(shape.salt, 3);
  const bytes = tile.bytes;

  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    const radius = mul(v128.load(radii + i), sub(one, mul(sub(one, random(key, falloffSalt)), falloff)));

    // A point on the unit circle, stretched to the ellipse afterwards, so a zero axis divides nothing.
    // The top 24 bits give the drawn coordinate, and the lowest two the coins.
    const bits = hash(i32x4.add(key, placeSalt));
    const drawn = mulAdd(toUnit(bits), splat(2), splat(-1));
    const derived = flipSign(f32x4.sqrt(sub(one, mul(drawn, drawn))), i32x4.shl(bits, 31));
    const drewX = i32x4.shr_s(i32x4.shl(bits, 30), 31);
    const x = mul(pick(drewX, drawn, derived), mul(ellipseA, radius));
    const y = mul(pick(drewX, derived, drawn), mul(ellipseB, radius));

    const turns = mul(twist, radius);
    const cos = cosTurns(turns);
    const sin = sinTurns(turns);
    addAt(first + i, add(sub(mul(x, cos), mul(y, sin)), centerFirst));
    addAt(second + i, add(mulAdd(x, sin, mul(y, cos)), centerSecond));
    addAt(across + i, add(v128.load(heights + i), centerAcross));
  }
}
