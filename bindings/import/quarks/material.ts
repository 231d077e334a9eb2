import type { RenderSettings } from '../../index.js';
import { findImage, IMAGE_FILE } from '../toolkit/images.js';
import type { Source } from '../toolkit/source.js';
import { lookUp } from './scene.js';
import type { System } from './system.js';

type Shading = Partial<Pick<RenderSettings, 'blend' | 'alphaFrom' | 'lit' | 'flipY'>> & { texture?: string };

/** three.js' source and destination factors. */
const CUSTOM_BLENDS: Record<string, RenderSettings['blend']> = {
  '204,205': 'alpha',
  '204,201': 'additive',
  '208,200': 'multiply',
  '200,202': 'multiply',
  '209,201': 'screen',
  '201,203': 'screen',
};

/** Older files have a texture and a blend in place of a material. */
export function readMaterial(system: System, isOpaque: boolean): Shading {
  const { ps, file } = system;
  for (const key of ['texture', 'blending', 'transparent']) ps.get(key);
  const material = ps.has('material') ? lookUp(file, 'materials', ps.get('material')) : undefined;
  if (!material && !ps.has('texture')) return { blend: 'additive' };
  const holder = material ?? ps;
  const map = holder.get(material ? 'map' : 'texture');
  const picture = map.isGiven ? readTexture(map, system) : {};
  const blending = holder.get('blending');
  const blend = readBlend(holder);
  const isBlended =
    blending.number(1) > 1 || (blending.number(1) === 1 && holder.get('transparent').boolean(!material));
  const isRed = system.mode !== 'trail' && material?.get('defines').has('USE_COLOR_AS_ALPHA');
  const alphaFrom = !isBlended ? (isOpaque && !map.isGiven ? undefined : 'none') : isRed ? 'red' : undefined;
  const lit =
    system.mode === 'mesh' &&
    material?.get('type').oneOf(['MeshStandardMaterial', 'MeshPhysicalMaterial'], '') !== undefined;
  if (material) warnOfTheRest(material, lit, system.mode === 'mesh');
  return { ...picture, blend: blend === 'alpha' ? undefined : blend, alphaFrom, lit: lit || undefined };
}

function readBlend(holder: Source): RenderSettings['blend'] {
  const blending = holder.get('blending');
  const kind = blending.number(1);
  if (kind === 5) {
    const blend = CUSTOM_BLENDS[[holder.get('blendSrc').number(204), holder.get('blendDst').number(205)].join()];
    if (blend && holder.get('blendEquation').number(100) === 100) return blend;
    blending.approximate('Motes has no such blend, and uses the nearest.');
    return holder.get('blendDst').number(205) === 201 ? 'additive' : 'alpha';
  }
  if (kind === 3) blending.approximate('Motes cannot subtract, and multiplies instead.');
  return kind === 2 ? 'additive' : kind === 3 || kind === 4 ? 'multiply' : 'alpha';
}

function warnOfTheRest(material: Source, lit: boolean, isMesh: boolean): void {
  if (lit)
    material.approximate("it takes the scene's light plainly, without its own colour, gloss, glow or other maps.");
  if (material.get('alphaTest').number(0) > 0)
    material.get('alphaTest').drop('faint texels are blended, rather than cut out.');
  if (!material.get('depthTest').boolean(true))
    material.get('depthTest').drop('particles are always hidden by what is in front.');
  if (material.get('premultipliedAlpha').boolean(false))
    material.get('premultipliedAlpha').drop('colours have straight alpha in Motes.');
  if (isMesh && material.get('side').number(0) === 1) material.get('side').drop('both sides of a mesh are drawn.');
}

function readTexture(uuid: Source, { file, images, ps }: System): Shading {
  const texture = lookUp(file, 'textures', uuid);
  const url = texture && lookUp(file, 'images', texture.get('image'))?.get('url');
  if (!texture || !url) return {};
  // The editor saves the path of an image that it cannot embed as the texture's name.
  const given = typeof url.value === 'string' && !url.text().startsWith('blob:') ? url.text() : '';
  const name = given || (IMAGE_FILE.test(texture.get('name').text('')) ? texture.get('name').text() : '');
  if (!name) {
    url.drop('it is neither the URL of an image nor an embedded one.');
    return {};
  }
  const moves = [...texture.get('offset').numbers([0, 0]), texture.get('rotation').number(0)].some(Boolean);
  if (
    moves ||
    texture
      .get('repeat')
      .numbers([1, 1])
      .some((count) => count !== 1)
  )
    texture.approximate('its repeat, offset and rotation are left out.');
  const flipY = !texture.get('flipY').boolean(true);
  if (flipY && ps.get('vTileCount').number(1) > 1)
    texture.get('flipY').approximate('each tile is flipped, but their rows still count from the top.');
  return { texture: findImage(name, images).url, flipY: flipY || undefined };
}
