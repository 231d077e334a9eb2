import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { BindFogParameters, BindLogDepth } from '@babylonjs/core/Materials/materialHelper.functions.js';
import { PushMaterial } from '@babylonjs/core/Materials/pushMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Look } from '../../render/look.js';
import { followSurroundings, type Program, readsDepth } from '../../render/shaders/program.js';
import { isBody } from '../../render/shape.js';
import type { TextureSlot } from '../../render/textures.js';
import { BindClipPlane } from './clip-planes.js';
import type { SceneSurroundings } from './surroundings.js';
import { Variants } from './variants.js';

/** `ALPHA_PREMULTIPLIED_PORTERDUFF`, `ALPHA_ONEONE_ONEONE`, `ALPHA_MULTIPLY` and `ALPHA_SCREENMODE`, without bundling `Constants`. */
const ALPHA_MODES = { alpha: 8, additive: 11, multiply: 4, screen: 10 } as const;

/** The material of one look. */
export class LookMaterial extends PushMaterial {
  readonly slots: readonly TextureSlot<BaseTexture>[];
  /** The inherited setting would mark every mesh as dirty each time that it is set. */
  logarithmicDepth = false;
  readonly #program: Program;
  /** Only if some of its settings follow them. */
  readonly #surroundings: SceneSurroundings | undefined;
  readonly #lit: boolean;
  readonly #variants: Variants;
  readonly #maps: readonly { readonly sampler: string; readonly matrix: string; readonly isLinear: string }[];
  // Two, since an effect skips a matrix that it has just been given.
  readonly #toView = new Matrix();
  readonly #toWorld = new Matrix();

  constructor(
    look: Look,
    program: Program,
    slots: readonly TextureSlot<BaseTexture>[],
    scene: Scene,
    surroundings: SceneSurroundings,
  ) {
    super('Motes', scene);
    this.slots = slots;
    this.doNotSerialize = true;
    this.backFaceCulling = false;
    this.disableDepthWrite = !isBody(look);
    this.forceDepthWrite = isBody(look);
    this.alphaMode = ALPHA_MODES[look.blend];
    this.#program = program;
    this.#surroundings = program.settings.some(({ follow }) => follow) ? surroundings : undefined;
    this.#lit = look.shading.lit;
    this.#variants = new Variants(look, program, this);
    this.#maps = slots.map((_, i) => ({ sampler: `map${i}`, matrix: `map${i}Matrix`, isLinear: `map${i}IsLinear` }));
  }

  get oversize(): number {
    return this.#program.oversize();
  }

  override getClassName(): string {
    return 'SpriteMaterial';
  }

  override needAlphaBlending(): boolean {
    return true;
  }

  override isReadyForSubMesh(mesh: AbstractMesh, subMesh: SubMesh): boolean {
    const scene = this.getScene();
    const fog = scene.fogEnabled && mesh.applyFog && scene.fogMode !== Scene.FOGMODE_NONE;
    const effect = this.#variants.choose(fog, this.logarithmicDepth);
    if (subMesh.effect !== effect) {
      subMesh.effect?.dispose();
      subMesh.setEffect(this.#variants.retain(), effect.defines, this._materialContext);
    }
    let ready = effect.isReady() && scene.imageProcessingConfiguration.isReady();
    for (let i = 0; i < this.slots.length; i++) ready &&= this.slots[i].texture?.isReadyOrNotBlocking() === true;
    subMesh._drawWrapper._wasPreviouslyReady = ready;
    return ready;
  }

  override bindForSubMesh(world: Matrix, mesh: Mesh, subMesh: SubMesh): void {
    const scene = this.getScene();
    const effect = subMesh.effect as Effect;
    this._activeEffect = effect;
    effect.setMatrix('toView', world.multiplyToRef(scene.getViewMatrix(), this.#toView));
    effect.setMatrix('projection', scene.getProjectionMatrix());
    // For clip planes. Under this name it is moved with them when the origin floats.
    effect.setMatrix('world', scene.getViewMatrix().invertToRef(this.#toWorld));
    if (this.#surroundings) this.#surround(effect, this.#surroundings);
    const { settings } = this.#program;
    for (let i = 0; i < settings.length; i++) {
      const { name, value } = settings[i];
      effect.setFloat4(name, value[0], value[1], value[2], value[3]);
    }
    effect.setFloat('forwardZ', scene.useRightHandedSystem ? -1 : 1);
    for (let i = 0; i < this.slots.length; i++) {
      const texture = this.slots[i].texture as BaseTexture;
      effect.setTexture(this.#maps[i].sampler, texture);
      effect.setMatrix(this.#maps[i].matrix, texture.getTextureMatrix());
      effect.setFloat(this.#maps[i].isLinear, texture.gammaSpace ? 0 : 1);
    }
    BindClipPlane(effect, this, scene);
    BindFogParameters(scene, mesh, effect);
    if (this.logarithmicDepth) BindLogDepth(null, effect, scene);
    if (!scene.imageProcessingConfiguration.applyByPostProcess) scene.imageProcessingConfiguration.bind(effect);
    this._afterBind(mesh, effect, subMesh);
  }

  override dispose(): void {
    this.#variants.dispose();
    super.dispose();
  }

  #surround(effect: Effect, surroundings: SceneSurroundings): void {
    surroundings.lookThrough(this.#lit);
    followSurroundings(this.#program, surroundings);
    if (!readsDepth(this.#program)) return;
    const engine = this.getScene().getEngine();
    effect.setTexture('depthMap', surroundings.depthMap ?? null);
    effect.setFloat2('targetSize', engine.getRenderWidth(), engine.getRenderHeight());
  }
}
