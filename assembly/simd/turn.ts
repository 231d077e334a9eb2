import { addAt, mul, mulAdd, sub } from './lanes';

/**
 * Adds to three consecutive columns the change that turning (x, y, z) about the axis k makes:
 * sin·(k × v) + versin·(k × (k × v)). Adding the change, not replacing, keeps small turns from drifting.
 * @inline
 */
export function addTurn(
  at: usize,
  stride: usize,
  x: v128,
  y: v128,
  z: v128,
  kx: v128,
  ky: v128,
  kz: v128,
  sin: v128,
  versin: v128,
): void {
  const sx = sub(mul(ky, z), mul(kz, y));
  const sy = sub(mul(kz, x), mul(kx, z));
  const sz = sub(mul(kx, y), mul(ky, x));
  addAt(at, mulAdd(sub(mul(ky, sz), mul(kz, sy)), versin, mul(sx, sin)));
  addAt(at + stride, mulAdd(sub(mul(kz, sx), mul(kx, sz)), versin, mul(sy, sin)));
  addAt(at + 2 * stride, mulAdd(sub(mul(kx, sy), mul(ky, sx)), versin, mul(sz, sin)));
}
