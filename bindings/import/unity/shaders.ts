// What a material's shader does with it, as far as can be told without running it.
import type { RenderSettings } from '../../index.js';
import { type Assets, isBuiltIn, textOf } from './assets.js';
import type { Reference } from './documents.js';

export interface Shader {
  /** Where it is fixed. Otherwise the material has the factors. */
  readonly blend?: RenderSettings['blend'];
  /** The properties that may hold its picture, and its colour. A material keeps those of shaders that it had before. */
  readonly textures: readonly string[];
  readonly tints: readonly string[];
  /** A tint of a half leaves the colour as it is. */
  readonly doublesTint?: boolean;
  readonly isLit?: boolean;
  /** Motes has all that it does to a plain sprite. */
  readonly isKnown: boolean;
}

const plain = (blend: Shader['blend'], ...tints: string[]): Shader => ({
  blend,
  textures: ['_MainTex'],
  tints,
  isKnown: true,
});
const tinted = (blend: Shader['blend']): Shader => ({ ...plain(blend, '_TintColor'), doublesTint: true });
const STANDARD = plain(undefined, '_Color');
const UNIVERSAL: Shader = { textures: ['_BaseMap'], tints: ['_BaseColor'], isKnown: true };

/** Unity's own by their ids, and those of the Universal Render Pipeline by their GUIDs. */
const KNOWN: Readonly<Record<string, Shader>> = {
  // Legacy Shaders/Particles.
  200: tinted('additive'),
  201: { ...tinted('additive'), isKnown: false },
  202: plain('screen'),
  203: tinted('alpha'),
  205: plain('multiply'),
  206: { ...plain('multiply'), isKnown: false },
  207: { ...plain('alpha'), isKnown: false },
  208: { ...plain('alpha'), isLit: true },
  209: tinted('alpha'),
  // Particles/Standard Surface and Standard Unlit.
  210: { ...STANDARD, isLit: true },
  211: STANDARD,
  // Mobile/Particles.
  10720: plain('additive'),
  10721: plain('alpha'),
  10722: { ...plain('alpha'), isLit: true },
  10723: plain('multiply'),
  // Sprites/Default and UI/Default.
  10753: plain('alpha', '_Color'),
  10770: plain('alpha', '_Color'),
  // Particles/Unlit, Lit and Simple Lit.
  '0406db5a14f94604a8c57ccfbc9f3b46': UNIVERSAL,
  b7839dad95683814aa64166edc107ae2: { ...UNIVERSAL, isLit: true },
  '8516d7a69675844a7a0b7095af7c46af': { ...UNIVERSAL, isLit: true },
};

/** `BlendMode`, in the order of its numbers. */
export const FACTORS = `Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha
  SrcAlphaSaturate OneMinusSrcAlpha`.split(/\s+/);

/** Undefined for one that hides what is behind it. */
export function blendOf(source: string, destination: string): Shader['blend'] {
  if (source === 'DstColor' || destination === 'SrcColor') return 'multiply';
  if (source === 'OneMinusDstColor' || destination === 'OneMinusSrcColor') return 'screen';
  return destination === 'One' ? 'additive' : destination === 'Zero' ? undefined : 'alpha';
}

/** @param properties - The names that the material has. */
export function findShader(reference: Reference | undefined, properties: readonly string[], assets: Assets): Shader {
  const key = reference && (isBuiltIn(reference) ? reference.fileID : reference.guid);
  if (key && Object.hasOwn(KNOWN, key)) return KNOWN[key];
  const asset = assets.get(key ?? '');
  const code = asset && /\.shader$/i.test(asset.path) ? textOf(asset.contents) : undefined;
  const used = properties.filter((name) => code?.includes(name) ?? true);
  const among = (...patterns: RegExp[]) => patterns.flatMap((pattern) => used.filter((name) => pattern.test(name)));
  const [, source, destination] = /^\s*Blend\s+(\w+)\s+(\w+)/m.exec(code ?? '') ?? [];
  const tints = among(/^_TintColor$/, /^_(Base|Unlit|Main)Color$/, /^_Color$/);
  return {
    blend: source ? blendOf(source, destination) : undefined,
    textures: among(/^_(Base|BaseColor|UnlitColor)Map$/, /^_?Main_?Tex(ture)?$/i, /albedo|diffuse|^_?Texture/i),
    tints,
    // Shaders that grew from Unity's legacy ones keep both of these.
    doublesTint: tints[0] === '_TintColor' && used.includes('_InvFade'),
    isKnown: false,
  };
}
