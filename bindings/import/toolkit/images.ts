// The pictures that a JSON file embeds, or names by URL.
import { imageSize } from 'image-size';
import { visit } from 'jsonc-parser';
import type { Companion, Companions } from './importer.js';
import type { Source } from './source.js';

/** What is known of an image that a file names. */
export interface NamedImage {
  /** What the effect should call it. By default, what the file does. */
  readonly url?: string;
  /** In pixels. */
  readonly width?: number;
  /** In pixels. */
  readonly height?: number;
}

/** An option of the importers whose files name their images. */
export interface ImageOptions {
  /** The images at hand, by the name or URL that the file gives each. Each gives its URL and size to that texture. */
  readonly images?: Readonly<Record<string, NamedImage>>;
}

export const IMAGE_FILE = /\.(a?png|jpe?g|jfif|webp|gif|avif|bmp|ico|svg)$/i;

export function findImage(name: string, images: Source): NamedImage & { readonly url: string } {
  if (name.startsWith('data:')) return { url: name, ...embeddedSize(name) };
  const image = images.get(name);
  const side = (key: string) => (image.has(key) ? image.get(key).number(undefined, 1) : undefined);
  return { url: image.get('url').text(name), width: side('width'), height: side('height') };
}

function embeddedSize(url: string): NamedImage {
  try {
    const { width, height } = imageSize(
      Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (byte) => byte.charCodeAt(0)),
    );
    return { width, height };
  } catch {
    return {};
  }
}

function imageNames(text: string): string[] {
  const names = new Set<string>();
  visit(text, {
    onLiteralValue(value) {
      if (typeof value === 'string' && value.length < 1000 && IMAGE_FILE.test(value.trim())) names.add(value.trim());
    },
  });
  return [...names];
}

const foldersOf = (path: string) => path.split(/[\\/]/).filter((part) => part !== '' && part !== '.');

/** Where a name may lead from the file's folder, best first: it was written for a web page, whose root is unknown. */
function placesOf(name: string): string[] {
  const tails = foldersOf(name).map((_, start, parts) => parts.slice(start).join('/'));
  return [...tails, ...tails.flatMap((tail) => [`textures/${tail}`, `../textures/${tail}`])];
}

function fileFor(name: string, files: readonly Companion[]): Companion | undefined {
  const at = (place: string) => files.find(({ path }) => `/${path}`.toLowerCase().endsWith(`/${place}`.toLowerCase()));
  return placesOf(name)
    .map((place) => files.find(({ path }) => path === place) ?? at(place))
    .find(Boolean);
}

export const imageCompanions: Companions<ImageOptions> = {
  names: IMAGE_FILE,
  search: 'beside',
  named: (text) => imageNames(text).flatMap(placesOf),
  async toOptions(files, text) {
    const images: [string, NamedImage][] = [];
    for (const name of imageNames(text)) {
      const file = fileFor(name, files);
      if (!file) continue;
      const { width, height } = await file.imageSize();
      images.push([name, { url: await file.url(), width, height }]);
    }
    return { images: Object.fromEntries(images) };
  },
};
