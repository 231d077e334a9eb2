import { cross, dot, moved, scaled, type Triple } from './vectors.js';

/** Which way a camera faces: unit vectors along the screen and into it. */
export interface Axes {
  readonly right: Triple;
  readonly up: Triple;
  readonly forward: Triple;
}

/** Degrees: round from +Z towards +X, and up from the horizon. */
export function orbitAxes(azimuth: number, elevation: number): Axes {
  const [turn, tilt] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180];
  const right: Triple = [Math.cos(turn), 0, -Math.sin(turn)];
  const forward: Triple = [-Math.sin(turn) * Math.cos(tilt), -Math.sin(tilt), -Math.cos(turn) * Math.cos(tilt)];
  return { right, up: cross(right, forward), forward };
}

/** A 2D canvas: +X to the right, and +Y down. */
export const SCREEN_AXES: Axes = { right: [1, 0, 0], up: [0, -1, 0], forward: [0, 0, 1] };

/** Takes points to pixels. A point p lands at (x·d, y·d) / w, where d = p − eye and w = depth·d + flatness. */
export class Camera {
  readonly x: Triple;
  readonly y: Triple;
  readonly depth: Triple;
  /** 1 without perspective, else 0. */
  readonly flatness: number;

  /** @param scale - Pixels to a unit: at a depth of 1 with perspective, and at any depth without. */
  constructor(
    readonly axes: Axes,
    readonly eye: Triple,
    readonly scale: number,
    perspective: boolean,
  ) {
    this.x = scaled(axes.right, scale);
    this.y = scaled(axes.up, -scale);
    this.depth = scaled(axes.forward, Number(perspective));
    this.flatness = Number(!perspective);
  }

  /** Pixels from the middle of the picture, times w; and w. */
  project(point: Triple): Triple {
    const [x, y, w] = this.projectDirection(moved(point, this.eye, -1));
    return [x, y, w + this.flatness];
  }

  /** How far ahead of the eye a point is, with or without perspective. */
  depthOf(point: Triple): number {
    return dot(moved(point, this.eye, -1), this.axes.forward);
  }

  projectDirection(direction: Triple): Triple {
    return [dot(this.x, direction), dot(this.y, direction), dot(this.depth, direction)];
  }
}
