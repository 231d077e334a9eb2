// The kernels' entry points. They trust their arguments: the bindings allocate and check. They take whole numbers
// only, since an engine may box a double on the heap; the rest goes through the mailboxes.

export { fitHistory } from './abi/history';
export { useScratch } from './abi/scratch';
export { fillUniformColumns } from './births/starting-values';
export { poseMesh } from './modules/shapes/mesh';
export { findShownFrame } from './motion/interpolation';
export { shiftFrames, shiftParticles } from './motion/origin';
export { place, settle, slide } from './motion/placement';
export { holdStill, stopRetracing } from './motion/previous';
export { changeSpace } from './motion/space';
export { markAll } from './motion/unmarked';
export { measureCenters, measureDrawn } from './output/bounds';
export { packRoster, sortForCamera, writeInstances } from './output/instances';
export { bakePalette } from './output/rows';
export { sort } from './output/sort';
export { countStripPoints, packStrips, traceStrips } from './output/strips';
export { surveyRoster, surveyStrips } from './output/survey';
export { countComingBirths, isBusy, secondsToNextEnd } from './step/clock';
export { finishMove } from './step/late-move';
export { emit, stepAlone, stepRoster } from './step/phases';
export { moveColumns } from './step/removal';
export { runStages, settleContacts } from './step/stages';
