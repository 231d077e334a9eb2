import { DataTexture, LinearFilter, type Material, SRGBColorSpace, type Texture, TextureLoader } from 'three';
import { badArgument, suppliedTexture, type ViewOptions, warnOfTexture } from '../shared/arguments.js';
import { Cache } from '../shared/cache.js';
import type { Look } from '../shared/look.js';
import { softDiscPixels } from '../shared/sprite-glsl.js';
import { type Backend, setRenderState, type TextureSlot } from './material.js';

const DISC_SIZE = 64;

/** A view's materials, and the textures that it has loaded for them. */
export class Materials {
  readonly #backend: Backend;
  readonly #options: ViewOptions<Texture>;
  readonly #loaded = new Cache<TextureSlot>((slot) => slot.value.dispose());
  readonly #materials = new Cache<{ material: Material; urls: string[] }>(({ material, urls }) => {
    material.dispose();
    for (const url of urls) this.#loaded.release(url);
  });
  #disposed = false;

  constructor(backend: Backend, options: ViewOptions<Texture>) {
    this.#backend = backend;
    this.#options = options;
  }

  acquire(look: Look): Material {
    return this.#materials.acquire(look.key, () => {
      const supplied = look.textures.map((name) => this.#supplied(name));
      const slots = look.textures.map((name, i) => supplied[i] ?? this.#loaded.acquire(name, () => this.#load(name)));
      const material = this.#backend.createMaterial(look, slots);
      setRenderState(material, look);
      return { material, urls: look.textures.filter((_, i) => !supplied[i]) };
    }).material;
  }

  release(look: Look): void {
    this.#materials.release(look.key);
  }

  dispose(): void {
    this.#disposed = true;
    this.#materials.clear();
    this.#loaded.clear();
  }

  #supplied(name: string): TextureSlot | undefined {
    const value = suppliedTexture(this.#options, name);
    if (value !== undefined && !value?.isTexture) throw badArgument(`options.textures.${name}`, 'a three.js Texture');
    return value && { value };
  }

  #load(url: string): TextureSlot {
    const slot: TextureSlot = {
      value: new TextureLoader().load(url, undefined, undefined, (cause) => {
        if (this.#disposed) return;
        slot.value.dispose();
        slot.value = softDisc();
        warnOfTexture(this.#options, url, cause);
      }),
    };
    slot.value.colorSpace = SRGBColorSpace;
    return slot;
  }
}

function softDisc(): Texture {
  const texture = new DataTexture(softDiscPixels(DISC_SIZE), DISC_SIZE, DISC_SIZE);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
