// The part of a look that decides what shape an instance has.
import { modelName, poseStreams } from '../core/definition/pose.js';
import { MODEL_STREAMS, type StreamName } from '../core/memory/streams.js';
import type { Emitter, RenderSettings, Vector3 } from '../index.js';
import type { Look } from './look.js';

export interface Shape {
  /** The point that sits on the particle, from the centre, in sizes. */
  readonly pivot: Vector3;
  /** A stretched sprite's length at rest, in sizes. */
  readonly stretchLength: number;
  /** Its height follows its texture's. */
  readonly followsAspect: boolean;
  /** A model's name in the view's `meshes`, or a solid's name or vertices. */
  readonly mesh: RenderSettings['mesh'];
}

/** Whether a renderer has a mesh of this name. A cube stands in for one that it lacks. */
export type HasMesh = (name: string) => boolean;

const CUBE = 'builtin:cube';

/** What becomes of a sprite's look when the emitter is scaled, oriented or a mesh. */
export function shaped<Plain extends Omit<Look, 'key' | 'shape'>>(
  look: Plain,
  { settings }: Emitter,
  hasMesh: HasMesh = () => true,
): Omit<Look, 'key'> {
  const { mode, pivot, stretchLength, aspect, mesh } = settings.render;
  const name = modelName(settings.render);
  const shape = {
    pivot,
    stretchLength: mode === 'stretched' ? stretchLength : 1,
    followsAspect: aspect === 'texture' && mode !== 'mesh' && look.textures.length > 0,
    mesh: mode === 'mesh' ? (!name && mesh) || CUBE : undefined,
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

/** A solid that covers what is behind it hides its own far side, and other solids. */
export function writesDepth({ kind, blend }: Look): boolean {
  return kind === 'solid' && blend === 'alpha';
}

export function hasPivot({ pivot }: Shape): boolean {
  return pivot.some((part) => part !== 0);
}

/** Only the engine knows how large it is, once it has a drawable. */
export function hasUnknownSize({ kind, shape }: Look): boolean {
  return kind === 'model' || shape.followsAspect;
}
