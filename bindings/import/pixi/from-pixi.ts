import { isObject } from '../../core/checks/json.js';
import type { EmitterDefinition } from '../../index.js';
import { between, ordered, type Range, round } from '../toolkit/numbers.js';
import { finish, type Imported } from '../toolkit/result.js';
import { openOptions, Source } from '../toolkit/source.js';
import { readBehaviors } from './behaviors.js';
import { readLegacy } from './legacy.js';
import { looks, readBlend, textureWidth } from './looks.js';
import { motion } from './motion.js';
import { readPoint, spokeModules } from './shapes.js';
import { type Clip, looseArt, type PixiAnimation, type PixiTexture } from './textures.js';
import { readEase } from './timeline.js';
import { burstSize, readWaves, schedule, shareOf } from './waves.js';

/** Options for {@link fromPixi}. */
export interface PixiOptions {
  /** The texture's width in pixels, which Pixi's scales multiply. By default a `Texture`'s own, or else 64 with a warning. */
  readonly textureSize?: number;
  /** What particles look like, as the second argument of Pixi's `upgradeConfig`. It replaces the config's own textures. */
  readonly textures?: PixiTexture | PixiAnimation | readonly PixiTexture[] | readonly PixiAnimation[];
}

/**
 * Converts a config of `@pixi/particle-emitter` or `pixi-particles`, in the `behaviors` format or a legacy one,
 * to a two-dimensional effect in pixels, with y down.
 *
 * @throws {@link MotesError} for a value that makes no sense, with its path in the config.
 */
export function fromPixi(config: object, options?: PixiOptions): Imported {
  const source = new Source(config);
  if (!isObject(config)) source.refuse('a Pixi emitter config, which is an object');
  const given = openOptions(options, ['textureSize', 'textures'], source.warnings);
  const recipe = source.has('behaviors') ? readBehaviors(source.get('behaviors')) : readLegacy(source);
  const art = looseArt(given.get('textures'), source.get('orderedArt').boolean(false)) ?? recipe.art;
  const clips: readonly Clip[] = art?.clips ?? [{ textures: [] }];
  if (clips.length > 1) art?.source.approximate('each animation gets an emitter, and they take turns at the births.');

  const { shape = { modules: [] } } = recipe;
  const lifetime = readLifetime(source.get('lifetime'));
  const ease = readEase(source.get('ease'));
  const waves = readWaves(source, shape.spokes);
  const position = readPoint(source.get('pos')).map((part, axis) => round(part + (shape.centre?.[axis] ?? 0)));
  const { modules: moving, ...launch } = motion(recipe, lifetime, ease);
  const { modules: changing, ...start } = looks(recipe, ease, textureWidth(given.get('textureSize'), art));
  const blend = readBlend(recipe.blend);
  const inFront = source.get('addAtBack').boolean(false) ? 'oldest' : 'newest';
  // The other blends come out the same in any order, and sorting takes time.
  const sort = blend ? undefined : inFront;

  const emitters = clips.map(({ textures, sheet }, turn): EmitterDefinition => {
    const share = shareOf(waves, turn, clips.length);
    const spokes = share.spokes ? spokeModules(shape, share.spokes, burstSize(share)) : [];
    const names = textures.flatMap((texture) => texture.name ?? []);
    return {
      ...schedule(share, lifetime),
      position: position.some(Boolean) ? position : undefined,
      lifetime: between(lifetime),
      ...launch,
      ...start,
      modules: [...shape.modules, ...spokes, ...moving, ...changing, ...(sheet ? [sheet] : [])],
      render: { texture: names.length > 1 ? names : names[0], blend, sort },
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
