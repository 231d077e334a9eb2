// The fastest plain TypeScript that we could write for each scene: one interleaved typed array, one
// fused loop, no allocation, tables for sines and colours, and nothing stored that the scene does not
// use. Closures let V8 treat the arrays as constants, and float64 state spares it conversions: each
// measured faster than classes, separate arrays or float32. It draws the same random numbers as Motes,
// so that a test can compare the two particle by particle.
export { createFountain } from './fountain.js';
export { createGalaxy } from './galaxy.js';
export { STRIDE } from './particles.js';
