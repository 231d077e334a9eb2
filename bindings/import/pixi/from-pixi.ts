import { isObject } from '../../core/checks/json.js';
import type { EmitterDefinition } from '../../index.js';
import type { ImageOptions } from '../toolkit/images.js';
import { between, ordered, type Range, round } from '../toolkit/numbers.js';
import { finish, type Imported } from '../toolkit/result.js';
import { openOptions, Source } from '../toolkit/source.js';
import { readBehaviors } from './behaviors.js';
import { measured } from './images.js';
import { readLegacy } from './legacy.js';
import { looks, readBlend } from './looks.js';
import { motion } from './motion.js';
import { readPoint, spokeModules } from './shapes.js';
import { looseArt, type PixiAnimation, type PixiTexture, sheetModules } from './textures.js';
import { readEase } from './timeline.js';
import { burstSize, readWaves, schedule, shareOf } from './waves.js';

/** Options for {@link fromPixi}. */
export interface PixiOptions extends ImageOptions {
  /**
   * The width in pixels that Pixi's scales multiply: one for all textures, or a table by name. By default an image's or
   * a `Texture`'s own, or else 64 with a warning.
   */
  readonly textureSize?: number | Readonly<Record<string, number>>;
  /** What particles look like, as the second argument of Pixi's `upgradeConfig`. It replaces the config's own textures. */
  readonly textures?: PixiTexture | PixiAnimation | readonly PixiTexture[] | readonly PixiAnimation[];
}

/**
 * Converts a config of `@pixi/particle-emitter` or `pixi-particles`, in the `behaviors` format or a legacy one,
 * to a two-dimensional effect in pixels, with y down.
 *
 * Waves become bursts, and `maxParticles` a `capacity`. Eases and stepped lists are worked into the curves. Shapes
 * become `box`, `line`, `circle` or `mesh` modules, `spawnBurst` a `launchAngle`, and `movePath` a `path`.
 *
 * A path's formula is parsed, never run as code. It may use `x`, numbers, `+ - * / **`, brackets, and the constants and
 * functions of `Math` that Pixi allows, except `random`. With anything else, particles go straight.
 *
 * All of these differences but the last two come with a warning:
 *
 * | Setting | In Motes |
 * | --- | --- |
 * | `animatedRandom` | One emitter for each animation. They take turns at the births, and are drawn one after another. |
 * | `spawnChance` with spokes, or in waves of over 32 | Waves have their average size. |
 * | A speed list or a scale below 0 | Taken as 0. |
 * | A range of speeds with both signs | A sprite's angle is drawn apart from its direction. |
 * | A path with much fine detail | It is kept as 256 points over the farthest that a particle goes. |
 * | Two behaviours that set the same thing | One is kept: a list over a static value, and a path over an acceleration over a speed. |
 * | `emit: false`, `autoUpdate` | An effect plays once it is added, and you call `world.update`. |
 * | An emitter that reaches `maxParticles` | It drops births as Pixi does, and the world warns of that once, as `births-dropped`. |
 * | A changing speed | Pixi uses the speed at the end of a frame, and Motes at its middle. Lives of a few frames show it. |
 *
 * @throws {@link MotesError} for a value that makes no sense, with its path in the config.
 */
export function fromPixi(config: object, options?: PixiOptions): Imported {
  const source = new Source(config);
  if (!isObject(config)) source.refuse('a Pixi emitter config, which is an object');
  const given = openOptions(options, ['textureSize', 'textures', 'images'], source.warnings);
  const recipe = source.has('behaviors') ? readBehaviors(source.get('behaviors')) : readLegacy(source);
  const art = looseArt(given.get('textures'), source.get('orderedArt').boolean(false)) ?? recipe.art;
  if (art && art.clips.length > 1)
    art.source.approximate('each animation gets an emitter, and they take turns at the births.');

  const { shape = { modules: [] } } = recipe;
  const lifetime = readLifetime(source.get('lifetime'));
  const ease = readEase(source.get('ease'));
  const waves = readWaves(source, shape.spokes);
  const position = readPoint(source.get('pos')).map((part, axis) => round(part + (shape.centre?.[axis] ?? 0)));
  const { modules: moving, ...launch } = motion(recipe, lifetime, ease);
  const clips = measured(art, given, art === recipe.art);
  const { modules: changing, color, sizeFor } = looks(recipe, ease);
  const blend = readBlend(recipe.blend);
  const inFront = source.get('addAtBack').boolean(false) ? 'oldest' : 'newest';
  // The other blends come out the same in any order, and sorting takes time.
  const sort = blend ? undefined : inFront;

  const emitters = clips.map((clip, turn): EmitterDefinition => {
    const share = shareOf(waves, turn, clips.length);
    const spokes = share.spokes ? spokeModules(shape, share.spokes, burstSize(share)) : [];
    const names = clip.textures.flatMap((texture) => texture.name ?? []);
    return {
      ...schedule(share, lifetime),
      position: position.some(Boolean) ? position : undefined,
      lifetime: between(lifetime),
      ...launch,
      size: sizeFor(clip.textures[0].width),
      color,
      modules: [...shape.modules, ...spokes, ...moving, ...changing, ...sheetModules(clip)],
      render: {
        texture: names.length > 1 ? names : names[0],
        aspect: names.length > 0 ? 'texture' : undefined,
        blend,
        sort,
      },
    };
  });
  warnOfTheRest(source);
  return finish({ dimensions: 2, emitters }, source.warnings);
}

function readLifetime(source: Source): Range {
  if (!source.isGiven) source.refuse('the lifetime of a particle, such as { "min": 1, "max": 2 }');
  const lifetime = ordered(source.get('min').number(undefined, 0), source.get('max').number(undefined, 0));
  return lifetime[1] > 0 ? lifetime : source.get('max').refuse('a lifetime above 0');
}

function warnOfTheRest(config: Source): void {
  if (!config.get('emit').boolean(true))
    config.get('emit').drop('an effect plays once it is added. Add it when it is needed, or call effect.stop().');
  if (config.get('autoUpdate').boolean(false))
    config.get('autoUpdate').drop('nothing updates by itself. Call world.update(seconds) once a frame.');
  for (const unread of config.unread()) unread.drop('Pixi does not read this key here, so it is left out.');
}
