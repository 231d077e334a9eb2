// The ParticleSystemRenderer: what shape is drawn at each particle, and with what.

import type { EmitterDefinition } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import { withoutAlpha } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { referenceIn } from './documents.js';
import { colors, type Proportions, sizes } from './looks.js';
import { type Material, readMaterial, standInIntensity } from './material.js';
import { readMesh } from './meshes.js';
import { alignment, renderMode, rotation } from './rotation.js';
import { sheet } from './sheet.js';
import { joined, moduleOf, type Part, type System } from './system.js';
import { mirrored, readEnum, readVector } from './values.js';

type Render = NonNullable<EmitterDefinition['render']>;

interface Form extends Proportions {
  readonly render: Render;
}

/** For what has a width and no more. */
export const WIDTH: Proportions = { order: [0], factors: [1] };

const SPRITE: Proportions = { order: [0, 1], factors: [1, 1] };

/** Unity puts the corners of these at half the size from the centre, rather than their sides. */
const AXIS_SPRITE: Proportions = { order: [0, 1], factors: [Math.SQRT1_2, Math.SQRT1_2] };

/** 0 is that of the particles, and 1 that of their trails. */
export function materialOf({ renderer, scene }: System, slot: number): Material {
  const list = renderer.get('m_Materials');
  const slots = Array.isArray(list.value) ? list.items() : [];
  return readMaterial(slots[slot] ?? slots[0] ?? list, scene);
}

export function particles(system: System): Part {
  const { renderer } = system;
  const mode = renderMode(system);
  const material = materialOf(system, 0);
  const form = mode === 'mesh' ? meshForm(system) : mode === 'stretched' ? stretchedForm(renderer) : spriteForm(system);
  const isMesh = form.render.mode === 'mesh';
  const isBody = isMesh && material.isOpaque && material.render.texture?.startsWith('builtin:');
  if (material.isOpaque && !isBody)
    renderer.get('m_Materials').approximate('an opaque material is blended, and hides nothing by depth.');
  warnOfTheRest(system);
  const sort = readEnum(renderer.get('m_SortMode'), [
    'none',
    'depth',
    'oldest',
    'newest',
    'depth',
    'reversed',
    'reversed',
  ]);
  if (sort === 'reversed') renderer.get('m_SortMode').drop('the farthest cannot be drawn in front.');
  const render: Render = {
    ...material.render,
    ...(material.isOpaque && !isBody && material.render.texture && { alphaFrom: 'none' }),
    ...(isBody && { texture: undefined }),
    ...(mode === 'mesh' && !isMesh && { intensity: standInIntensity(material.render.intensity) }),
    ...form.render,
    sort: sort === 'none' || sort === 'reversed' ? undefined : sort,
  };
  const tints = colors(system, material.tint);
  return joined([
    sizes(system, form),
    material.isOpaque && !isBody ? withoutAlpha(tints) : tints,
    rotation(system, mode === 'mesh'),
    { render },
    sheet(system),
  ]);
}

/** Its place among the other systems. */
export function order({ renderer }: System): Part {
  if (renderer.get('m_SortingLayerID').number(0, -(2 ** 32), 2 ** 32) !== 0)
    renderer.get('m_SortingLayerID').drop('there are no sorting layers. Use render.order.');
  return { render: { order: clamp(renderer.get('m_SortingOrder').number(0), -1000, 1000) || undefined } };
}

/** Unity's pivot moves the sprite, where ours names the point of it that stays. */
function readPivot(renderer: Source, lengths = [1, 1, 1]): number[] | undefined {
  const pivot = mirrored(readVector(renderer.get('m_Pivot'))).map((part, axis) => round(0 - part * lengths[axis]));
  return pivot.some(Boolean) ? pivot : undefined;
}

