import { DataTexture, LinearFilter, type Material, SRGBColorSpace, type Texture, TextureLoader } from 'three';
import { badArgument, suppliedTexture, type ViewOptions, warnOfTexture } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { softDiscPixels } from '../../render/sprite-glsl.js';
import { type Backend, setRenderState, type TextureSlot } from './material.js';
import { Sprites } from './sprites.js';

const DISC_SIZE = 64;
const MOST_SPARES = 4;

interface Entry {
  readonly material: Material;
  readonly urls: readonly string[];
  /** WebGPURenderer keeps a compiled pipeline only while some mesh has it, so a few idle meshes are kept too. */
  readonly spares: Sprites[];
}

/** A view's materials, and the textures that it has loaded for them. */
export class Materials {
  readonly #backend: Backend;
  readonly #options: ViewOptions<Texture>;
  readonly #loaded = new Cache<TextureSlot>((slot) => slot.value.dispose());
  readonly #materials = new Cache<Entry>(({ material, urls, spares }) => {
    for (const mesh of spares) mesh.dispose?.();
    material.dispose();
    for (const url of urls) this.#loaded.release(url);
  });
  #disposed = false;

  constructor(backend: Backend, options: ViewOptions<Texture>) {
    this.#backend = backend;
    this.#options = options;
  }

  /** A mesh with the look's material, and the function that gives it back. */
  lend(look: Look): [mesh: Sprites, giveBack: () => void] {
    const { material, spares } = this.#materials.acquire(look.key, () => this.#create(look));
    const mesh = spares.pop() ?? new Sprites(material);
    const giveBack = () => {
      if (spares.length < MOST_SPARES) spares.push(mesh);
      else mesh.dispose?.();
      this.#materials.release(look.key);
    };
    return [mesh, giveBack];
  }

  dispose(): void {
    this.#disposed = true;
    this.#materials.clear();
    this.#loaded.clear();
  }

  #create(look: Look): Entry {
    const supplied = look.textures.map((name) => this.#supplied(name));
    const slots = look.textures.map((name, i) => {
      const value = supplied[i];
      return this.#following(name, value ? { value } : this.#loaded.acquire(name, () => this.#load(name)));
    });
    const material = this.#backend.createMaterial(look, slots);
    setRenderState(material, look);
    return { material, urls: look.textures.filter((_, i) => !supplied[i]), spares: [] };
  }

  #supplied(name: string): Texture | undefined {
    const texture = suppliedTexture(this.#options, name);
    if (texture !== undefined && !texture?.isTexture)
      throw badArgument(`options.textures.${name}`, 'a three.js Texture');
    return texture;
  }

  /** An object of textures is read for each draw, so they can be added or replaced later. A function is asked once. */
  #following(name: string, first: TextureSlot): TextureSlot {
    if (typeof this.#options.textures !== 'object') return first;
    const current = () => this.#supplied(name) ?? first.value;
    return {
      get value() {
        return current();
      },
    };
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
