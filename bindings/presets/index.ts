/**
 * Ready-made effects, to play as they are or to start from.
 *
 * @packageDocumentation
 */

import type { EffectDefinition } from '../index.js';
import blastJson from './blast.json' with { type: 'json' };
import campfireJson from './campfire.json' with { type: 'json' };
import casingsJson from './casings.json' with { type: 'json' };
import chimneyJson from './chimney.json' with { type: 'json' };
import coinsJson from './coins.json' with { type: 'json' };
import confettiJson from './confetti.json' with { type: 'json' };
import explosionJson from './explosion.json' with { type: 'json' };
import fireJson from './fire.json' with { type: 'json' };
import fireworksJson from './fireworks.json' with { type: 'json' };
import fountainJson from './fountain.json' with { type: 'json' };
import galaxyJson from './galaxy.json' with { type: 'json' };
import lightningJson from './lightning.json' with { type: 'json' };
import magicJson from './magic.json' with { type: 'json' };
import missileJson from './missile.json' with { type: 'json' };
import muzzleFlashJson from './muzzle-flash.json' with { type: 'json' };
import plumeJson from './plume.json' with { type: 'json' };
import portalJson from './portal.json' with { type: 'json' };
import rainJson from './rain.json' with { type: 'json' };
import slashJson from './slash.json' with { type: 'json' };
import smokeJson from './smoke.json' with { type: 'json' };
import snowJson from './snow.json' with { type: 'json' };
import sparksJson from './sparks.json' with { type: 'json' };
import torchJson from './torch.json' with { type: 'json' };
import tracersJson from './tracers.json' with { type: 'json' };
import waterfallJson from './waterfall.json' with { type: 'json' };

/** Flames, embers and a thread of smoke, about a metre high. Parameter: `strength`. */
export const campfire = campfireJson as unknown as EffectDefinition;

/**
 * A flash, a fireball, a shockwave, debris, smoke and a scorch. It plays once.
 * Parameters: `smoke`, `dirt` and `grounded`.
 */
export const blast = blastJson as unknown as EffectDefinition;

/** Lit smoke that billows and leans with the world's wind. Parameters: `color` and `density`. */
export const chimney = chimneyJson as unknown as EffectDefinition;

/**
 * The motor and smoke trail of a missile that flies along -Z. Attach it to the tail.
 * Parameters: `thrust` and `smoke`.
 */
export const missile = missileJson as unknown as EffectDefinition;

/** A sword's arc, anticlockwise in XY through +X. It plays once. Parameter: `color`. */
export const slash = slashJson as unknown as EffectDefinition;

/** Spent cases, thrown along +X, which bounce on colliders and the ground at y = 0. Parameters: `rate` and `color`. */
export const casings = casingsJson as unknown as EffectDefinition;

/** A whirling gate in XY, 2.5 m across. Parameters: `color` and `depths`. */
export const portal = portalJson as unknown as EffectDefinition;

/** A forked bolt, 11 m high, that strikes the effect's origin once. Parameter: `color`. */
export const lightning = lightningJson as unknown as EffectDefinition;

/** A circle of runes on the ground, with rising wisps and stars. Parameters: `color` and `power`. */
export const magic = magicJson as unknown as EffectDefinition;

/** A jet's exhaust along +Z, with shock diamonds. Parameters: `throttle` and `color`. */
export const plume = plumeJson as unknown as EffectDefinition;

/** A fall 4 m high and 2 m wide, towards +Z, with foam and mist at its foot. Parameters: `flow` and `color`. */
export const waterfall = waterfallJson as unknown as EffectDefinition;

/** A small flame that trails behind as it is carried. Parameter: `strength`. */
export const torch = torchJson as unknown as EffectDefinition;

/** A popper of fluttering paper and streamers, in pixels with y down. It plays once. Parameter: `power`. */
export const confetti = confettiJson as unknown as EffectDefinition;

/** Coins that scatter and then fly to a point, in pixels with y down. It plays once. Parameter: `target`. */
export const coins = coinsJson as unknown as EffectDefinition;

/**
 * A million stars in two arms, with nebulae and dust. It lies in XZ, is about 8,000 units across, and turns once in
 * four minutes.
 */
export const galaxy = galaxyJson as unknown as EffectDefinition;

/** 100,000 drops that arc and bounce on the ground at y = 0. */
export const fountain = fountainJson as unknown as EffectDefinition;

/** A camp fire with embers, which leans with the world's wind. About 1,600 particles. */
export const fire = fireJson as unknown as EffectDefinition;

/** A rising column of smoke that leans with the world's wind, sorted by depth. About 800 particles. */
export const smoke = smokeJson as unknown as EffectDefinition;

/** A spray of sparks that cool as they slow, and skitter over the ground at y = 0. About 900 particles. */
export const sparks = sparksJson as unknown as EffectDefinition;

/** A flash, a fireball, sparks and smoke. It plays once. About 1,300 particles. */
export const explosion = explosionJson as unknown as EffectDefinition;

/** Rockets that burst into coloured stars, which end in glitter. About 1,600 particles. */
export const fireworks = fireworksJson as unknown as EffectDefinition;

/**
 * A 12 m square of rain that splashes on the ground at y = 0, and leans with the world's wind. About 4,200 particles.
 */
export const rain = rainJson as unknown as EffectDefinition;

/**
 * A 12 m square of snow that swirls, drifts with the world's wind and settles on the ground at y = 0. It is already
 * falling when it starts. About 6,000 particles.
 */
export const snow = snowJson as unknown as EffectDefinition;

/**
 * The flash of one shot, along -Z, for 0.07 s. Attach it to a muzzle, and `restart()` it for each shot. About 200
 * particles.
 */
export const muzzleFlash = muzzleFlashJson as unknown as EffectDefinition;

/** Twelve glowing rounds a second along -Z, which throw sparks where they hit a collider. */
export const tracers = tracersJson as unknown as EffectDefinition;
