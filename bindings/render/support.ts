// What each renderer cannot draw. docs/drawing.md has the same table for users.
import { toRgba } from '../core/checks/curves.js';
import { modelName } from '../core/definition/pose.js';
import { hasMixedGrids } from '../core/modules/texture-sheet.js';
import { type Color, type Emitter, type EmitterSettings, MotesError, type RenderSettings } from '../index.js';
import { shadingOf } from './shading.js';

export type RendererName = 'three.js' | 'Babylon.js' | 'PixiJS' | 'motes/webgl' | 'motes/webgl in 2D' | 'motes render';

interface Limit {
  /** Within an emitter. */
  readonly path: string;
  readonly isAsked: (settings: EmitterSettings) => boolean;
  /** The renderers that cannot honour it. Without this, none can. */
  readonly lacking?: readonly RendererName[];
  /** Ends the sentence "PixiJS …". */
  readonly reason: string;
}

const LIMITS: readonly Limit[] = [
  {
    path: 'render.softness',
    isAsked: ({ render }) => render.softness > 0,
    lacking: ['PixiJS', 'motes/webgl in 2D', 'motes render'],
    reason: 'draws no solid surfaces to fade against, so this is ignored.',
  },
  {
    path: 'render.softness',
    isAsked: (settings) => settings.render.softness > 0 && !shadingOf(settings, 1).ground,
    lacking: ['motes/webgl'],
    reason: "fades only against the ground of the emitter's collision module, and this has none.",
  },
  {
    path: 'render.nearFade',
    isAsked: ({ render }) => render.nearFade > 0,
    lacking: ['PixiJS', 'motes/webgl in 2D'],
    reason: 'has no camera to be near, so this is ignored.',
  },
  {
    path: 'render.lit',
    isAsked: ({ render }) => render.lit,
    lacking: ['PixiJS', 'motes/webgl', 'motes/webgl in 2D', 'motes render'],
    reason: 'has no lights, so the particles keep their own colours.',
  },
  {
    path: 'render.material',
    isAsked: ({ render }) => Boolean(render.material),
    lacking: ['motes render'],
    reason: 'runs no shaders, so the usual shading is drawn.',
  },
  {
    path: 'render.mode',
    isAsked: ({ render }) => render.mode === 'mesh',
    lacking: ['PixiJS', 'motes/webgl in 2D'],
    reason: 'draws no meshes, so an oriented quad stands in.',
  },
  {
    path: 'render.mesh',
    isAsked: ({ render }) => modelName(render) !== undefined,
    lacking: ['motes/webgl', 'motes render'],
    reason: "has none of a view's meshes, so a cube stands in.",
  },
  {
    path: 'render.mesh',
    isAsked: ({ render }) => modelName(render) !== undefined && asksForShading(render),
    lacking: ['three.js', 'Babylon.js'],
    reason: "draws a mesh of the view's with its own material, so texture, blend and the shading settings are ignored.",
  },
  {
    path: 'render.mesh',
    isAsked: (settings) => modelName(settings.render) !== undefined && isEverClear(settings),
    lacking: ['three.js'],
    reason: "gives a mesh of the view's no alpha of its own, so it will not fade. Shrink it with sizeOverLife.",
  },
  {
    path: 'render.mode',
    isAsked: ({ render, rotation3d, angularVelocity3d }) =>
      render.mode === 'stretched' && Boolean(rotation3d ?? angularVelocity3d),
    reason: 'turns a stretched sprite along its movement, so its orientation is ignored.',
  },
  {
    path: 'render.texture',
    isAsked: hasMixedGrids,
    reason: 'cuts every texture of a list by one grid, so list a built-in flipbook only with other flipbooks.',
  },
];

function asksForShading({ texture, blend, intensity, softness, nearFade, erosion, material }: RenderSettings): boolean {
  return (
    Boolean(texture?.length || softness || nearFade || erosion || material) || blend !== 'alpha' || intensity !== 1
  );
}

function isEverClear({ color, modules }: EmitterSettings): boolean {
  return holdsClearColor([
    color,
    modules.map((module) => module.enabled && 'gradient' in module && module.type !== 'trail' && module.gradient),
  ]);
}

/** In a colour, or in any range, list or gradient of them. */
function holdsClearColor(value: unknown): boolean {
  const isColor =
    typeof value === 'string' ? value.startsWith('#') : Array.isArray(value) && typeof value[2] === 'number';
  if (isColor) return toRgba(value as Color)[3] < 1;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsClearColor);
}

/** Makes the function that warns of what an emitter asks for in vain. It speaks once of each setting. */
export function supportChecker(
  renderer: RendererName,
  onWarning: (warning: MotesError) => void = console.warn,
): (emitter: Emitter) => void {
  const unspoken = new Set(LIMITS.filter(({ lacking }) => lacking?.includes(renderer) ?? true));
  return (emitter) => {
    for (const limit of unspoken) {
      if (!limit.isAsked(emitter.settings)) continue;
      unspoken.delete(limit);
      const path = `emitters[${emitter.effect.emitters.indexOf(emitter)}].${limit.path}`;
      onWarning(new MotesError('unsupported-setting', `${renderer} ${limit.reason}`, { path }));
    }
  };
}
