// Math.sin, pow, exp and log differ between engines in their last bits. These use only operations
// that IEEE 754 defines exactly, so that anything derived from them replays everywhere.

/** (eˣ − 1) / x, which is 1 at 0 and loses nothing near it. */
export function expm1Ratio(x: number): number {
  if (Math.abs(x) > 0.5) return (exp(x) - 1) / x;
  return series(x, 1);
}

/** (eˣ − 1 − x) / x², which is ½ at 0. */
export function expm1Remainder(x: number): number {
  if (Math.abs(x) > 0.5) return (expm1Ratio(x) - 1) / x;
  return series(x, 2) / 2;
}

export function exp(x: number): number {
  const bounded = Math.min(Math.max(x, -750), 710);
  const twos = Math.round(bounded / Math.LN2);
  const rest = bounded - twos * Math.LN2;
  let result = 1 + rest * series(rest, 1);
  for (let left = Math.abs(twos), factor = twos < 0 ? 0.5 : 2; left > 0; left >>= 1, factor *= factor) {
    if (left & 1) result *= factor;
  }
  return result;
}

/** For x in [0, 1]. 0 gives −1e9 rather than −Infinity, so that products stay finite. */
export function log2OfShare(x: number): number {
  if (x <= 0) return -1e9;
  let exponent = 0;
  let mantissa = x;
  for (; mantissa < Math.SQRT1_2; exponent--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let term = 23; term > 0; term -= 2) sum = sum * ratio * ratio + 1 / term;
  return exponent + (2 * ratio * sum) / Math.LN2;
}

/** 1 − cos(angle), for an angle of up to half a turn, in radians. */
export function versine(angle: number): number {
  let sum = 1;
  for (let n = 32; n > 2; n -= 2) sum = 1 - (sum * angle * angle) / (n * (n - 1));
  return (sum * angle * angle) / 2;
}

export function magnitude(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** 1 + x/(first+1) + x²/((first+1)(first+2)) + … */
function series(x: number, first: number): number {
  let sum = 1;
  for (let n = first + 16; n > first; n--) sum = 1 + (sum * x) / n;
  return sum;
}
