import fc from 'fast-check';
import { defineModule, field, sampleCurve, sampleGradient } from 'motes';
import { expect, test } from 'vitest';
import { expectNear, range } from '../simulation/reference.js';
import { single } from '../support.js';

/** Linear and stepped curves, straight from their definition. */
function exactly({ keys, interpolation }, t) {
  const next = keys.findIndex(([at]) => at > t);
  if (next <= 0) return keys.at(next)[1];
  const [[t0, v0], [t1, v1]] = keys.slice(next - 1);
  return interpolation === 'step' ? v0 : v0 + ((v1 - v0) * (t - t0)) / (t1 - t0);
}

const thousandths = fc.nat(1000).map((n) => n / 1000);
const curves = (...kinds) =>
  fc.record({
    keys: fc
      .array(fc.tuple(fc.oneof(thousandths, fc.constantFrom(0, 0.5, 1)), thousandths), { minLength: 1, maxLength: 9 })
      .map((keys) => keys.sort(([a], [b]) => a - b)),
    interpolation: fc.constantFrom(...kinds),
  });
const AGES = range(401, (i) => Math.min(i / 400, 0.999999));

/** Whether the curve takes each value, to within 0.5% of its range, at some t within 1/255 of its age. */
function isAccurate(curve, values, floor = 1e-5) {
  const levels = curve.keys.map(([, value]) => value);
  const tolerance = Math.max(0.005 * (Math.max(...levels) - Math.min(...levels)), floor);
  return AGES.every((age, i) => {
    const near = curve.keys.flatMap(([t]) => (Math.abs(t - age) < 1 / 255 ? [t - 1e-9, t] : []));
    const times = [age - 1 / 255, age + 1 / 255, ...near].sort((a, b) => a - b);
    const taken = times.map((t) => sampleCurve(curve, t));
    // Between two neighbouring times a curve is monotonic, and takes every value unless it jumps there.
    return taken.slice(1).some((to, at) => {
      const jumps = curve.interpolation === 'step' || times[at + 1] - times[at] < 2e-9;
      if (jumps) return [taken[at], to].some((value) => Math.abs(values[i] - value) <= tolerance);
      return values[i] >= Math.min(taken[at], to) - tolerance && values[i] <= Math.max(taken[at], to) + tolerance;
    });
  });
}

function instancesByAge(module) {
  const { emitter } = single({ modules: [module] });
  emitter.emit(AGES.length);
  emitter.particles.age.set(AGES);
  return emitter.instances();
}

test('sampleCurve joins keys by lines or steps, and the end values hold', () => {
  const property = fc.property(curves('linear', 'step'), (curve) => {
    const times = [-1, ...AGES, 1, 2];
    expectNear(
      times.map((t) => sampleCurve(curve, t)),
      times.map((t) => exactly(curve, t)),
      1e-12,
    );
  });
  fc.assert(property, { seed: 1 });
});

test('a smooth curve passes through its keys, never overshoots them, and has no corner', () => {
  const property = fc.property(curves('smooth'), (curve) =>
    curve.keys.slice(1).every(([end, to], i) => {
      const [start, from] = curve.keys[i];
      if (start === end) return true;
      const values = [...range(20, (n) => sampleCurve(curve, start + ((end - start) * n) / 20)), to];
      const isMonotonic = values.slice(1).every((value, n) => (value - values[n]) * Math.sign(to - from) >= -1e-12);
      return values[0] === from && isMonotonic;
    }),
  );
  fc.assert(property, { seed: 1 });
  const curve = { keys: range(3, (i) => [i / 2, i * i]), interpolation: 'smooth' };
  const slope = (t) => (sampleCurve(curve, t + 1e-7) - sampleCurve(curve, t)) / 1e-7;
  expectNear(slope(0.5 - 1e-7), slope(0.5), 1e-4);
});

test('sampleGradient blends straight sRGB and alpha', () => {
  const gradient = range(2, (t) => [t, t ? '#0000ff00' : '#ff0000']);
  expect(sampleGradient(gradient, 0.25)).toEqual([0.75, 0, 0.25, 0.75]);
});

const anyCurve = curves('linear', 'step', 'smooth');

test('the kernels keep to the stated accuracy for curves', () => {
  const property = fc.property(anyCurve, (curve) => {
    const { positionSize } = instancesByAge({ type: 'sizeOverLife', curve });
    return isAccurate(
      curve,
      AGES.map((_, i) => positionSize[4 * i + 3]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('and for gradients, as far as a byte can', () => {
  const property = fc.property(anyCurve, (curve) => {
    const gradient = { ...curve, keys: curve.keys.map(([t, value]) => [t, [0, value, 0]]) };
    const { color } = instancesByAge({ type: 'colorOverLife', gradient });
    return isAccurate(
      curve,
      AGES.map((_, i) => color[4 * i + 1] / 255),
      0.51 / 255,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("and so do plugins' curve fields", () => {
  let values;
  const probe = defineModule({
    type: 'test.probe',
    fields: { curve: field.curve(0) },
    update(_, { curve }) {
      values = AGES.map((age) => curve.sample(age));
    },
  });
  const property = fc.property(anyCurve, (curve) => {
    single({ modules: [{ type: probe.type, curve }] }, { world: { modules: [probe] } }).world.step(1);
    return isAccurate(curve, values);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
