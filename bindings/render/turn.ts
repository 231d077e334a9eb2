/** Rx · Ry · Rz, as three columns of three. */
export function turnOf(degrees: readonly number[]): number[] {
  const [sx, sy, sz] = degrees.map((angle) => Math.sin((angle * Math.PI) / 180));
  const [cx, cy, cz] = degrees.map((angle) => Math.cos((angle * Math.PI) / 180));
  return [
    [cy * cz, cx * sz + sx * sy * cz, sx * sz - cx * sy * cz],
    [-cy * sz, cx * cz - sx * sy * sz, sx * cz + cx * sy * sz],
    [sy, -sx * cy, cx * cy],
  ].flat();
}
