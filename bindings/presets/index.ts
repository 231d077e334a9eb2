import type { EffectDefinition } from '../index.js';
import explosionJson from './explosion.json' with { type: 'json' };
import fireJson from './fire.json' with { type: 'json' };
import fireworksJson from './fireworks.json' with { type: 'json' };
import fountainJson from './fountain.json' with { type: 'json' };
import galaxyJson from './galaxy.json' with { type: 'json' };
import muzzleFlashJson from './muzzle-flash.json' with { type: 'json' };
import rainJson from './rain.json' with { type: 'json' };
import smokeJson from './smoke.json' with { type: 'json' };
import snowJson from './snow.json' with { type: 'json' };
import sparksJson from './sparks.json' with { type: 'json' };
import tracersJson from './tracers.json' with { type: 'json' };

/** A million stars in spiral arms, slowly turning. It is about 8,000 units across, in XZ. */
export const galaxy = galaxyJson as unknown as EffectDefinition;

/** 100,000 drops that arc and bounce on the ground at y = 0. */
export const fountain = fountainJson as unknown as EffectDefinition;

/** A camp fire with embers. */
export const fire = fireJson as unknown as EffectDefinition;

/** A rising column of smoke that leans with the world's wind. */
export const smoke = smokeJson as unknown as EffectDefinition;

/** A spray of sparks that cool as they slow, and skitter over the ground at y = 0. */
export const sparks = sparksJson as unknown as EffectDefinition;

/** A flash, a fireball, sparks and smoke. It plays once. */
export const explosion = explosionJson as unknown as EffectDefinition;

/** Rockets that burst into coloured stars, which end in glitter. */
export const fireworks = fireworksJson as unknown as EffectDefinition;

/** Rain that splashes on the ground at y = 0, and leans with the world's wind. */
export const rain = rainJson as unknown as EffectDefinition;

/** Snow that swirls, drifts with the world's wind and settles on the ground at y = 0. */
export const snow = snowJson as unknown as EffectDefinition;

/** The flash of one shot, along -Z. Attach it to a muzzle, and `restart()` it for each shot. */
export const muzzleFlash = muzzleFlashJson as unknown as EffectDefinition;

/** Glowing rounds fired along -Z, which throw sparks where they hit a collision provider's surface. */
export const tracers = tracersJson as unknown as EffectDefinition;
