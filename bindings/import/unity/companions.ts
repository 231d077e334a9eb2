// Gathers the files that a prefab or scene leads to, and no others.
import { IMAGE_FILE } from '../toolkit/images.js';
import type { Companion, Companions } from '../toolkit/importer.js';
import { settingIn, textOf } from './assets.js';
import type { UnityOptions } from './from-unity.js';

/** Every other kind is an image, which is named and never read. */
const READ = /\.(mat|prefab|asset|mesh|shader|fbx|obj)$/i;

export const companions: Companions<UnityOptions> = {
  names: /\.(meta|mat|prefab|asset|mesh|shader|fbx|obj|a?png|jpe?g|webp|gif|bmp|tga|psd|tiff?|exr|hdr)$/i,
  search: 'below',
  project: 'Assets',

  async mainAmong(files) {
    const prefabs = files.filter(({ path }) => /\.prefab$/i.test(path));
    const texts = await Promise.all(prefabs.map(async (prefab) => textOf(await prefab.bytes())));
    const index = await indexOf(files);
    const nested = texts.flatMap(guidsIn).map((guid) => index.get(guid)?.file);
    return prefabs.filter((prefab) => !nested.includes(prefab));
  },

  async toOptions(found, text) {
    const index = await indexOf(found);
    const files: Record<string, string | Uint8Array> = {};
    // A set visits what is added on the way.
    const wanted = new Set(guidsIn(text));
    for (const guid of wanted) {
      const { file, meta } = index.get(guid) ?? {};
      if (!file || !meta) continue;
      const contents = READ.test(file.path) ? await file.bytes() : await drawable(file, found).url();
      Object.assign(files, { [file.path]: contents, [`${file.path}.meta`]: meta });
      if (/\.(mat|prefab)$/i.test(file.path)) for (const next of guidsIn(textOf(contents))) wanted.add(next);
    }
    return { files };
  },
};

async function indexOf(files: readonly Companion[]): Promise<Map<string, { file: Companion; meta: string }>> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const index = new Map<string, { file: Companion; meta: string }>();
  for (const file of files) {
    const bytes = await byPath.get(`${file.path}.meta`)?.bytes();
    const meta = bytes ? textOf(bytes) : '';
    const guid = settingIn(meta, 'guid');
    if (guid) index.set(guid, { file, meta });
  }
  return index;
}

/** Those that systems, their renderers, materials and prefab instances name. */
function guidsIn(text: string): string[] {
  const useful = text.split(/^--- !u!/m).filter((document) => /^(21|198|199|1001) /.test(document));
  return useful.flatMap((document) => Array.from(document.matchAll(/guid:\s+(\w{32})/g), ([, guid]) => guid));
}

/** A PNG of the same name stands in for an image that browsers cannot draw. */
function drawable(image: Companion, files: readonly Companion[]): Companion {
  const png = image.path.replace(/\.\w+$/, '.png');
  return (!IMAGE_FILE.test(image.path) && files.find(({ path }) => path === png)) || image;
}
