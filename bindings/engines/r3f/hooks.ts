import { useCallback } from 'react';
import type { AddOptions, Effect, EffectDefinition, ParticleWorld } from '../../index.js';
import type { ParticleView } from '../three/index.js';
import { useStage } from './stage.js';

/** The world of the nearest `<Particles>`. */
export function useParticleWorld(): ParticleWorld {
  return useStage('useParticleWorld').world;
}

/** A function that gives the view of the nearest `<Particles>`. Call it in an effect or a handler, not while rendering. */
export function useParticleView(): () => ParticleView {
  const stage = useStage('useParticleView');
  return useCallback(() => stage.open(), [stage]);
}

/**
 * A function that plays the definition once, with the options of `world.add`, and renders no component. Each effect
 * goes when it has finished, and outlives the component that played it.
 *
 * @example
 * const explode = useOneShot(explosion);
 * return <mesh onClick={(event) => explode({ position: event.point })} />;
 */
export function useOneShot(definition: EffectDefinition): (options?: AddOptions) => Effect {
  const stage = useStage('useOneShot');
  return useCallback((options) => stage.add(definition, { autoDispose: true, ...options }), [stage, definition]);
}
