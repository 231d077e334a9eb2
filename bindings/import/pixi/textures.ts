import { isObject } from '../../core/checks/json.js';
import type { ModuleDefinition } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';

/** A texture's URL or name, or a Pixi `Texture`, whose name and width are used. */
export type PixiTexture = string | { readonly width: number };

/** An animation, as Pixi's emitter takes it. */
export interface PixiAnimation {
  /** Frames each second. `"matchLife"` or −1 plays them once over the life. */
  readonly framerate: number | 'matchLife';
  /** Whether it starts again after its last frame. */
  readonly loop?: boolean;
  /** Its frames. A `count` holds one for that many. */
  readonly textures: readonly (PixiTexture | { readonly texture: PixiTexture; readonly count?: number })[];
}

export interface Texture {
  readonly name?: string;
  readonly width?: number;
}

/** Each particle shows one of the clips. */
export interface Art {
  readonly source: Source;
  readonly clips: readonly Clip[];
  readonly isStill: boolean;
}

/** Without a sheet, each particle keeps one of the textures, at random. */
export interface Clip<Each = Texture> {
  readonly textures: readonly Each[];
  readonly sheet?: Sheet;
}

type Sheet = Extract<ModuleDefinition, { type: 'textureSheet' }>;

const MOST_TEXTURES = 256;

export function stills(source: Source, isOrdered = false): Art {
  const items = Array.isArray(source.value) ? source.items(1) : [source];
  if (items.length > MOST_TEXTURES) source.refuse(`at most ${MOST_TEXTURES} textures`);
  const sheet: Sheet | undefined =
    isOrdered && items.length > 1 ? { type: 'textureSheet', progress: 0, startInTurn: true } : undefined;
  return { source, clips: [{ textures: items.map(readTexture), sheet }], isStill: true };
}

export function animations(source: Source): Art {
  return {
    source,
    clips: (Array.isArray(source.value) ? source.items(1) : [source]).map(readAnimation),
    isStill: false,
  };
}

/** The textures that go beside a legacy config, which names none itself. */
export function looseArt(source: Source, isOrdered: boolean): Art | undefined {
  if (!source.isGiven) return undefined;
  const first = Array.isArray(source.value) ? source.items(1)[0] : source;
  return first.has('framerate') ? animations(source) : stills(source, isOrdered);
}

/** The modules that pick among textures, and size each against the first. */
export function sheetModules({ textures, sheet }: Clip<{ readonly width: number }>): ModuleDefinition[] {
  const sizes = textures.map(({ width }) => round(width / textures[0].width));
  if (sizes.every((size) => size === 1)) return sheet ? [sheet] : [];
  return [{ ...(sheet ?? { type: 'textureSheet', progress: 0, randomStart: true }), sizes }];
}

function readAnimation(source: Source): Clip {
  const textures: Texture[] = [];
  for (const item of source.get('textures').items(1)) {
    const isRepeated = item.has('texture');
    const count = isRepeated ? Math.ceil(item.get('count').number(1, 0)) || 1 : 1;
    if (textures.length + count > MOST_TEXTURES) source.get('textures').refuse(`at most ${MOST_TEXTURES} frames`);
    textures.push(...Array<Texture>(count).fill(readTexture(isRepeated ? item.get('texture') : item)));
  }
  const rate = source.get('framerate');
  const fps = typeof rate.value === 'string' && rate.oneOf(['matchLife']) ? -1 : rate.number(0) || 60;
  const loop = source.get('loop').boolean(false);
  return { textures, sheet: fps < 0 ? { type: 'textureSheet', loop: false } : { type: 'textureSheet', fps, loop } };
}

function readTexture(source: Source): Texture {
  const { value } = source;
  if (!isObject(value)) return { name: source.text() };
  // Pixi 8 has a label, and Pixi 6 and 7 a list of names in the cache.
  const name = [value.label, (value.textureCacheIds as unknown[] | undefined)?.[0]].find(
    (candidate): candidate is string => typeof candidate === 'string' && candidate !== '',
  );
  if (!name) source.drop('this texture has no name to save, so the default disc is drawn. Give its URL instead.');
  // One that is still loading is a pixel wide.
  return { name, width: typeof value.width === 'number' && value.width > 1 ? value.width : undefined };
}
