// A material: its picture, its tint and how it blends.
import { isObject } from '../../core/checks/json.js';
import { type EmitterDefinition, MotesError } from '../../index.js';
import { IMAGE_FILE } from '../toolkit/images.js';
import { round } from '../toolkit/numbers.js';
import { Source } from '../toolkit/source.js';
import { GAMMA } from '../toolkit/tint.js';
import { type Assets, attempt, isBuiltIn, notFound, settingIn, textOf } from './assets.js';
import { type Fields, fieldsOf, listIn, type Reference, readDocuments, referenceIn } from './documents.js';
import type { Objects } from './prefabs.js';
import { blendOf, FACTORS, findShader } from './shaders.js';
import { readColor, readVector } from './values.js';

export interface Material {
  readonly render: NonNullable<EmitterDefinition['render']> & { readonly texture?: string };
  /** Multiplies each particle's colour. */
  readonly tint: readonly number[];
  readonly isOpaque?: boolean;
}

interface Library {
  readonly assets: Assets;
  readonly objects: Objects;
  readonly materials: Map<string, Material>;
}

const SOFT_DISC: Material = { render: {}, tint: [1, 1, 1, 1] };

/** What a shader draws when it is given no picture. */
const BLANK = 'builtin:square';

/** Unity's own, by id, and the Universal Render Pipeline's for particles. */
const DEFAULTS: Readonly<Record<string, Material>> = {
  10301: SOFT_DISC,
  10308: SOFT_DISC,
  e823cd5b5d27c0f4b8256e7c12ee3e6d: SOFT_DISC,
  10302: { ...SOFT_DISC, render: { texture: BLANK }, isOpaque: true },
  10303: { ...SOFT_DISC, render: { texture: BLANK }, isOpaque: true },
  10306: { ...SOFT_DISC, render: { texture: BLANK } },
  10754: { ...SOFT_DISC, render: { texture: BLANK } },
};

/** The ids of Default-Particle and Default-ParticleSystem, which are soft discs as ours is. */
const DEFAULT_PICTURES = ['10300', '10307'];

/** What is not imported, by the keyword that switches it on. */
const EXTRAS: readonly (readonly [keyword: RegExp, reason: string])[] = [
  [/^_COLOR(OVERLAY|COLOR|ADDSUBDIFF)_ON$/, "the particle's colour multiplies the picture, whatever the colour mode."],
  [/^_EMISSION$/, 'its emission is left out. Raise render.intensity for a glow.'],
  [/^(EFFECT_BUMP|_DISTORTION_ON)$/, 'it does not distort what is behind it.'],
  [/^_NORMALMAP$/, 'its normal map is left out.'],
  [/^_ALPHATEST_ON$/, 'faint texels are blended, not cut out.'],
];

/** @param slot - A renderer's reference to it. */
export function readMaterial(slot: Source, library: Library): Material {
  const reference = referenceIn(slot.value);
  if (!reference) {
    slot.approximate('there is no material, so a soft disc is drawn.');
    return SOFT_DISC;
  }
  const key = (isBuiltIn(reference) ? undefined : reference.guid) ?? reference.fileID;
  const known = library.materials.get(key) ?? (Object.hasOwn(DEFAULTS, key) ? DEFAULTS[key] : undefined);
  if (known) return known;
  const material = attempt(
    () => convert(open(reference, library, slot.warnings), library),
    (reason) => slot.drop(`a soft disc is drawn, with normal blending: ${reason}`),
  );
  if (material) library.materials.set(key, material);
  return material ?? SOFT_DISC;
}

/** Its fields and its properties together, over those of the material that it is a variant of. */
function open(reference: Reference, library: Library, warnings: MotesError[], depth = 0): Source {
  const asset = library.assets.get(reference.guid ?? '');
  const documents = asset ? readDocuments(textOf(asset.contents)) : [library.objects.get(reference.fileID)?.document];
  const document = documents.find((each) => each?.type === 'Material' && (asset || !reference.guid));
  if (!document)
    throw new MotesError(
      'missing-value',
      asset ? `${asset.path} holds no material.` : `${notFound('material', reference)}.`,
    );
  const fields = fieldsOf(document);
  const parent = depth < 8 ? referenceIn(fields.m_Parent) : undefined;
  const lists = Object.values(isObject(fields.m_SavedProperties) ? fields.m_SavedProperties : {});
  const inherited = parent && (open(parent, library, warnings, depth + 1).value as Fields);
  const properties = Object.fromEntries(lists.flatMap(listIn).flatMap(propertyIn));
  return new Source({ ...inherited, ...fields, ...properties }, asset?.path ?? String(fields.m_Name), warnings, true);
}

/** Now `name: value`. Before 2017 it was a pair, which before 5.4 was under `data`. */
function propertyIn(entry: Fields): [string, unknown][] {
  const { first, second } = isObject(entry.data) ? entry.data : entry;
  return isObject(first) ? [[String(first.name), second]] : Object.entries(entry);
}

