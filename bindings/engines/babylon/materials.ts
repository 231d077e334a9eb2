import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { suppliedMaterial, type ViewOptions, warnOfNoSurface } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { programOf } from '../../render/shaders/program.js';
import { Textures } from '../../render/textures.js';
import { LookMaterial } from './material.js';
import type { SceneSurroundings } from './surroundings.js';
import { textureLoaderOf } from './textures.js';

/** A view's materials, with their textures. */
export class Materials {
  readonly #scene: Scene;
  readonly #options: ViewOptions<BaseTexture>;
  readonly #surroundings: SceneSurroundings;
  readonly #textures: Textures<BaseTexture>;
  readonly #materials = new Cache<LookMaterial>((material) => {
    material.dispose();
    this.#textures.release(material.slots);
  });

  constructor(scene: Scene, options: ViewOptions<BaseTexture>, surroundings: SceneSurroundings) {
    this.#options = options;
    this.#surroundings = surroundings;
    this.#scene = scene;
    this.#textures = new Textures(textureLoaderOf(scene), options);
  }

  /** The look's material, and the function that gives it back. */
  lend(look: Look): [material: LookMaterial, giveBack: () => void] {
    const hasDepth = look.shading.softness > 0 && this.#surroundings.depthMap !== undefined;
    const key = hasDepth ? `${look.key} with depth` : look.key;
    return [this.#materials.acquire(key, () => this.#create(look, hasDepth)), () => this.#materials.release(key)];
  }

  dispose(): void {
    this.#materials.clear();
    this.#textures.dispose();
  }

  #create(look: Look, hasDepth: boolean): LookMaterial {
    const material = suppliedMaterial(this.#options, look, this.#scene.getEngine().isWebGPU ? 'wgsl' : 'glsl');
    const slots = this.#textures.acquire(look.textures);
    const aspectOf = (i: number) => {
      const size = slots[i].texture?.getBaseSize();
      return size ? size.height / size.width : 1;
    };
    const program = programOf(look, { encoding: 'srgb', hasDepth, material, aspectOf });
    if (look.shading.softness > 0 && !hasDepth && !look.shading.ground) warnOfNoSurface(this.#options);
    return new LookMaterial(look, program, slots, this.#scene, this.#surroundings);
  }
}
