// Between the ways of writing a rotation. Angles are in radians.
import { type Axes, dot, ORIGIN, turned } from './frame.js';
import { clamp } from './numbers.js';

export function product(outer: Axes, inner: Axes): Axes {
  return inner.map((axis) => turned(outer, axis));
}

export function fromQuaternion([x, y, z, w]: readonly number[]): Axes {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

export function about(axis: readonly number[], angle: number): Axes {
  const length = Math.sqrt(dot(axis, axis));
  if (length === 0) return ORIGIN.axes;
  return fromQuaternion([...axis.map((part) => (part * Math.sin(angle / 2)) / length), Math.cos(angle / 2)]);
}

export function fromEuler(angles: readonly number[], order = 'XYZ'): Axes {
  const indices = [...order].map((letter) => 'XYZ'.indexOf(letter)).filter((index) => index >= 0);
  return indices.reduce((axes, index) => product(axes, about(ORIGIN.axes[index], angles[index])), ORIGIN.axes);
}

/** The angles of Rx · Ry · Rz. */
export function toEuler([x, y, z]: Axes): number[] {
  const pitch = Math.asin(clamp(z[0], -1, 1));
  if (Math.abs(z[0]) > 1 - 1e-9) return [Math.atan2(y[2], y[1]), pitch, 0];
  return [Math.atan2(-z[1], z[2]), pitch, Math.atan2(-y[0], x[0])];
}
