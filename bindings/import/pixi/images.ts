// Finds each texture's image and width, by its name.
import { isObject } from '../../core/checks/json.js';
import type { Source } from '../toolkit/source.js';
import type { Art, Clip, Texture } from './textures.js';

/** In pixels, for a texture whose width is not known. */
const USUAL_WIDTH = 64;

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).split('?')[0];
}

/** From the strictest. A config's names are URLs or keys of a sprite sheet, so folders and extensions may differ. */
const LIKENESSES: readonly ((name: string) => string)[] = [
  (name) => name,
  fileNameOf,
  (name) =>
    fileNameOf(name)
      .toLowerCase()
      .replace(/\.[a-z]\w{2,3}$/, ''),
];

export function matchOf(name: string, candidates: readonly string[]): string | undefined {
  return LIKENESSES.flatMap((form) => candidates.filter((candidate) => form(candidate) === form(name)))[0];
}

function entryFor(name: string | undefined, table: Source): Source | undefined {
  const key = name && isObject(table.value) ? matchOf(name, Object.keys(table.value)) : undefined;
  return key === undefined ? undefined : table.get(key);
}

/**
 * Gives every texture the width that a scale of 1 stands for.
 *
 * @param isOwn - The config names these textures, so an image of the same name takes the place of each.
 */
export function measured(art: Art | undefined, options: Source, isOwn: boolean): Clip<Texture & { width: number }>[] {
  const [size, images] = [options.get('textureSize'), options.get('images')];
  const sole = size.isGiven && !isObject(size.value) ? size.number(undefined, 1e-6) : undefined;
  const all = Object.keys(images.value ?? {}).map((key) => images.get(key));
  const [unfound, unmeasured] = [new Set<string>(), new Set<string | undefined>()];

  function measure({ name, width: own }: Texture): Texture & { width: number } {
    const image = all.find((each) => name && each.get('url').value === name) ?? entryFor(name, images);
    const given = entryFor(name, size) ?? (image?.has('width') ? image.get('width') : undefined);
    const width = sole ?? given?.number(undefined, 1e-6) ?? own;
    if (width === undefined) unmeasured.add(name);
    if (name && isOwn && images.isGiven && !image) unfound.add(name);
    return { name: isOwn && image ? image.get('url').text(name) : name, width: width ?? USUAL_WIDTH };
  }

  const clips = (art?.clips ?? [{ textures: [{}] }]).map((clip) => ({ ...clip, textures: clip.textures.map(measure) }));
  if (unfound.size > 0) art?.source.drop(`no image that came with the config is called ${listed(unfound)}.`);
  if (unmeasured.size > 0) {
    const whose = clips.flatMap(({ textures }) => textures).length > 1 ? listed(unmeasured) : '';
    size.approximate(`sizes are for a texture ${USUAL_WIDTH} pixels wide. Give the width of ${whose || 'yours'}.`);
  }
  if (sole && isOwn && art?.isStill && new Set(clips[0].textures.map(({ name }) => name)).size > 1)
    size.approximate(`every texture is taken to be ${sole} pixels wide. If they differ, give a width for each name.`);
  return clips;
}

function listed(names: ReadonlySet<string | undefined>): string {
  const known = [...names].filter(Boolean).map((name) => `"${fileNameOf(name as string).slice(0, 60)}"`);
  return known.length > 4 ? `${known.slice(0, 3).join(', ')} or ${known.length - 3} others` : known.join(', ');
}
