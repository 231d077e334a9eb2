// A config holds no pictures, and its sizes are multiples of theirs.
import { MotesError } from '../../index.js';
import { IMAGE_FILE } from '../toolkit/images.js';
import type { Companions } from '../toolkit/importer.js';
import { readJson } from '../toolkit/json.js';
import { Source } from '../toolkit/source.js';
import { readBehaviors } from './behaviors.js';
import type { PixiOptions } from './from-pixi.js';
import { fileNameOf, matchOf } from './images.js';
import type { Art } from './textures.js';

export const companions: Companions<PixiOptions> = {
  names: IMAGE_FILE,
  search: 'nowhere',
  named: (text, { textures }: PixiOptions) =>
    ((textures as string[] | undefined) ?? namesOf(artOf(text)))
      .flatMap((name) => [name, fileNameOf(name)])
      .flatMap((name) => [name, `${name}.png`]),

  async toOptions(files, text) {
    const entries = await Promise.all(
      files.map(async (file) => {
        const size = await file.imageSize().catch(() => undefined);
        return [file.path, { url: await file.url(), width: size?.width }] as const;
      }),
    );
    const art = artOf(text);
    const paths = files.map(({ path }) => path);
    // Images of other names can stand in for stills, but nothing tells which frame of an animation each would be.
    const areNamed = art && (!art.isStill || namesOf(art).some((name) => matchOf(name, paths)));
    return { images: Object.fromEntries(entries), textures: areNamed ? undefined : entries.map(([, { url }]) => url) };
  },
};

function artOf(text: string): Art | undefined {
  try {
    const config = new Source(readJson(text.replace(/^\uFEFF+/, '')));
    return config.has('behaviors') ? readBehaviors(config.get('behaviors')).art : undefined;
  } catch (fault) {
    // The import itself will report it.
    if (fault instanceof MotesError) return undefined;
    throw fault;
  }
}

function namesOf(art: Art | undefined): string[] {
  return art?.clips.flatMap(({ textures }) => textures.flatMap(({ name }) => name ?? [])) ?? [];
}
