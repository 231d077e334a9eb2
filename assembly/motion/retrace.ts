// The motion step, backwards.
import { Emitter } from '../abi/emitter';
import { div, mul, splat, sub } from '../simd/lanes';
import { fallOver, gainOver } from './kinematics';

/** A particle that is retraced began the step at position + velocity·this + `retraceShift`. In every lane. @inline */
export function retraceFactor(emitter: Emitter): v128 {
  return div(splat(-emitter.seconds), emitter.decay);
}

/** One lane for each axis. */
export function retraceShift(emitter: Emitter): v128 {
  const dt = splat(emitter.seconds);
  const gain = gainOver(emitter.acceleration, emitter.wind, dt, emitter.decay);
  return sub(div(mul(gain, dt), emitter.decay), fallOver(emitter.acceleration, dt));
}
