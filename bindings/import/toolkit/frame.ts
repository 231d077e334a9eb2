import { RADIANS_PER_DEGREE, round } from './numbers.js';

type Vector = readonly number[];

/** Where a rotation takes +X, +Y and +Z. */
export type Axes = readonly Vector[];

/** A place and an orientation. */
export interface Frame {
  readonly position: Vector;
  readonly axes: Axes;
}

export const ORIGIN: Frame = {
  position: [0, 0, 0],
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
};

export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function turned(axes: Axes, vector: Vector): number[] {
  return [0, 1, 2].map((row) =>
    dot(
      axes.map((axis) => axis[row]),
      vector,
    ),
  );
}

export function compose(outer: Frame, inner: Frame): Frame {
  return {
    position: turned(outer.axes, inner.position).map((part, i) => part + outer.position[i]),
    axes: inner.axes.map((axis) => turned(outer.axes, axis)),
  };
}

/** `frame`, as seen from `origin`. */
export function relativeTo(origin: Frame, frame: Frame): Frame {
  const seen = (vector: Vector) => origin.axes.map((axis) => dot(axis, vector));
  return { position: seen(frame.position.map((part, i) => part - origin.position[i])), axes: frame.axes.map(seen) };
}

/** The same rotation as one turn, in degrees; undefined when there is next to none. */
export function axisAndAngle([x, y, z]: Axes): { axis: number[]; angle: number } | undefined {
  // Each row is the quaternion times one of its own parts. The row of the largest part is the best conditioned.
  const rows = [
    [1 + x[0] + y[1] + z[2], y[2] - z[1], z[0] - x[2], x[1] - y[0]],
    [y[2] - z[1], 1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2]],
    [z[0] - x[2], x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1]],
    [x[1] - y[0], z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2]],
  ];
  const diagonal = rows.map((row, i) => row[i]);
  const [cosine, ...axis] = rows[diagonal.indexOf(Math.max(...diagonal))];
  const sine = Math.sqrt(dot(axis, axis));
  if (sine < 1e-5) return undefined;
  return {
    axis: axis.map((part) => round(part / sine)),
    angle: round((2 * Math.atan2(sine, cosine)) / RADIANS_PER_DEGREE),
  };
}
