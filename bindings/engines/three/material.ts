// What the materials of both renderers have in common.
import {
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  type Material,
  type Matrix3,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  type Texture,
  type Vector2,
  ZeroFactor,
} from 'three';
import type { Look } from '../../render/look.js';
import type { Program } from '../../render/shaders/program.js';
import { isBody } from '../../render/shape.js';

/** Holds a texture that may be swapped for another. */
export interface MapUniform {
  readonly value: Texture;
}

/** The scene's depth, and the size in pixels of what is being drawn to. */
export interface DepthUniforms {
  readonly map: MapUniform;
  readonly size: { readonly value: Vector2 };
}

/** The texture's own offset, repeat and rotation, as built-in materials apply them. */
export function uvTransformOf({ value }: MapUniform): Matrix3 {
  if (value.matrixAutoUpdate) value.updateMatrix();
  return value.matrix;
}

/** What differs between the two renderers. */
export interface Backend {
  readonly renderer: 'WebGLRenderer' | 'WebGPURenderer';
  createMaterial(look: Look, program: Program, maps: readonly MapUniform[], depth: DepthUniforms): Material;
}

/** Source and destination factors for colour, then for alpha. The shaders give premultiplied colour. */
const FACTORS = {
  alpha: [OneFactor, OneMinusSrcAlphaFactor, OneFactor, OneMinusSrcAlphaFactor],
  additive: [OneFactor, OneFactor, OneFactor, OneMinusSrcAlphaFactor],
  multiply: [DstColorFactor, OneMinusSrcAlphaFactor, ZeroFactor, OneFactor],
  screen: [OneFactor, OneMinusSrcColorFactor, OneFactor, OneMinusSrcAlphaFactor],
} as const;

export function setRenderState(material: Material, look: Look): void {
  const { blend } = look;
  material.name = 'Motes';
  material.transparent = true;
  material.depthWrite = isBody(look);
  material.side = DoubleSide;
  material.forceSinglePass = true;
  material.blending = CustomBlending;
  [material.blendSrc, material.blendDst, material.blendSrcAlpha, material.blendDstAlpha] = FACTORS[blend];
  // It is a filter over what is behind, which has been tone mapped already.
  material.toneMapped = blend !== 'multiply';
}
