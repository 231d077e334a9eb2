// u' = g − c·|u|·u, for the velocity u relative to the wind. Before the move, the velocity is taken on to the moment
// at which it equals the step's mean, and after the move to the step's end. Each part takes a time τ by
//
//   u ← (u + T·(g + g⊥·X/2)) / (1 + X),   X = c·|u|·T,   T ≈ tanh(τ·√(c·|g|)) / √(c·|g|)
//
// where g⊥ is the part of g across u. That is of second order, and at any τ it keeps the terminal speed exactly.
import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectScale } from '../../motion/placement';
import { Value } from '../../simd/curves';
import { add, atMost, div, dot, magnitude, mul, mulAdd, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { norm, splatX, splatY, splatZ } from '../../simd/vector';

@unmanaged
export class AirResistance extends Operation {
  coefficient: Value;
}

export function airResistance(module: AirResistance, tile: Tile, hasMoved: bool): void {
  const emitter = tile.emitter;
  const one = splat(1);
  const most = splat(1e9);
  const coefficients = tile.sampleByAge(tile.temp(0), module.coefficient, module.salt);
  const spans = tile.spans();
  const perScale = reciprocal(effectScale(emitter));
  const gravity = norm(emitter.acceleration);
  const gx = splatX(emitter.acceleration);
  const gy = splatY(emitter.acceleration);
  const gz = splatZ(emitter.acceleration);
  const wind = emitter.wind;
  const stride = tile.stride;
  const velocities = tile.column(Column.velocityX);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const at = velocities + i;
    const span = v128.load(spans + i);
    const c = mul(f32x4.abs(v128.load(coefficients + i)), perScale);
    // The move adds the acceleration too, half of it on each side of the mean.
    const half = mul(span, splat(0.5));
    const added = hasMoved ? half : splat(0);
    const x = sub(sub(v128.load(at), splatX(wind)), mul(gx, added));
    const y = sub(sub(v128.load(at + stride), splatY(wind)), mul(gy, added));
    const z = sub(sub(v128.load(at + 2 * stride), splatZ(wind)), mul(gz, added));
    const speed = magnitude(x, y, z);
    const rate = mul(c, speed);
    const meanAt = momentOfMean(atMost(mul(rate, span), most), hasMoved);
    const seconds = mul(span, hasMoved ? sub(one, meanAt) : meanAt);

    const stiffness = atMost(mul(mul(c, gravity), mul(seconds, seconds)), splat(1e18));
    const time = div(seconds, f32x4.sqrt(f32x4.sqrt(mulAdd(add(stiffness, splat(4.0 / 3.0)), stiffness, one))));
    const kept = div(one, add(one, atMost(mul(rate, time), most)));
    const across = mul(mul(sub(one, kept), time), splat(0.5));
    const perSpeed = reciprocal(speed);
    const ofVelocity = sub(kept, mul(mul(mul(dot(x, y, z, gx, gy, gz), perSpeed), across), perSpeed));
    const ofGravity = sub(mulAdd(time, kept, across), sub(half, added));
    v128.store(at, mulAdd(x, ofVelocity, mulAdd(gx, ofGravity, splatX(wind))));
    v128.store(at + stride, mulAdd(y, ofVelocity, mulAdd(gy, ofGravity, splatY(wind))));
    v128.store(at + 2 * stride, mulAdd(z, ofVelocity, mulAdd(gz, ofGravity, splatZ(wind))));
  }
}

/**
 * The share of a step at which a coasting particle has its mean speed, from X = c·|u|·dt at the start, or from
 * Y = ln(1 + X) at that moment. Both are fits to 1/Y − 1/X.
 * @inline
 */
function momentOfMean(slowing: v128, isAtMean: bool): v128 {
  const early = isAtMean
    ? atMost(mul(slowing, mulAdd(slowing, splat(1.0 / 18.0), splat(1.0 / 3.0))), splat(1 / 0.7))
    : div(slowing, mulAdd(slowing, splat(0.7), splat(3)));
  return div(splat(1), add(splat(2), early));
}
