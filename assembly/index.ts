// The kernels' entry points. They trust their arguments: the bindings allocate and check.
export { measureBounds } from './output/bounds';
export { bakePalette, prefill } from './output/instances';
export { sort } from './output/sort';
export { exportVelocities } from './output/velocities';
export { place, settle } from './placement';
export { compact, compactContacts, planRemoval } from './removal';
export { changeSpace } from './space';
export { emit } from './spawn/emit';
export { fillUniformColumns } from './spawn/starting-values';
export { useScratch } from './state/workspace';
export { begin, countSubsteps, issueTickets, run, settleContacts, status, step } from './step';
