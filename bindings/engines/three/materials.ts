import type { Material, Texture } from 'three';
import type { ViewOptions } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { type TextureSlot, Textures } from '../../render/textures.js';
import { DrawMesh } from './draw-mesh.js';
import { type Backend, type MapUniform, setRenderState } from './material.js';
import { textureLoader } from './textures.js';

const MOST_SPARES = 4;

interface Entry {
  readonly material: Material;
  readonly slots: readonly TextureSlot<Texture>[];
  /** WebGPURenderer keeps a compiled pipeline only while some mesh has it, so a few idle meshes are kept too. */
  readonly spares: DrawMesh[];
}

/** A view's materials, with their textures. */
export class Materials {
  readonly #backend: Backend;
  readonly #textures: Textures<Texture>;
  readonly #materials = new Cache<Entry>(({ material, slots, spares }) => {
    for (const mesh of spares) mesh.dispose?.();
    material.dispose();
    this.#textures.release(slots);
  });

  constructor(backend: Backend, options: ViewOptions<Texture>) {
    this.#backend = backend;
    this.#textures = new Textures(textureLoader, options);
  }

  /** A mesh with the look's material, and the function that gives it back. */
  lend(look: Look): [mesh: DrawMesh, giveBack: () => void] {
    const { material, spares } = this.#materials.acquire(look.key, () => this.#create(look));
    const mesh = spares.pop() ?? new DrawMesh(material);
    const giveBack = () => {
      if (spares.length < MOST_SPARES) spares.push(mesh);
      else mesh.dispose?.();
      this.#materials.release(look.key);
    };
    return [mesh, giveBack];
  }

  dispose(): void {
    this.#materials.clear();
    this.#textures.dispose();
  }

  #create(look: Look): Entry {
    const slots = this.#textures.acquire(look.textures);
    const material = this.#backend.createMaterial(look, slots.map(asUniform));
    setRenderState(material, look);
    return { material, slots, spares: [] };
  }
}

/** The loader gives each slot a texture at once. */
function asUniform(slot: TextureSlot<Texture>): MapUniform {
  return {
    get value() {
      return slot.texture as Texture;
    },
  };
}
