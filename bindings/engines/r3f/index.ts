/**
 * Components and hooks for React Three Fiber.
 *
 * @packageDocumentation
 */

'use client';

export { Effect, type EffectProps } from './effect.js';
export { useOneShot, useParticleView, useParticleWorld } from './hooks.js';
export { Particles, type ParticlesProps } from './particles.js';
