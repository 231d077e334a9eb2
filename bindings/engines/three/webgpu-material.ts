// Wraps the shared shaders in nodes for WebGPURenderer: the WGSL or, on its WebGL 2 back end, the GLSL.
import { type Material, Matrix3, Vector4 } from 'three';
import {
  attribute,
  cameraProjectionMatrix,
  code,
  Fn,
  float,
  glslFn,
  If,
  modelViewMatrix,
  output,
  screenUV,
  texture,
  uniform,
  varying,
  vec3,
  vec4,
  wgslFn,
} from 'three/tsl';
import { type Node, NodeMaterial } from 'three/webgpu';
import type { Look } from '../../render/look.js';
import { define, type ShaderFunction, typeOfSize } from '../../render/shaders/language.js';
import { type Program, readsDepth } from '../../render/shaders/program.js';
import { type DepthUniforms, type MapUniform, uvTransformOf } from './material.js';

type Inputs = Record<string, Node>;

export function createWebGPUMaterial(
  look: Look,
  program: Program,
  maps: readonly MapUniform[],
  depth: DepthUniforms,
): Material {
  const inVertex = callerOf(program.vertexFunctions, [
    program.position,
    ...program.varyings.map(({ source }) => source),
  ]);
  const inFragment = callerOf(program.fragmentFunctions, [program.color]);
  const inputs: Inputs = { toView: modelViewMatrix, projection: cameraProjectionMatrix, forwardZ: float(-1) };
  for (const { input, name, size } of program.attributes) inputs[input] = attribute(name, typeOfSize(size));
  for (const { input, value, follow } of program.settings) {
    const vector = new Vector4().fromArray(value);
    inputs[input] = follow ? uniform(vector).onObjectUpdate(() => vector.fromArray(value)) : uniform(vector);
  }
  if (readsDepth(program))
    inputs.depthTexel = texture(depth.map.value, screenUV).onRenderUpdate(() => depth.map.value).r;
  for (const { input, source } of program.varyings) inputs[input] = varying(inVertex<'vec4'>(source, inputs));
  for (const { input, place } of program.samples) inputs[input] = sample(maps, inputs[place.input] as Node<'vec4'>);

  const material = new NodeMaterial();
  material.colorNode = inFragment<'vec4'>(program.color, inputs);
  // Fog, clipping and depth all start from this position.
  material.setupPositionView = () => inVertex<'vec3'>(program.position, inputs);
  material.setupOutput = (builder, input) => {
    const lit = input as Node<'vec4'>;
    const fog = (builder as { fogNode?: Node<'vec4'> | null }).fogNode;
    if (!fog) return vec4(lit.rgb.mul(lit.a), lit.a);
    // A scene's fog is any node of `output`. Isolating it has it worked out afresh for each colour.
    const fogged = (color: Node<'vec4'>) => {
      output.assign(color);
      return vec4(Object.assign(fog.isolate(), { parent: false }) as unknown as Node<'vec4'>).toVar();
    };
    if (look.blend === 'alpha') return vec4(fogged(lit).rgb.mul(lit.a), lit.a);
    // Added light fades out in fog instead, by as much as the fog closes the gap between white and black.
    const alpha = lit.a.mul(fogged(vec4(1)).r.sub(fogged(vec4(0, 0, 0, 1)).r));
    return vec4(lit.rgb.mul(alpha), alpha);
  };
  return material;
}

/** Calls a stage's `entries` as nodes, in the language of whichever back end builds them. */
function callerOf(functions: readonly ShaderFunction[], entries: readonly ShaderFunction[]) {
  const helpers = functions.filter((helper) => !entries.includes(helper));
  const includes = { glsl: code(define(helpers, 'glsl')), wgsl: code(define(helpers, 'wgsl')) };
  return <Type extends string>(entry: ShaderFunction, inputs: Inputs) => {
    const glsl = glslFn(define([entry], 'glsl'), [includes.glsl]);
    const wgsl = wgslFn(define([entry], 'wgsl'), [includes.wgsl]);
    const given = Object.keys(entry.parameters).map((name) => [name, inputs[name]]);
    return Fn(({ renderer }) =>
      ('isWebGPUBackend' in renderer.backend ? wgsl : glsl)(Object.fromEntries(given)),
    )() as unknown as Node<Type>;
  };
}

function sample(maps: readonly MapUniform[], place: Node<'vec4'>): Node<'vec4'> {
  const uv = vec3(place.x, place.y.oneMinus(), 1);
  const texels = maps.map((map) => {
    const transform = uniform(new Matrix3()).onRenderUpdate(() => uvTransformOf(map));
    return texture(map.value, transform.mul(uv).xy).onRenderUpdate(() => map.value);
  });
  if (texels.length === 1) return texels[0];
  return Fn(() => {
    const texel = vec4(0).toVar();
    for (const [i, node] of texels.entries()) {
      If(place.z.sub(i).abs().lessThan(0.5), () => {
        texel.assign(node);
      });
    }
    return texel;
  })();
}
