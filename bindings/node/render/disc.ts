/** The default sprite's opacity, by the square of the distance from its centre, where its edge is at 1. */
export function discOpacity(distanceSquared: number): number {
  const inside = Math.max(1 - distanceSquared, 0);
  return inside * inside;
}

/** The integral of that over a disc of radius 1. */
export const DISC_COVER = Math.PI / 3;
