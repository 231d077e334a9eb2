/** The inner radius as a share of the outer. Parameters may make it the larger, which leaves only the rim. @inline */
export function innerShare(radius: f64, innerRadius: f64): f64 {
  return radius > 0 ? min<f64>(innerRadius / radius, 1) : 0;
}
