import { type Matrix, type Point, readMatrix, toVector } from '../checks/arguments.js';

/** Where a point in a matrix's own frame lands: the place of an effect with this `offset`. */
export function transformPoint(matrix: Matrix, point: Point): [x: number, y: number, z: number] {
  const m = new Float64Array(16);
  readMatrix(m, matrix, 'matrix');
  const [x, y, z] = toVector(point, 'point');
  const row = (i: number) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i];
  return [row(0), row(1), row(2)];
}
