// The part of a look that decides what shape an instance has.
import { modelName, poseStreams } from '../core/definition/pose.js';
import { MODEL_STREAMS, type StreamName } from '../core/memory/streams.js';
import type { Emitter, RenderSettings, Vector3 } from '../index.js';
import type { Look } from './look.js';

type PictureAxes = readonly [right: readonly [x: number, y: number], top: readonly [x: number, y: number]];

export interface Shape {
  /** The point that sits on the particle, from the centre, in sizes. */
  readonly pivot: Vector3;
  /** A stretched sprite's length at rest, in sizes. */
  readonly stretchLength: number;
  readonly stretchBySize?: boolean;
  /** Where the right and the top of a sprite's picture lie in it, if they are not +X and +Y. */
  readonly pictureAxes?: PictureAxes;
  /** Its height follows its texture's. */
  readonly followsAspect: boolean;
  /** A model's name in the view's `meshes`, or a solid's name or vertices. */
  readonly mesh: RenderSettings['mesh'];
}

/** What a renderer's looks depend on. */
export interface ShapeOptions {
  /** Whether your renderer has a mesh of this name. A cube stands in for one that it lacks. By default, it has them all. */
  readonly hasMesh?: (name: string) => boolean;
  /** Your renderer's sprites follow their images' shapes, even without `render.aspect`. */
  readonly followsAspect?: boolean;
}

/** What mode "mesh" draws, unless that is the engine's own. */
export function solidOf(render: RenderSettings): NonNullable<RenderSettings['mesh']> {
  return (!modelName(render) && render.mesh) || 'builtin:cube';
}

export function pictureAxesOf({ mode, textureTurns, flipY }: RenderSettings): PictureAxes | undefined {
  if (mode === 'mesh' || (textureTurns === 0 && !flipY)) return undefined;
  const [x, y] = [[1, 0, -1, 0][textureTurns], [0, 1, 0, -1][textureTurns]];
  return [[x, y], flipY ? [y, -x] : [-y, x]];
}

/** What becomes of a sprite's look when the emitter is scaled, oriented or a mesh. */
export function shaped<Plain extends Omit<Look, 'key' | 'shape'>>(
  look: Plain,
  { settings }: Emitter,
  { hasMesh = () => true, followsAspect = false }: ShapeOptions = {},
): Omit<Look, 'key'> {
  const { mode, pivot, stretchLength, aspect } = settings.render;
  const name = modelName(settings.render);
  const shape = {
    pivot,
    stretchLength: mode === 'stretched' ? stretchLength : 1,
    stretchBySize: (mode === 'stretched' && settings.render.stretchBySize) || undefined,
    pictureAxes: pictureAxesOf(settings.render),
    followsAspect: (followsAspect || aspect === 'texture') && mode !== 'mesh' && look.textures.length > 0,
    mesh: mode === 'mesh' ? solidOf(settings.render) : undefined,
  };
  if (name && hasMesh(name)) {
    const bare = { textures: [], blend: 'alpha', instanceTransforms: false } as const;
    return { ...look, ...bare, kind: 'model', streams: MODEL_STREAMS, shape: { ...shape, mesh: name } };
  }
  const added = poseStreams(settings).filter((stream) => stream === 'scale' || mode !== 'stretched');
  const kept = look.streams.filter((stream) => stream !== 'rotation' || !added.includes('orientation'));
  const streams: StreamName[] = [...kept, ...added];
  return { ...look, kind: mode === 'mesh' ? 'solid' : look.kind, streams, shape };
}

/** A screen has no depth to hide a solid's far side, so a quad stands in. Its y is down, which would reverse a picture's turn. */
export function onScreen(look: Look): Look {
  if (look.kind === 'solid') return { ...look, kind: 'sprite' };
  if (!look.shape.pictureAxes) return look;
  const [right, top] = look.shape.pictureAxes;
  return {
    ...look,
    shape: {
      ...look.shape,
      pictureAxes: [
        [right[0], -right[1]],
        [-top[0], top[1]],
      ],
    },
  };
}

/** A body hides what is behind it, and is shaded to show its form. Any other mesh, such as a slash, is blended as a sprite is. */
export function isBody({
  kind,
  blend,
  textures,
  shape,
}: Pick<Look, 'kind' | 'blend' | 'textures'> & { shape: Pick<Shape, 'mesh'> }): boolean {
  return kind === 'solid' && blend === 'alpha' && (textures.length === 0 || typeof shape.mesh === 'string');
}

/** How bright an unlit body's face is: `least` plus `gain` times its cosine to `towards`, in the view, and 1 at most. */
export const FORM_LIGHT = { least: 0.45, gain: 0.75, towards: [-0.35, 0.57, 0.74] } as const;

export function hasPivot({ pivot }: Shape): boolean {
  return pivot.some((part) => part !== 0);
}

/** Only the engine knows how large it is, once it has a drawable. */
export function hasUnknownSize({ kind, shape }: Look): boolean {
  return kind === 'model' || (kind === 'sprite' && shape.followsAspect);
}
