import type { Effect, IEffectCreationOptions } from '@babylonjs/core/Materials/effect.js';
import { ImageProcessingConfigurationDefines } from '@babylonjs/core/Materials/imageProcessingConfiguration.defines.js';
import {
  PrepareSamplersForImageProcessing,
  PrepareUniformsForImageProcessing,
} from '@babylonjs/core/Materials/imageProcessingConfiguration.functions.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Look } from '../../render/look.js';
import type { Program } from '../../render/shaders/program.js';
import { AddClipPlaneUniforms, PrepareDefinesForClipPlanes } from './clip-planes.js';
import { glslOf } from './glsl.js';
import { wgslOf } from './wgsl.js';

const UNIFORMS = [
  'toView',
  'projection',
  'world',
  'forwardZ',
  'targetSize',
  'vFogInfos',
  'vFogColor',
  'logarithmicDepthConstant',
];
const GLSL = 0;
const WGSL = 1;

/** A look's shaders, compiled for each mix of fog, clip planes and image processing that it is drawn with. */
export class Variants {
  readonly #look: Look;
  readonly #program: Program;
  readonly #material: Material;
  readonly #defines = Object.assign(new ImageProcessingConfigurationDefines(), { FOG: false, LOGARITHMICDEPTH: false });
  readonly #effects = new Map<number, Effect>();
  readonly #names: readonly string[];

  constructor(look: Look, program: Program, material: Material) {
    this.#look = look;
    this.#program = program;
    this.#material = material;
    PrepareDefinesForClipPlanes(material, material.getScene(), this.#defines);
    this.#names = Object.keys(this.#defines).filter((name) => /^[A-Z]/.test(name));
  }

  /** The effect for the scene as it is now. Unlike a `ShaderMaterial`'s search, this makes no garbage. */
  choose(fog: boolean, logarithmicDepth: boolean): Effect {
    const defines = this.#defines;
    const scene = this.#material.getScene();
    defines.FOG = fog;
    defines.LOGARITHMICDEPTH = logarithmicDepth;
    PrepareDefinesForClipPlanes(this.#material, scene, defines);
    scene.imageProcessingConfiguration.prepareDefines(defines);
    // Multiplying is a filter over what is behind, which has been processed already.
    if (this.#look.blend === 'multiply') defines.IMAGEPROCESSING = false;
    let key = defines.TONEMAPPING;
    for (let i = 0; i < this.#names.length; i++) key = 2 * key + (defines[this.#names[i]] ? 1 : 0);
    let effect = this.#effects.get(key);
    if (!effect || effect.isDisposed) {
      effect = this.retain();
      this.#effects.set(key, effect);
    }
    return effect;
  }

  /** The effect last chosen, with a reference of the caller's own, which the caller must dispose of. */
  retain(): Effect {
    const defines = this.#defines;
    const engine = this.#material.getScene().getEngine();
    const maps = this.#look.textures.map((_, i) => `map${i}`);
    const options: IEffectCreationOptions = {
      attributes: this.#program.attributes.map(({ name }) => name),
      uniformsNames: [
        ...UNIFORMS,
        ...this.#program.settings.map(({ name }) => name),
        ...maps.flatMap((map) => [`${map}Matrix`, `${map}IsLinear`]),
      ],
      samplers: [...maps, 'depthMap'],
      defines: this.#names.map((name) => directive(name, defines[name])).join(''),
      fallbacks: null,
      onCompiled: null,
      onError: null,
      shaderLanguage: engine.isWebGPU ? WGSL : GLSL,
    };
    AddClipPlaneUniforms(options.uniformsNames);
    PrepareUniformsForImageProcessing(options.uniformsNames, defines);
    PrepareSamplersForImageProcessing(options.samplers, defines);
    return engine.createEffect((engine.isWebGPU ? wgslOf : glslOf)(this.#program, this.#look), options, engine);
  }

  dispose(): void {
    for (const effect of this.#effects.values()) effect.dispose();
    this.#effects.clear();
  }
}

function directive(name: string, value: boolean | number): string {
  if (typeof value === 'number') return `#define ${name} ${value}\n`;
  return value ? `#define ${name}\n` : '';
}
