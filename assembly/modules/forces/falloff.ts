import { atMost, mul, splat } from '../../simd/lanes';

/** How a force weakens beyond its core. */
export enum Falloff {
  none,
  inverse,
  inverseSquare,
}

/** The force's share at 1 / `nearness` from its centre: whole within `core`, so never infinite. @inline */
export function weakening(falloff: Falloff, core: v128, nearness: v128): v128 {
  if (falloff === Falloff.none) return splat(1);
  const share = atMost(mul(core, nearness), splat(1));
  return falloff === Falloff.inverse ? share : mul(share, share);
}
