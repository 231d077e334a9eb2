// Draws the scene as a game would: with the depth that soft particles need, and through bloom.
import {
  type Camera,
  DepthTexture,
  HalfFloatType,
  type Object3D,
  type Scene,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

/** Only what is brighter than white glows, which is what `render.intensity` is for. */
const THRESHOLD = 1;
const RADIUS = 0.3;

export class Painter {
  readonly #renderer: WebGLRenderer;
  readonly #scene: Scene;
  readonly #camera: Camera;
  readonly #size = new Vector2();
  #depth: WebGLRenderTarget | undefined;
  #glow: { readonly composer: EffectComposer; readonly bloom: UnrealBloomPass } | undefined;

  constructor(renderer: WebGLRenderer, scene: Scene, camera: Camera) {
    this.#renderer = renderer;
    this.#scene = scene;
    this.#camera = camera;
  }

  depthOf(solids: Object3D): DepthTexture | null {
    const { x, y } = this.#renderer.getSize(this.#size);
    this.#depth ??= new WebGLRenderTarget(x, y, { depthTexture: new DepthTexture(x, y) });
    this.#depth.setSize(x, y);
    this.#renderer.setRenderTarget(this.#depth);
    this.#renderer.render(solids, this.#camera);
    this.#renderer.setRenderTarget(null);
    return this.#depth.depthTexture;
  }

  /** `overlay` goes on top, untouched by bloom. */
  paint(bloomStrength: number | undefined, overlay: Object3D): void {
    const renderer = this.#renderer;
    if (bloomStrength === undefined) renderer.render(this.#scene, this.#camera);
    else {
      this.#glow ??= this.#createGlow();
      const { composer, bloom } = this.#glow;
      const { x, y } = renderer.getSize(this.#size);
      if (composer.readBuffer.width !== x || composer.readBuffer.height !== y) composer.setSize(x, y);
      bloom.strength = bloomStrength;
      composer.render();
    }
    renderer.autoClear = false;
    renderer.render(overlay, this.#camera);
    renderer.autoClear = true;
  }

  dispose(): void {
    for (const each of [this.#depth, this.#glow?.composer, ...(this.#glow?.composer.passes ?? [])]) each?.dispose();
  }

  #createGlow() {
    const composer = new EffectComposer(
      this.#renderer,
      new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }),
    );
    const bloom = new UnrealBloomPass(new Vector2(1, 1), 0, RADIUS, THRESHOLD);
    for (const pass of [new RenderPass(this.#scene, this.#camera), bloom, new OutputPass()]) composer.addPass(pass);
    return { composer, bloom };
  }
}
