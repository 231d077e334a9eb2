// Finds a view's textures by name, for every engine.
import { badArgument } from '../core/checks/arguments.js';
import { suppliedTexture, type ViewOptions, warnOfTexture } from './arguments.js';
import { Cache } from './cache.js';
import { BUILT_IN_SPRITES, builtInSprite, namesBuiltIn } from './sprites/built-in.js';

/** What the cache needs to know of an engine's textures. */
export interface TextureLoader<Texture> {
  /** As an error would name one: "a three.js Texture". */
  readonly description: string;
  isTexture(value: unknown): value is Texture;
  /** Looks in the engine's own store, before the name is tried as a URL. What it finds is never freed. */
  find?(name: string): Texture | Promise<unknown> | undefined;
  /** A failure is a rejection or, once this has returned, a call to `fail`. */
  load(url: string, fail: (cause: unknown) => void): Texture | Promise<Texture>;
  free(texture: Texture): void;
  /** From square sRGB pixels with straight alpha, row by row from the top. */
  fromPixels(pixels: Uint8Array, size: number): Texture;
  /** Its shaders draw the disc for a texture that failed, so it needs no stand-in. */
  readonly drawsDisc?: boolean;
  /** Whether an earlier answer of a `textures` function still serves. Without this, each `acquire` asks again. */
  canReuse?(texture: Texture): boolean;
}

/** Where a texture is. Read it for each draw, since it may arrive late or be replaced. */
export interface TextureSlot<Texture> {
  readonly texture: Texture | undefined;
  readonly failed: boolean;
  /** Set when the view loads the image itself, and so must free it. */
  readonly url: string | undefined;
}

interface OpenSlot<Texture> {
  texture: Texture | undefined;
  failed: boolean;
  freed: boolean;
  readonly url: string | undefined;
}

const DISC_SIZE = 64;

/** Looks in the view's options, then in the engine's own store, and last paints a built-in sprite or loads a URL. */
export class Textures<Texture> {
  readonly #loader: TextureLoader<Texture>;
  readonly #options: ViewOptions<Texture>;
  readonly #loaded = new Cache<OpenSlot<Texture>>((slot) => this.#free(slot));
  /** What a `textures` function has given, since it may make a new texture each time that it is asked. */
  readonly #answers = new Map<string, Texture>();
  #disposed = false;

  constructor(loader: TextureLoader<Texture>, options: ViewOptions<Texture>) {
    this.#loader = loader;
    this.#options = options;
  }

  /** Pair each call with a `release`. */
  acquire(names: readonly string[]): TextureSlot<Texture>[] {
    // The user's come first, since a bad one throws.
    const supplied = names.map((name) => this.#supplied(name));
    return names.map((name, i) => {
      const found = supplied[i] ?? this.#loader.find?.(name);
      const first = found
        ? this.#fill(emptySlot(undefined), name, found)
        : this.#loaded.acquire(name, () => this.#load(name));
      if (typeof this.#options.textures !== 'object') return first;
      // An object of textures is read for each draw, so they can be added or replaced later.
      return Object.create(first, { texture: { get: () => this.#supplied(name) ?? first.texture } });
    });
  }

  release(slots: readonly TextureSlot<Texture>[]): void {
    for (const { url } of slots) if (url !== undefined) this.#loaded.release(url);
  }

  dispose(): void {
    this.#disposed = true;
    this.#answers.clear();
    this.#loaded.clear();
  }

  #supplied(name: string): Texture | undefined {
    const loader = this.#loader;
    const answer = this.#answers.get(name);
    if (answer && loader.canReuse?.(answer)) return answer;
    const texture = suppliedTexture(this.#options, name);
    if (texture !== undefined && !loader.isTexture(texture))
      throw badArgument(loader.description, texture, `options.textures.${name}`);
    if (texture && loader.canReuse && typeof this.#options.textures === 'function') this.#answers.set(name, texture);
    return texture;
  }

  #load(url: string): OpenSlot<Texture> {
    const slot = emptySlot<Texture>(url);
    if (namesBuiltIn(url)) return this.#paint(slot, url);
    const loading = this.#loader.load(url, (cause) => this.#fail(slot, url, cause));
    return this.#fill(slot, url, loading);
  }

  #paint(slot: OpenSlot<Texture>, name: string): OpenSlot<Texture> {
    if (BUILT_IN_SPRITES.includes(name)) {
      const { data, width } = builtInSprite(name);
      slot.texture = this.#loader.fromPixels(data, width);
    } else this.#fail(slot, name, undefined);
    return slot;
  }

  #fill(slot: OpenSlot<Texture>, name: string, source: Texture | Promise<unknown>): OpenSlot<Texture> {
    if (this.#loader.isTexture(source)) return Object.assign(slot, { texture: source });
    source
      .then((texture) => {
        if (!this.#loader.isTexture(texture)) throw badArgument('the name of a texture', name, 'render.texture');
        slot.texture = texture;
        if (slot.freed) this.#free(slot);
      })
      .catch((cause) => this.#fail(slot, name, cause));
    return slot;
  }

  #fail(slot: OpenSlot<Texture>, name: string, cause: unknown): void {
    if (slot.failed || this.#disposed) return;
    slot.failed = true;
    if (slot.texture) this.#loader.free(slot.texture);
    slot.texture =
      slot.freed || this.#loader.drawsDisc ? undefined : this.#loader.fromPixels(softDiscPixels(DISC_SIZE), DISC_SIZE);
    warnOfTexture(this.#options, name, cause);
  }

  #free(slot: OpenSlot<Texture>): void {
    if (slot.texture) this.#loader.free(slot.texture);
    slot.texture = undefined;
    slot.freed = true;
  }
}

function emptySlot<Texture>(url: string | undefined): OpenSlot<Texture> {
  return { texture: undefined, failed: false, freed: false, url };
}

/** The disc that shaders draw with no texture, in white. */
function softDiscPixels(size: number): Uint8Array {
  return Uint8Array.from({ length: 4 * size * size }, (_, i) => {
    if (i % 4 < 3) return 255;
    const x = (((i >> 2) % size) + 0.5) / size - 0.5;
    const y = (Math.floor((i >> 2) / size) + 0.5) / size - 0.5;
    return Math.round(255 * Math.max(1 - 4 * (x * x + y * y), 0) ** 2);
  });
}