function convert(material: Source, library: Library): Material {
  const shader = findShader(
    referenceIn(material.get('m_Shader').value),
    Object.keys(material.value as Fields),
    library.assets,
  );
  if (!shader.isKnown)
    material.get('m_Shader').approximate('of this shader, only the main picture, the tint and the blend are imported.');
  const keywords = [material.get('m_ShaderKeywords').value, material.get('m_ValidKeywords').value]
    .flat()
    .join(' ')
    .split(/\s+/);
  const has = (keyword: RegExp) => keywords.some((each) => keyword.test(each));
  if (shader.isKnown && !shader.blend) for (const [keyword, reason] of EXTRAS) if (has(keyword)) material.drop(reason);

  const slot = shader.textures
    .map((name) => material.get(name))
    .find((each) => isObject(each.value) && referenceIn(each.value.m_Texture));
  const image = slot
    ? readImage(slot.get('m_Texture'), library)
    : { url: shader.isKnown || shader.textures.length > 0 ? BLANK : undefined };
  const isTiled =
    slot &&
    [...readVector(slot.get('m_Scale'), 1).map((scale) => scale - 1), ...readVector(slot.get('m_Offset'))].some(
      Boolean,
    );
  if (isTiled) slot.drop('the picture is drawn once, with no tiling or offset.');

  const blend = shader.blend ?? readBlend(material);
  // NOVA Shader, which many effects use, has these two switches.
  const isUntinted = material.get('_TintAreaMode').value === '0';
  const isGray = material.get('_LuminanceTransparencyEnabled').value === '1';
  const color = shader.tints.find((name) => material.has(name) && !isUntinted);
  const { tint, intensity } = readTint(color ? material.get(color) : undefined, shader.doublesTint ? 2 : 1);
  const distance = (keyword: RegExp, name: string) =>
    (shader.isKnown && has(keyword) && material.get(name).number(0, 0)) || undefined;
  return {
    tint,
    isOpaque: !blend,
    render: {
      texture: image?.url,
      blend: blend === 'alpha' ? undefined : blend,
      intensity: slot && !image && !shader.isKnown ? standInIntensity(intensity) : intensity,
      alphaFrom: isGray && image?.url ? 'gray' : image?.alphaFrom,
      lit: shader.isLit,
      frameBlend: (shader.isKnown && has(/^(_REQUIRE_UV2|_FLIPBOOKBLENDING_ON)$/)) || undefined,
      softness:
        material.get('_SoftParticlesEnabled').value === '1'
          ? distance(/FADING_ON|SOFTPARTICLES_ON/, '_SoftParticlesFarFadeDistance')
          : undefined,
      nearFade:
        material.get('_CameraFadingEnabled').value === '1'
          ? distance(/FADING_ON/, '_CameraFarFadeDistance')
          : undefined,
    },
  };
}

function readBlend(material: Source): Material['render']['blend'] {
  const [source, destination] = [/^(_BUILTIN)?_(SrcBlend|BlendSrc)$/, /^(_BUILTIN)?_(DstBlend|BlendDst)$/].map(
    (pattern) => {
      const name = Object.keys(material.value as Fields).find((key) => pattern.test(key));
      return name && FACTORS[material.get(name).number()];
    },
  );
  if (material.get('_BlendOp').number(0) !== 0) {
    material.get('_BlendOp').approximate('Motes cannot subtract, so it multiplies.');
    return 'multiply';
  }
  if (source && destination) return blendOf(source, destination);
  return /add/i.test(String(material.get('m_Name').value)) ? 'additive' : 'alpha';
}

/** A great intensity is made for a faint picture or a thin mesh, and would turn what stands in for them into a blank. */
export function standInIntensity(intensity: number | undefined): number | undefined {
  return intensity && Math.min(intensity, 2);
}

/** What is brighter than white becomes an intensity. */
function readTint(source: Source | undefined, gain: number): { tint: number[]; intensity?: number } {
  if (!source) return { tint: [1, 1, 1, 1] };
  const [r, g, b, a] = readColor(source).map((channel) => Math.max(channel * gain, 0));
  if (a > 1.01) source.approximate('it would make particles more opaque, and leaves them as they are.');
  const peak = Math.max(r, g, b, 1);
  // A colour beyond 1 is saved as light, and a doubled one is still sRGB.
  const power = peak > gain ? 1 : GAMMA;
  const tint = [
    ...[r, g, b].map((channel) => (peak > 1 ? (channel / peak) ** (power / GAMMA) : channel)),
    Math.min(a, 1),
  ];
  return { tint, intensity: peak > 1.01 ? round(Math.min(peak ** power, 1e4)) : undefined };
}

/** Undefined where our soft disc is drawn. */
export function readImage(
  source: Source,
  { assets }: Library,
): { url?: string; alphaFrom?: 'gray' | 'none' } | undefined {
  const reference = referenceIn(source.value);
  if (!reference || (isBuiltIn(reference) && DEFAULT_PICTURES.includes(reference.fileID))) return undefined;
  const asset = assets.get(reference.guid ?? '');
  const url = typeof asset?.contents === 'string' && asset.contents ? asset.contents : asset?.path;
  if (!asset || !url)
    source.drop(
      `a soft disc is drawn: ${isBuiltIn(reference) ? 'this image comes with Unity' : notFound('image', reference)}.`,
    );
  else if (!IMAGE_FILE.test(asset.path) && !IMAGE_FILE.test(url) && !url.startsWith('data:image/png'))
    source.drop(
      `a soft disc is drawn, since browsers cannot draw ${asset.path}. Save it beside that as a PNG of the same name.`,
    );
  else {
    const usage =
      settingIn(asset.meta, 'alphaUsage') ?? (settingIn(asset.meta, 'grayScaleToAlpha') === '1' ? '2' : '1');
    return { url, alphaFrom: usage === '2' ? 'gray' : usage === '0' ? 'none' : undefined };
  }
  return undefined;
}
