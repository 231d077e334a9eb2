// Any age of 1 or more is death. A module that ends a life also says why and when, by an age so great that ageing
// leaves it as it is: the exponent holds the cause, and the mantissa the share of the step that is still lived.
import { DeathCause } from '../abi/mailboxes';
import { add, clampUnit, div, mul, pick, splat, sub } from '../simd/lanes';

/** The bits of 2¹⁰⁰. Each cause has two exponents, so that a whole step fits. */
const FIRST_DOOM: i32 = (127 + 100) << 23;

/** In place of a cause, once the death has been recorded. */
export const TOLD: i32 = DeathCause.kill + 1;

/** The age of particles that die `share` of the way through their step. */
export function doom(cause: DeathCause, share: v128): v128 {
  return mul(add(splat(1), clampUnit(share)), i32x4.splat(FIRST_DOOM + (cause << 24)));
}

/** @inline */
export function isDoomed(ages: v128): v128 {
  return f32x4.ge(ages, i32x4.splat(FIRST_DOOM));
}

/** @inline */
export function isTold(age: f32): bool {
  return (reinterpret<i32>(age) - FIRST_DOOM) >> 24 === TOLD;
}

/** For an age of 1 or more. */
export function causeOf(age: f32): DeathCause {
  return min(max(reinterpret<i32>(abs(age)) - FIRST_DOOM, 0) >> 24, DeathCause.kill);
}

/** After the move: the share of its step that each particle lived for. */
export function livedShare(ages: v128, ageRates: v128, spans: v128): v128 {
  const exponent = i32x4.add(
    v128.and(i32x4.sub(ages, i32x4.splat(FIRST_DOOM)), i32x4.splat(0xff000000)),
    i32x4.splat(FIRST_DOOM),
  );
  const lost = clampUnit(div(sub(ages, splat(1)), mul(ageRates, spans)));
  return pick(isDoomed(ages), clampUnit(sub(div(ages, exponent), splat(1))), sub(splat(1), lost));
}

/** The same, rounded as `doom` rounds it, so that it has the same bits whether or not the death has been told. @inline */
export function roundedLivedShare(ages: v128, ageRates: v128, spans: v128): v128 {
  return sub(add(splat(1), livedShare(ages, ageRates, spans)), splat(1));
}
