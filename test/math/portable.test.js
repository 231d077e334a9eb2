import { describe, expect, test } from 'vitest';
import { exp, expm1Ratio, expm1Remainder, log2OfShare, versine } from '../../bindings/core/math/portable.ts';

const relativeError = (got, wanted) => Math.abs(got / wanted - 1);

describe("portable maths agrees with the engine's own", () => {
  test.each([-700, -30, -1, -0.5, -1e-3, -1e-12, 1e-9, 0.3, 0.51, 7, 300])('exponentials at %d', (x) => {
    expect(relativeError(exp(x), Math.exp(x))).toBeLessThan(1e-12);
    expect(relativeError(expm1Ratio(x), Math.expm1(x) / x)).toBeLessThan(1e-12);
    const remainder = Math.abs(x) < 1e-6 ? 0.5 + x / 6 : (Math.expm1(x) - x) / (x * x);
    expect(relativeError(expm1Remainder(x), remainder)).toBeLessThan(1e-11);
  });

  test.each([1e-300, 1e-6, 0.3, 0.5, 0.71, 0.999999])('log2 of %d', (x) => {
    expect(relativeError(log2OfShare(x), Math.log2(x))).toBeLessThan(1e-13);
  });

  test.each([1e-8, 0.1, 1, 3, Math.PI])('versine of %d', (angle) => {
    expect(relativeError(versine(angle), 2 * Math.sin(angle / 2) ** 2)).toBeLessThan(1e-13);
  });
});
