import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { channelsAt, curveOf, type Key } from '../toolkit/keys.js';
import { between, clamp, type Range, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { GAMMA, tint } from '../toolkit/tint.js';
import { fitted, isCurved } from '../toolkit/values.js';
import { facing } from './facing.js';
import { flipbook } from './flipbook.js';
import { type Keypoint, readColorSequence, readNumberSequence } from './values.js';

export function looks(properties: Source, lifetime: Range): EmitterDefinition & { modules: ModuleDefinition[] } {
  const { modules: turning, render: shape, ...angles } = facing(properties);
  // Size reaches from the centre to an edge.
  const size = enveloped(readNumberSequence(properties.get('Size'), 1), (half) => 2 * Math.max(half, 0));
  const squash = readSquash(properties.get('Squash'), (shape?.textureTurns ?? 0) % 2 === 1);
  const [grows, squashes] = [isCurved(size), squash.some(isCurved)];
  const growing: ModuleDefinition = {
    type: 'sizeOverLife',
    curve: grows ? size : 1,
    ...(squashes && { x: squash[0], y: squash[1] }),
  };

  const shown = 1 - clamp(properties.get('LocalTransparencyModifier').number(0), 0, 1);
  const opacity = enveloped(
    readNumberSequence(properties.get('Transparency'), 0),
    (clear) => shown * clamp(1 - clear, 0, 1),
  );
  const colors = readColorSequence(properties.get('Color'));
  const peak = Math.max(1, ...colors.flatMap(({ value }) => value));
  const tinted = tint(
    colors.map(({ time, value }) => [time, value.map((channel) => channel / peak)]),
    opacity,
  );
  const sheet = flipbook(properties, lifetime);
  return {
    ...angles,
    size: grows ? 1 : size,
    scale: squashes || squash[0] === 1 ? undefined : [...squash, 1],
    color: tinted.color,
    modules: [...turning, ...(grows || squashes ? [growing] : []), ...tinted.modules, ...sheet],
    render: {
      ...shading(properties, peak),
      ...shape,
      frameBlend: (properties.get('FlipbookBlendFrames').boolean(false) && sheet.length > 0) || undefined,
    },
  };
}

function edgeOf(keypoints: readonly Keypoint[], side: number): Key[] {
  return keypoints.map(({ time, value, envelope }) => [time, [value[0] + side * envelope]]);
}

/** A blend between the curves along the bottom and the top of the envelope. */
function enveloped(keypoints: readonly Keypoint[], convert: (value: number) => number): Value {
  const edge = (side: number) => curveOf(edgeOf(keypoints, side).map(([t, [value]]) => [t, [convert(value)]]));
  return between(convert(0) < convert(1) ? [edge(-1), edge(1)] : [edge(1), edge(-1)]);
}

/** The factors of the width and the height. One grows by the squash, and the other shrinks to keep the area. */
function readSquash(source: Source, isSideways: boolean): Value[] {
  const keypoints = readNumberSequence(source, 0);
  if (keypoints.some(({ envelope }) => envelope > 0))
    source.approximate('every particle follows the middle of its envelope.');
  const keys = edgeOf(keypoints, 0);
  const factor = (squash: number) => (squash >= 0 ? 1 + squash : 1 / (1 - squash));
  return (isSideways ? [1, -1] : [-1, 1]).map((sign) => fitted((t) => factor(sign * channelsAt(keys, t)[0])));
}

/** @param peak - What the colours were divided by, to bring them to 1 at most. */
function shading(properties: Source, peak: number): EmitterDefinition['render'] {
  const get = (name: string) => properties.get(name);
  const glow = get('LightEmission').number(0);
  const blend = glow >= 0.5 ? 'additive' : undefined;
  if (glow !== 0 && glow !== 1)
    get('LightEmission').approximate(`blending is wholly ${blend ?? 'normal'}, the nearer of the two.`);

  const influence = clamp(get('LightInfluence').number(0), 0, 1);
  if (influence > 0) get('LightInfluence').drop('particles are not lit by the scene. Set render.lit for that.');
  // Brightness gives way to the scene's light, as that takes over.
  const brightness = get('Brightness').number(1, 0, 1e4) * (1 - influence) + influence;
  const intensity = round(Math.min(brightness * peak ** GAMMA, 1e4));

  const order = clamp(get('ZOffset').number(0), -1000, 1000);
  if (order !== 0)
    get('ZOffset').approximate('it sets the order of drawing, but does not move sprites through solid surfaces.');
  const texture = readTexture(get(properties.has('Texture') ? 'Texture' : 'TextureContent'));
  return { texture, blend, intensity: intensity === 1 ? undefined : intensity, order: order || undefined };
}

/** An asset's id stays as the texture's name, under which a view can be given a copy of the image. */
function readTexture(source: Source): string | undefined {
  const name = source.text('').replace(/^https?:\/\/(?:\w+\.)*roblox\.com\/.*[?&]id=(\d+).*/i, 'rbxassetid://$1');
  if (/^rbx\w+:/i.test(name))
    source.drop(`only Roblox can load ${name}. A soft disc is drawn until you supply the image.`);
  return name || undefined;
}
