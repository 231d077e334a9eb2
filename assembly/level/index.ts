// The entry points of the level's kernels: colliders, their index, and the response to them. They are a binary of
// their own, which only `motes/colliders` carries. They work in float64, so that a large level loses no digits.
export { buildMesh } from './mesh';
export { advanceLevel, fitBody, placeBody, refreshLevel, rewindLevel, shiftLevel } from './moves';
export { findPlanes, meetBatch } from './particles';
export { castRay } from './ray';
export { openLevel } from './records';
