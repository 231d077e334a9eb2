/** An emitter's arrays, in memory order. Each holds one 32-bit word per particle. */
export enum Column {
  positionX,
  positionY,
  positionZ,
  velocityX,
  velocityY,
  velocityZ,
  age,
  ageRate,
  seed,
  id,
  // These often hold one value throughout, and are then neither written at birth nor moved at death.
  size,
  colorR,
  colorG,
  colorB,
  colorA,
  rotation,
  angularVelocity,
  tag,
  // Working space: each newborn's part of the step, then the removal list, or a sort's ranks.
  spare,
  // What `instances()` fills.
  instanceIndex,
  instanceColor,
  instanceRotation,
  instanceFrame,
  // Four columns wide.
  instancePositionSize,
}

/** The further arrays of an emitter that asks collision providers. */
export enum ContactColumn {
  previousX,
  previousY,
  previousZ,
  previousVelocityX,
  previousVelocityY,
  previousVelocityZ,
  // The velocity before forces and hooks: it tells an arriving particle from a resting one.
  approachX,
  approachY,
  approachZ,
  radius,
  // World-space copies, in local space only.
  worldX,
  worldY,
  worldZ,
  worldVelocityX,
  worldVelocityY,
  worldVelocityZ,
  worldPreviousX,
  worldPreviousY,
  worldPreviousZ,
}

/** The four colour columns vary together. */
export const COLOR_COLUMNS: u32 = 15 << Column.colorR;
