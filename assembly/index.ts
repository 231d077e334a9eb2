// The kernels' entry points. They trust their arguments: the bindings allocate and check.

export { useScratch } from './abi/workspace';
export { emit } from './births/emit';
export { fillUniformColumns } from './births/starting-values';
export { place, settle } from './motion/placement';
export { changeSpace } from './motion/space';
export { measureBounds } from './output/bounds';
export { bakePalette, prefill } from './output/instances';
export { sort } from './output/sort';
export { exportVelocities } from './output/velocities';
export { begin, countSubsteps, issueTickets, run, settleContacts, status, step } from './step/phases';
export { compact, compactContacts, planRemoval } from './step/removal';
