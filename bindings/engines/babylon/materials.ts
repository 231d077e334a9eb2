import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ViewOptions } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { Textures } from '../../render/textures.js';
import { LookMaterial } from './material.js';
import { textureLoaderOf } from './textures.js';

/** A view's materials, with their textures. */
export class Materials {
  readonly #scene: Scene;
  readonly #textures: Textures<BaseTexture>;
  readonly #materials = new Cache<LookMaterial>((material) => {
    material.dispose();
    this.#textures.release(material.slots);
  });

  constructor(scene: Scene, options: ViewOptions<BaseTexture>) {
    this.#scene = scene;
    this.#textures = new Textures(textureLoaderOf(scene), options);
  }

  acquire(look: Look): LookMaterial {
    const create = () => new LookMaterial(look, this.#textures.acquire(look.textures), this.#scene);
    return this.#materials.acquire(look.key, create);
  }

  release(look: Look): void {
    this.#materials.release(look.key);
  }

  dispose(): void {
    this.#materials.clear();
    this.#textures.dispose();
  }
}
