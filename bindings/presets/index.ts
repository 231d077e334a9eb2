import type { EffectDefinition } from '../index.js';
import fountainJson from './fountain.json' with { type: 'json' };
import galaxyJson from './galaxy.json' with { type: 'json' };

/** A million stars in spiral arms, slowly turning. */
export const galaxy = galaxyJson as unknown as EffectDefinition;

/** 100,000 drops that arc and bounce. */
export const fountain = fountainJson as unknown as EffectDefinition;
