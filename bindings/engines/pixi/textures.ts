import { Assets, ImageSource, Texture } from 'pixi.js';
import { badArgument, suppliedTexture, type ViewOptions, warnOfTexture } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';

/** Where a texture is, or will be once it has loaded. */
export interface TextureSlot {
  texture?: Texture;
  failed?: boolean;
  /** Set when the view loads the image itself, and so must free it. */
  readonly url?: string;
  freed?: boolean;
}

/** Finds textures by name: in the view's options, then in `Assets`, and last as a URL. */
export class Textures {
  readonly #options: ViewOptions<Texture>;
  readonly #loaded = new Cache<TextureSlot>(free);
  /** What a `textures` function has given, since it may make a new texture each time that it is asked. */
  readonly #answers = new Map<string, Texture>();
  #disposed = false;

  constructor(options: ViewOptions<Texture>) {
    this.#options = options;
  }

  acquire(names: readonly string[]): TextureSlot[] {
    // The user's come first, since a bad one throws.
    const supplied = names.map((name) => this.#supplied(name));
    return names.map((name, i) => {
      const texture = supplied[i];
      const first = texture
        ? { texture }
        : (this.#fromAssets(name) ?? this.#loaded.acquire(name, () => this.#fromUrl(name)));
      if (typeof this.#options.textures !== 'object') return first;
      // An object of textures is read for each draw, so they can be added or replaced later.
      return Object.create(first, { texture: { get: () => this.#supplied(name) ?? first.texture } });
    });
  }

  release(slots: readonly TextureSlot[]): void {
    for (const { url } of slots) if (url !== undefined) this.#loaded.release(url);
  }

  dispose(): void {
    this.#disposed = true;
    this.#answers.clear();
    this.#loaded.clear();
  }

  #supplied(name: string): Texture | undefined {
    const answer = this.#answers.get(name);
    if (answer && !answer.destroyed) return answer;
    const texture = suppliedTexture(this.#options, name);
    if (texture !== undefined && !(texture instanceof Texture))
      throw badArgument(`options.textures.${name}`, 'a PixiJS Texture');
    if (texture && typeof this.#options.textures === 'function') this.#answers.set(name, texture);
    return texture;
  }

  #fromAssets(name: string): TextureSlot | undefined {
    const cached: unknown = Assets.cache.has(name) ? Assets.cache.get(name) : undefined;
    if (cached instanceof Texture) return { texture: cached };
    return Assets.resolver.hasKey(name) ? this.#fill({}, name, Assets.load(name)) : undefined;
  }

  #fromUrl(url: string): TextureSlot {
    return this.#fill({ url }, url, loadImage(url));
  }

  #fill(slot: TextureSlot, name: string, loading: Promise<unknown>): TextureSlot {
    loading
      .then((texture) => {
        if (!(texture instanceof Texture)) throw badArgument('render.texture', 'the name of a texture');
        slot.texture = texture;
        if (slot.freed) free(slot);
      })
      .catch((cause) => {
        slot.failed = true;
        if (!this.#disposed) warnOfTexture(this.#options, name, cause);
      });
    return slot;
  }
}

/** Not through `Assets`, which would share the texture with the rest of the game, and needs a file extension. */
async function loadImage(url: string): Promise<Texture> {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = url;
  await image.decode();
  const source = new ImageSource({ resource: await createImageBitmap(image), autoGenerateMipmaps: true });
  return new Texture({ source, label: url });
}

function free(slot: TextureSlot): void {
  slot.freed = true;
  const bitmap: ImageBitmap | undefined = slot.texture?.source.resource;
  slot.texture?.destroy(true);
  bitmap?.close();
}
