// The sprites of shared/sprite-glsl.ts, in three.js's node language.
import { type Material, Matrix3, Vector3 } from 'three';
import {
  attribute,
  cameraProjectionMatrix,
  Fn,
  float,
  If,
  modelViewMatrix,
  output,
  sRGBTransferEOTF,
  texture,
  uniform,
  uv,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { type Node, NodeMaterial } from 'three/webgpu';
import type { Look } from '../../render/look.js';
import { type TextureSlot, uvTransformOf } from './material.js';

export function createWebGPUMaterial(look: Look, textures: readonly TextureSlot[]): Material {
  const corner = uv().sub(0.5);
  const cell = textures.length > 0 ? cellOf(look, corner) : undefined;
  const color = attribute<'vec4'>('particleColor', 'vec4');
  const tint = varying(vec4(sRGBTransferEOTF(color.rgb) as Node<'vec3'>, color.a));
  const material = new NodeMaterial();
  material.colorNode = tint.mul(cell ? sample(textures, varying(cell)) : vec4(1, 1, 1, softDisc(corner)));

  // Fog, clipping and depth all start from this position.
  const isOwn = cell?.z.greaterThanEqual(0).and(cell.z.lessThan(textures.length));
  material.setupPositionView = () => cornerInView(look, isOwn ? corner.mul(float(isOwn)) : corner);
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

function cornerInView(look: Look, corner: Node<'vec2'>): Node<'vec3'> {
  const rows = [0, 1, 2].map((row) => attribute<'vec4'>(`particleRow${row}`, 'vec4'));
  const toView = (v: Node<'vec4'>) =>
    modelViewMatrix.mul(look.instanceTransforms ? vec4(rows[0].dot(v), rows[1].dot(v), rows[2].dot(v), v.w) : v).xyz;
  const positionSize = attribute<'vec4'>('particlePositionSize', 'vec4');
  const center = toView(vec4(positionSize.xyz, 1));
  const size = positionSize.w.mul(toView(vec4(1, 0, 0, 0)).length());

  if (look.mode === 'stretched') {
    const isPerspective = cameraProjectionMatrix.mul(vec4(0, 0, -1, 0)).w;
    const ray = center
      .mul(isPerspective)
      .add(vec3(0, 0, isPerspective.sub(1)))
      .normalize();
    const path = toView(vec4(attribute<'vec4'>('particleVelocity', 'vec4').xyz.mul(uniform(look.stretch)), 0));
    const across = path.sub(ray.mul(path.dot(ray)));
    const isSideOn = float(across.dot(across).greaterThan(path.dot(path).mul(1e-10)));
    const along = across
      .mul(isSideOn)
      .add(vec3(1, 0, 0).sub(ray.mul(ray.x)).mul(isSideOn.oneMinus()))
      .normalize();
    return center.add(path.add(along.mul(size)).mul(corner.x)).add(along.cross(ray).mul(size.mul(corner.y)));
  }

  const rotation = attribute<'float'>('particleRotation', 'float');
  const [cos, sin] = [rotation.cos(), rotation.sin()];
  const up = look.mode === 'flatXZ' ? corner.y.negate() : corner.y;
  const turned = vec2(cos.mul(corner.x).sub(sin.mul(up)), sin.mul(corner.x).add(cos.mul(up)));
  if (look.mode === 'billboard') return center.add(vec3(turned.mul(size), 0));
  const onPlane = look.mode === 'flatXZ' ? vec3(turned.x, 0, turned.y) : vec3(turned, 0);
  return center.add(toView(vec4(onPlane.mul(positionSize.w), 0)));
}

/** u, v and the index of the texture. */
function cellOf({ columns, rows, firstFrame }: Look, corner: Node<'vec2'>): Node<'vec3'> {
  const sheet = uniform(new Vector3(columns, rows, firstFrame));
  const frame = attribute<'float'>('particleFrame', 'float').sub(sheet.z);
  const line = frame.add(0.5).div(sheet.x).floor();
  const index = line.add(0.5).div(sheet.y).floor();
  const u = frame.sub(line.mul(sheet.x)).add(corner.x).add(0.5).div(sheet.x);
  const down = line.sub(index.mul(sheet.y)).sub(corner.y).add(0.5).div(sheet.y);
  return vec3(u, down.oneMinus(), index);
}

function sample(slots: readonly TextureSlot[], cell: Node<'vec3'>): Node<'vec4'> {
  const texels = slots.map((slot) => {
    const place = uniform(new Matrix3()).onRenderUpdate(() => uvTransformOf(slot));
    return texture(slot.value, place.mul(vec3(cell.xy, 1)).xy).onRenderUpdate(() => slot.value);
  });
  if (texels.length === 1) return texels[0];
  return Fn(() => {
    const texel = vec4(0).toVar();
    for (const [i, node] of texels.entries()) {
      If(cell.z.sub(i).abs().lessThan(0.5), () => {
        texel.assign(node);
      });
    }
    return texel;
  })();
}

function softDisc(corner: Node<'vec2'>): Node<'float'> {
  return corner.dot(corner).mul(4).oneMinus().max(0).pow2();
}
