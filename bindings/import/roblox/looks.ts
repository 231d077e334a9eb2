import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { curveOf } from '../toolkit/keys.js';
import { between, clamp, type Range } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { tint } from '../toolkit/tint.js';
import { flipbook } from './flipbook.js';
import { type Keypoint, readColorSequence, readEnum, readNumberSequence } from './values.js';

const ORIENTATIONS = ['FacingCamera', 'FacingCameraWorldUp', 'VelocityParallel', 'VelocityPerpendicular'] as const;

/** The properties that Motes has nothing for, each with the value at which that does not matter. */
const UNMATCHED = [
  ['Brightness', 1, 'colours are drawn as they are.'],
  ['LightInfluence', 0, 'particles are not lit by the scene.'],
  ['ZOffset', 0, 'particles are drawn at their own depth.'],
  ['LocalTransparencyModifier', 0, 'only Transparency sets the opacity.'],
] as const;

export function looks(properties: Source, lifetime: Range): EmitterDefinition & { modules: ModuleDefinition[] } {
  const size = enveloped(readNumberSequence(properties.get('Size'), 1), Number.POSITIVE_INFINITY);
  const opacity = readNumberSequence(properties.get('Transparency'), 0).map((key) => ({
    ...key,
    value: [1 - key.value[0]],
  }));
  const colors = readColorSequence(properties.get('Color')).map(({ time, value }) => [time, value] as const);
  const tinted = tint(colors, enveloped(opacity, 1));
  const grows = ('min' in Object(size) ? Object.values(size) : [size]).some(Array.isArray);
  const growing: ModuleDefinition[] = grows ? [{ type: 'sizeOverLife', curve: size }] : [];

  for (const [name, neutral, reason] of UNMATCHED)
    if (properties.get(name).number(neutral) !== neutral) properties.get(name).drop(reason);
  if (readNumberSequence(properties.get('Squash'), 0).some(({ value, envelope }) => value[0] || envelope))
    properties.get('Squash').drop('sprites keep their proportions.');
  return {
    size: grows ? 1 : size,
    color: tinted.color,
    modules: [...growing, ...tinted.modules, ...flipbook(properties, lifetime)],
    render: render(properties),
  };
}

/** A blend between the curves along the bottom and the top of the envelope. */
function enveloped(keypoints: readonly Keypoint[], max: number): Value {
  const edge = (side: number) =>
    curveOf(keypoints.map(({ time, value, envelope }) => [time, [clamp(value[0] + side * envelope, 0, max)]]));
  return between([edge(-1), edge(1)]);
}

function render(properties: Source): EmitterDefinition['render'] {
  const glow = properties.get('LightEmission').number(0);
  const blend = glow >= 0.5 ? 'additive' : undefined;
  if (glow !== 0 && glow !== 1)
    properties.get('LightEmission').approximate(`blending is wholly ${blend ?? 'normal'}, the nearer of the two.`);

  const source = properties.get('Orientation');
  const orientation = readEnum(source, ORIENTATIONS, 'FacingCamera');
  const followsVelocity = orientation === 'VelocityParallel';
  if (followsVelocity) source.approximate('sprites lie along their velocity, in the way of our stretched mode.');
  else if (orientation !== 'FacingCamera') source.drop('sprites face the camera.');

  const texture = readTexture(properties.get(properties.has('Texture') ? 'Texture' : 'TextureContent'));
  return { texture, blend, ...(followsVelocity && { mode: 'stretched', stretch: 0 }) };
}

/** An asset's id stays as the texture's name, under which a view can be given a copy of the image. */
function readTexture(source: Source): string | undefined {
  const name = source.text('').replace(/^https?:\/\/(?:\w+\.)*roblox\.com\/.*[?&]id=(\d+).*/i, 'rbxassetid://$1');
  if (/^rbx\w+:/i.test(name))
    source.drop(`only Roblox can load ${name}. A soft disc is drawn until you supply the image.`);
  return name || undefined;
}
