import type { Material, Texture } from 'three';
import { suppliedMaterial, type ViewOptions, warnOfNoSurface } from '../../render/arguments.js';
import { Cache } from '../../render/cache.js';
import type { Look } from '../../render/look.js';
import { type Program, programOf } from '../../render/shaders/program.js';
import { type TextureSlot, Textures } from '../../render/textures.js';
import { DrawMesh } from './draw-mesh.js';
import { type Backend, type DepthUniforms, type MapUniform, setRenderState } from './material.js';
import { textureLoader } from './textures.js';

const MOST_SPARES = 4;

interface Entry {
  readonly material: Material;
  readonly program: Program;
  readonly slots: readonly TextureSlot<Texture>[];
  /** WebGPURenderer keeps a compiled pipeline only while some mesh has it, so a few idle meshes are kept too. */
  readonly spares: DrawMesh[];
}

/** A view's materials, with their textures. */
export class Materials {
  readonly #backend: Backend;
  readonly #options: ViewOptions<Texture>;
  readonly #depth: DepthUniforms;
  readonly #checked = new Set<string>();
  readonly #textures: Textures<Texture>;
  readonly #materials = new Cache<Entry>(({ material, slots, spares }) => {
    for (const mesh of spares) mesh.dispose?.();
    material.dispose();
    this.#textures.release(slots);
  });

  constructor(backend: Backend, options: ViewOptions<Texture>, depth: DepthUniforms) {
    this.#options = options;
    this.#depth = depth;
    this.#backend = backend;
    this.#textures = new Textures(textureLoader, options);
  }

  /** A mesh with the look's material, the function that gives it back, and the material's program. */
  lend(look: Look): [mesh: DrawMesh, giveBack: () => void, program: Program] {
    const key = look.shading.softness > 0 && this.#depth.map.value ? `${look.key} with depth` : look.key;
    const { material, spares, program } = this.#materials.acquire(key, () => this.#create(look));
    const mesh = spares.pop() ?? new DrawMesh(material);
    const giveBack = () => {
      if (spares.length < MOST_SPARES) spares.push(mesh);
      else mesh.dispose?.();
      this.#materials.release(key);
    };
    return [mesh, giveBack, program];
  }

  /** Only a render shows which back end a WebGPURenderer has, and so which language a material needs. */
  checkLanguage(look: Look, renderer: object): void {
    const name = look.shading.material;
    if (name === undefined || this.#checked.has(name) || !('backend' in renderer)) return;
    this.#checked.add(name);
    const language = 'isWebGPUBackend' in (renderer.backend as object) ? 'wgsl' : 'glsl';
    if (this.#options.materials?.[name]) suppliedMaterial(this.#options, look, language);
  }

  dispose(): void {
    this.#materials.clear();
    this.#textures.dispose();
  }

  #create(look: Look): Entry {
    const hasDepth = Boolean(this.#depth.map.value);
    const language = this.#backend.renderer === 'WebGLRenderer' ? 'glsl' : undefined;
    const program = programOf(look, {
      encoding: 'linear',
      hasDepth,
      aspectOf: (i) => aspectOf(slots[i].texture as Texture),
      material: suppliedMaterial(this.#options, look, language),
    });
    if (look.shading.softness > 0 && !hasDepth && !look.shading.ground) warnOfNoSurface(this.#options);
    const slots = this.#textures.acquire(look.textures);
    const material = this.#backend.createMaterial(look, program, slots.map(asUniform), this.#depth);
    setRenderState(material, look);
    return { material, program, slots, spares: [] };
  }
}

function aspectOf({ image }: Texture): number {
  const size = image as { width?: number; height?: number; videoWidth?: number; videoHeight?: number } | null;
  return (size?.videoHeight ?? size?.height ?? 0) / (size?.videoWidth ?? size?.width ?? 0);
}

/** The loader gives each slot a texture at once. */
function asUniform(slot: TextureSlot<Texture>): MapUniform {
  return {
    get value() {
      return slot.texture as Texture;
    },
  };
}
