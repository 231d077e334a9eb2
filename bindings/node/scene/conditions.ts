import { checkOptions, toVector } from '../../core/checks/arguments.js';
import type { AddOptions, Effect, EffectDefinition, ParticleWorld } from '../../index.js';

export const MULTIPLIERS = ['rateScale', 'speedScale', 'sizeScale', 'lifetimeScale', 'tint', 'opacity'] as const;

/** What an effect plays under, beside its definition. */
export interface Conditions extends Pick<AddOptions, 'params' | (typeof MULTIPLIERS)[number]> {
  readonly wind?: readonly number[];
}

export function readConditions({ wind, params }: { wind?: unknown; params?: AddOptions['params'] }): Conditions {
  checkOptions(params, Object.keys(params ?? {}), 'params');
  return {
    ...(wind !== undefined && { wind: toVector(wind as number[], 'wind') }),
    ...(Object.keys(params ?? {}).length > 0 && { params }),
  };
}

/** The wind blows while it prewarms, too. */
export function addUnder(
  world: ParticleWorld,
  definition: EffectDefinition,
  seed: number,
  conditions: Conditions,
): Effect {
  const { wind, ...options } = conditions;
  if (wind !== undefined) world.wind = wind;
  return world.add(definition, { seed, ...options });
}
