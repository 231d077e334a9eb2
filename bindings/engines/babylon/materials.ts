import { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { badArgument, suppliedTexture, type ViewOptions, warnOfTexture } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { softDiscPixels } from '../../render/sprite-glsl.js';
import { SpriteMaterial, type TextureSlot } from './material.js';

const DISC_SIZE = 64;

/** A view's materials, and the textures that it has loaded for them. */
export class Materials {
  readonly #scene: Scene;
  readonly #options: ViewOptions<BaseTexture>;
  readonly #loaded = new Cache<TextureSlot>((slot) => {
    slot.texture?.dispose();
    slot.texture = undefined;
  });
  readonly #materials = new Cache<SpriteMaterial>((material) => {
    material.dispose();
    for (const { url } of material.slots) if (url !== undefined) this.#loaded.release(url);
  });

  constructor(scene: Scene, options: ViewOptions<BaseTexture>) {
    this.#scene = scene;
    this.#options = options;
  }

  acquire(look: Look): SpriteMaterial {
    return this.#materials.acquire(look.key, () => {
      // The user's come first, since a bad one throws.
      const supplied = look.textures.map((name) => this.#supplied(name));
      const slots = look.textures.map((name, i) => {
        const texture = supplied[i];
        return this.#following(name, texture ? { texture } : this.#loaded.acquire(name, () => this.#load(name)));
      });
      return new SpriteMaterial(look, slots, this.#scene);
    });
  }

  release(look: Look): void {
    this.#materials.release(look.key);
  }

  dispose(): void {
    this.#materials.clear();
    this.#loaded.clear();
  }

  #supplied(name: string): BaseTexture | undefined {
    const texture = suppliedTexture(this.#options, name);
    if (texture !== undefined && !(texture instanceof BaseTexture))
      throw badArgument(`options.textures.${name}`, 'a Babylon.js texture');
    return texture;
  }

  /** An object of textures is read for each draw, so they can be added or replaced later. */
  #following(name: string, first: TextureSlot): TextureSlot {
    if (typeof this.#options.textures !== 'object') return first;
    const get = () => this.#supplied(name) ?? first.texture;
    return Object.defineProperty({ url: first.url }, 'texture', { get });
  }

  #load(url: string): TextureSlot {
    const slot: TextureSlot = { url };
    // Later, since Babylon.js may report the failure from inside the constructor.
    const onError = (message?: string, cause?: unknown) => queueMicrotask(() => this.#replace(slot, cause ?? message));
    // Without a buffer, a data URL that is not base 64 would be taken for a mere name.
    const texture = new Texture(url, this.#scene, { onError, buffer: url.startsWith('data:') ? url : undefined });
    texture.wrapU = texture.wrapV = Texture.CLAMP_ADDRESSMODE;
    slot.texture = texture;
    if (url === '') onError('The name is empty.');
    return slot;
  }

  #replace(slot: TextureSlot, cause: unknown): void {
    if (!slot.texture || slot.texture instanceof RawTexture) return;
    slot.texture.dispose();
    const pixels = softDiscPixels(DISC_SIZE);
    slot.texture = RawTexture.CreateRGBATexture(
      pixels,
      DISC_SIZE,
      DISC_SIZE,
      this.#scene,
      false,
      false,
      Texture.BILINEAR_SAMPLINGMODE,
    );
    warnOfTexture(this.#options, slot.url as string, cause);
  }
}
