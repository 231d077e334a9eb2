import { expect } from 'vitest';
import { single } from '../support.js';

/** A small seeded generator of numbers in [0, 1), for test inputs and reference samples. */
export function generator(seed = 1) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return (state - 1) / 2147483646;
  };
}

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const plus = (a, b) => a.map((part, axis) => part + b[axis]);
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const times = (a, factor) => a.map((part) => part * factor);
export const norm = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / norm(a));
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Turns a vector anticlockwise about an axis. */
export function turned(vector, axis, degrees) {
  const k = unit(axis);
  const along = times(k, dot(k, vector));
  const angle = (degrees * Math.PI) / 180;
  return plus(along, plus(times(minus(vector, along), Math.cos(angle)), times(cross(k, vector), Math.sin(angle))));
}

/** A matrix that scales, turns and then moves. */
export function matrix({ position = [0, 0, 0], axis = [0, 0, 1], degrees = 0, scale = 1 } = {}) {
  const scales = typeof scale === 'number' ? [scale, scale, scale] : scale;
  const columns = scales.map((length, at) => turned([0, 0, 0].with(at, length), axis, degrees));
  return [...columns.flatMap((column) => [...column, 0]), ...position, 1];
}

const triple = (arrays, name, i) => [arrays[`${name}X`][i], arrays[`${name}Y`][i], arrays[`${name}Z`][i]];

export const positions = ({ count, particles }) =>
  Array.from({ length: count }, (_, i) => triple(particles, 'position', i));
export const velocities = ({ count, particles }) =>
  Array.from({ length: count }, (_, i) => triple(particles, 'velocity', i));

/** An emitter holding one particle for each `[position, velocity]`, tagged with its index. They live for 1,000 s. */
export function holding(states, settings, options) {
  const scene = single({ lifetime: 1000, capacity: Math.max(states.length, 16), ...settings }, options);
  for (const [tag, [position, velocity = [0, 0, 0]]] of states.entries())
    scene.emitter.emit(1, { position, velocity, tag });
  return scene;
}

/** A list that gathers every event of a kind, as plain objects. */
export function record(emitter, kind) {
  const events = [];
  emitter.on(kind, (batch) => {
    for (let i = 0; i < batch.count; i++) {
      events.push({
        id: batch.id[i],
        tag: batch.tag[i],
        time: batch.time[i],
        position: triple(batch, 'position', i),
        velocity: triple(batch, 'velocity', i),
        ...(kind === 'collision' && { normal: triple(batch, 'normal', i), collider: batch.collider[i] }),
        ...(kind === 'death' && { cause: batch.cause[i] }),
      });
    }
  });
  return events;
}

/** Compares numbers, or lists of them nested to any depth. */
export function expectNear(actual, expected, tolerance = 1e-4) {
  const [got, wanted] = [actual, expected].map((value) =>
    ArrayBuffer.isView(value) ? [...value] : [value].flat(Infinity),
  );
  expect(got.length).toBe(wanted.length);
  const at = got.findIndex((value, i) => !(Math.abs(value - wanted[i]) <= tolerance));
  if (at >= 0) expect.fail(`number ${at}: expected ${wanted[at]} ± ${tolerance}, got ${got[at]}`);
}

/** The Kolmogorov–Smirnov test against the uniform distribution on [0, 1]; a true one fails once in 100,000 seeds. */
export function expectUniform(values) {
  const sorted = Float64Array.from(values).sort();
  expect(sorted.length).toBeGreaterThan(500);
  expect(sorted[0]).toBeGreaterThan(-1e-4);
  expect(sorted.at(-1)).toBeLessThan(1 + 1e-4);
  const gap = sorted.reduce((most, value, i) => Math.max(most, Math.abs(value - (i + 0.5) / sorted.length)), 0);
  expect(gap).toBeLessThan(2.5 / Math.sqrt(sorted.length));
}

/** Each of the numbers drawn for a sample is uniform, and no two of them are related. */
export function expectIndependentUniforms(rows) {
  for (let a = 0; a < rows[0].length; a++) {
    expectUniform(rows.map((row) => row[a]));
    for (let b = 0; b < a; b++) {
      expectUniform(rows.map((row) => (row[a] + row[b] + 1) % 1));
      expectUniform(rows.map((row) => (row[a] - row[b] + 2) % 1));
    }
  }
}