function spriteForm(system: System): Form {
  const mode = renderMode(system);
  const pivot = readPivot(system.renderer);
  if (mode === 'flat' || mode === 'upright') return { ...AXIS_SPRITE, render: { mode, pivot } };
  return { ...SPRITE, render: { mode: /view|facing/.test(alignment(system)) ? undefined : 'oriented', pivot } };
}

/** It trails behind its particle, with the left of its picture at the head. Its length is along Unity's Y. */
function stretchedForm(renderer: Source): Form {
  const [length, bySpeed] = [
    renderer.get('m_LengthScale').number(2, -1e6, 1e6),
    renderer.get('m_VelocityScale').number(0),
  ];
  const leads = length < 0 || (length === 0 && bySpeed < 0);
  if (length * bySpeed < 0) renderer.get('m_VelocityScale').approximate('it lengthens sprites, whatever its sign.');
  if (renderer.get('m_CameraVelocityScale').number(0) !== 0)
    renderer.get('m_CameraVelocityScale').drop("the camera's speed stretches nothing.");
  const [across, along] = readVector(renderer.get('m_Pivot'));
  if (across || along) renderer.get('m_Pivot').approximate('on a stretched sprite it is a share of the whole length.');
  const pivot = [round((leads ? -0.5 : 0.5) - along / (Math.abs(length) || 1)), across];
  return {
    order: [1, 0],
    factors: [1, 1],
    render: {
      mode: 'stretched',
      stretch: Math.abs(bySpeed),
      stretchLength: Math.abs(length),
      textureTurns: leads ? undefined : 2,
      pivot,
    },
  };
}

function meshForm({ renderer, scene }: System): Form {
  const [first = renderer.get('m_Mesh'), ...others] = ['', '1', '2', '3']
    .map((n) => renderer.get(`m_Mesh${n}`))
    .filter(({ value }) => referenceIn(value));
  for (const other of others) other.drop('every particle is drawn as the first mesh.');
  if (!referenceIn(first.value)) return { ...WIDTH, render: { mode: 'none' } };
  const mesh = readMesh(first, scene, 'a square stands in for the mesh');
  if (!mesh) return { ...SPRITE, render: { mode: 'oriented' } };
  if ('solid' in mesh)
    return {
      order: [0, 1, 2],
      factors: [1, mesh.height, 1],
      render: { mode: 'mesh', mesh: `builtin:${mesh.solid}`, pivot: readPivot(renderer) },
    };
  const lengths = [0, 1, 2].map((axis) => {
    const parts = mesh.positions.filter((_, i) => i % 3 === axis);
    return parts.reduce((a, b) => Math.max(a, b)) - parts.reduce((a, b) => Math.min(a, b));
  });
  return { order: [0, 1, 2], factors: [1, 1, 1], render: { mode: 'mesh', mesh, pivot: readPivot(renderer, lengths) } };
}

function warnOfTheRest({ renderer, source }: System): void {
  const get = (name: string) => renderer.get(name);
  if (readVector(get('m_Flip')).some(Boolean)) get('m_Flip').drop('particles are not flipped.');
  if (get('m_MinParticleSize').number(0) > 0)
    get('m_MinParticleSize').drop('distant particles keep shrinking on the screen.');
  // Every new renderer has a half, which only a particle that fills the screen would reach.
  if (get('m_MaxParticleSize').number(0.5) < 0.5)
    get('m_MaxParticleSize').drop('near particles keep growing on the screen.');
  if (get('m_MaskInteraction').number(0) !== 0) get('m_MaskInteraction').drop('there are no sprite masks.');
  if (!get('m_AllowRoll').boolean(true)) get('m_AllowRoll').drop('billboards roll with the camera.');
  if (get('m_RenderMode').value === '4' && get('m_CastShadows').number(0) !== 0)
    get('m_CastShadows').drop("only a mesh of the view's casts shadows.");
  if (get('m_UseCustomVertexStreams').boolean(false))
    moduleOf(source, 'CustomDataModule')?.drop('this is for a shader to read, so what it animates stays still.');
}
