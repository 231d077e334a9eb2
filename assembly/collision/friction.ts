// Friction takes a steady share of a sliding particle's speed. Its step is solved exactly, so the rate does not show:
//
//   velocity = free velocity · kept + pull · t · (mean − kept)
//   move     = free move · mean     + pull · t²/2 · (pulled − mean)
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Tile } from '../abi/tile';
import { div, mul, mulAdd, multiplyAt, pick, splat, sub } from '../simd/lanes';
import { exp2 } from '../simd/math';

/** For each of four particles: what friction adds to its position and velocity, as factors of what it has. */
@unmanaged
export class Rubbing {
  kept: v128;
  moveByVelocity: v128;
  moveByAcceleration: v128;
  moveByPull: v128;
  speedByPull: v128;

  /** `exponent` is the base-2 logarithm of what a second leaves. */
  solve(exponent: v128, span: v128): void {
    const one = splat(1);
    const kept = exp2(mul(exponent, span));
    const decay = mul(mul(exponent, span), splat(<f32>-Math.LN2));
    const isSlight = f32x4.lt(decay, splat(0.05));
    const series = mulAdd(decay, mulAdd(decay, splat(1.0 / 12), splat(-1.0 / 3)), one);
    const mean = pick(isSlight, mulAdd(mul(decay, series), splat(-0.5), one), div(sub(one, kept), decay));
    const pulled = pick(isSlight, series, div(mul(sub(one, mean), splat(2)), decay));
    const fall = mul(mul(span, span), splat(0.5));
    this.kept = kept;
    this.moveByVelocity = mul(span, sub(mean, one));
    this.moveByAcceleration = mul(fall, sub(mean, one));
    this.moveByPull = mul(fall, sub(pulled, mean));
    this.speedByPull = mul(span, sub(mean, kept));
  }

  /** Along one axis. @inline */
  move(startVelocity: v128, acceleration: v128, pull: v128): v128 {
    return mulAdd(
      startVelocity,
      this.moveByVelocity,
      mulAdd(acceleration, this.moveByAcceleration, mul(pull, this.moveByPull)),
    );
  }
}

/** The acceleration and the wind's pull together, in the emitter's space. */
export function pullOn(emitter: Emitter): v128 {
  return mulAdd(emitter.wind, div(sub(splat(1), emitter.decay), splat(emitter.seconds)), emitter.acceleration);
}

/** Multiplies the spin of one vector of particles. */
export function slowSpin(tile: Tile, offset: usize, kept: v128): void {
  multiplyAt(tile.column(Column.angularVelocity) + offset, kept);
  if (!tile.emitter.has(Column.angularVelocity3d)) return;
  for (let axis: usize = 0; axis < 3; axis++)
    multiplyAt(tile.optional(Column.angularVelocity3d) + axis * tile.emitter.optionalStride + offset, kept);
}
