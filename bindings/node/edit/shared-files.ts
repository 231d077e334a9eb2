// Which of the user's files the page may read: those named on the command line, those that they name in turn,
// and the images in the effect's folder.
import { realpath } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { importedFile } from '../scene/typescript.js';

const PREFIX = '/files';
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;
const GLTF_URI = /"uri"\s*:\s*"(?!data:)([^"]+\.(?:bin|png|jpe?g|webp|avif))"/gi;
const IMAGE = /\.(png|jpe?g|webp|avif|gif|svg)$/i;

export class SharedFiles {
  readonly #paths = new Set<string>();
  readonly #imageFolder: string;

  constructor(effectPath: string) {
    this.#imageFolder = dirname(effectPath);
  }

  /** Returns its URL, which mirrors its path so that relative imports resolve. */
  share(path: string): string {
    const url = pathToFileURL(path);
    this.#paths.add(fileURLToPath(url));
    return PREFIX + url.pathname;
  }

  /** The file behind a URL's path, if it may be read. */
  async find(pathname: string): Promise<string | undefined> {
    try {
      const named = pathname.startsWith(`${PREFIX}/`) && fileURLToPath(`file://${pathname.slice(PREFIX.length)}`);
      if (named && this.#paths.has(named)) return importedFile(named);
      const folder = await realpath(this.#imageFolder);
      const image = await realpath(join(folder, decodeURIComponent(pathname)));
      return IMAGE.test(image) && image.startsWith(join(folder, sep)) ? image : undefined;
    } catch {
      return undefined;
    }
  }

  /** Shares what a script imports, or what a model is made of. Call it as the file is served, so that edits count. */
  shareReferences(path: string, bytes: Buffer): void {
    const pattern = /\.m?[jt]s$/i.test(path) ? RELATIVE_IMPORT : /\.gltf$/i.test(path) && GLTF_URI;
    if (!pattern) return;
    for (const [, reference] of bytes.toString().matchAll(pattern)) {
      const url = new URL(reference.replaceAll('\\/', '/'), pathToFileURL(path));
      if (url.protocol === 'file:' && url.host === '') this.share(fileURLToPath(url));
    }
  }
}
