'use client';

// `motes/r3f`: components and hooks for React Three Fiber.
export { Effect, type EffectProps } from './effect.js';
export { useOneShot, useParticleView, useParticleWorld } from './hooks.js';
export { Particles, type ParticlesProps } from './particles.js';
