// Where a Roblox emitter's particles are born, and which way they leave.
import type { EmitterDefinition, ModuleDefinition } from '../../index.js';
import { type Axes, axisAndAngle, dot, type Frame, turned } from '../toolkit/frame.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { readEnum, readVector } from './values.js';

/** What an emitter is parented to, in the effect's frame. An attachment has no size. */
export interface Parent {
  readonly frame: Frame;
  readonly size: readonly number[] | undefined;
}

/** A rotation for each face, in the order of `NormalId`: the axis of SpreadAngle's X, the normal, and the axis of its Y. */
const FACES = {
  Right: [
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0],
  ],
  Top: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  Back: [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
  Left: [
    [0, 0, 1],
    [-1, 0, 0],
    [0, -1, 0],
  ],
  Bottom: [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ],
  Front: [
    [1, 0, 0],
    [0, 0, -1],
    [0, 1, 0],
  ],
} satisfies Record<string, Axes>;

const SWEEP: ModuleDefinition = { type: 'shapeTransform', angle: { min: 0, max: 360 } };

/** The tubes, one inside another, that fill a cylinder. */
const SHELLS = 8;

export function launch(
  properties: Source,
  { frame, size }: Parent,
): EmitterDefinition & { modules: ModuleDefinition[] } {
  const face =
    FACES[readEnum(properties.get('EmissionDirection'), Object.keys(FACES) as (keyof typeof FACES)[], 'Top')];
  const axes = face.map((axis) => turned(frame.axes, axis).map(round));
  const shape = readEnum(properties.get('Shape'), ['Box', 'Sphere', 'Cylinder', 'Disc'], 'Box');
  const surface = readEnum(properties.get('ShapeStyle'), ['Volume', 'Surface'], 'Volume') === 'Surface';
  const partial = clamp(properties.get('ShapePartial').number(1), 0, 1);
  const spread = readSpread(properties);
  const position = frame.position.map(round);

  let modules: ModuleDefinition[] = [];
  if (!size) {
    if (shape !== 'Box') properties.get('Shape').drop("without a parent part's size, particles are born at a point.");
  } else if (shape === 'Box') {
    if (partial < 1) properties.get('ShapePartial').drop('it is not applied to a box.');
    modules = [{ type: 'box', size, surface: surface || undefined }, ...fitted([1, 1, 1], frame.axes)];
  } else {
    const [width, height, depth] = face.map((axis) => Math.abs(dot(axis, size)));
    const diameter = Math.max(width, depth, shape === 'Sphere' ? height : 0) || 1;
    const scale = [width / diameter, shape === 'Sphere' ? height / diameter : 1, depth / diameter].map(round);
    const upright = { Sphere: sphere, Cylinder: cylinder, Disc: disc }[shape](diameter / 2, partial, surface, height);
    modules = [...upright, ...fitted(scale, axes)];
    if (shape !== 'Disc') {
      if (spread[0] !== spread[1])
        properties.get('SpreadAngle').approximate('from this shape it is a cone of the larger angle.');
      return { position, direction: 'outward', spread: Math.min(Math.max(...spread), 180), modules };
    }
  }
  for (const [i, max] of spread.entries())
    if (max > 0) modules.push({ type: 'launchAngle', axis: axes[2 * i], angle: { min: -max, max } });
  return { position, direction: axes[1], modules };
}

/** Files from before `SpreadAngle` have one angle for both axes. */
function readSpread(properties: Source): number[] {
  const old = properties.get('VelocitySpread').number(0);
  const angles = properties.has('SpreadAngle') ? readVector(properties.get('SpreadAngle'), 'XY') : [old, old];
  return angles.map(Math.abs);
}

function fitted(scale: number[], axes: Axes): ModuleDefinition[] {
  const stretches = scale.some((factor) => factor !== 1);
  const turn = axisAndAngle(axes);
  return stretches || turn ? [{ type: 'shapeTransform', scale: stretches ? scale : undefined, ...turn }] : [];
}

function sphere(radius: number, partial: number, surface: boolean): ModuleDefinition[] {
  const innerRadius = surface ? radius : 0;
  if (partial === 1 || partial === 0.5) return [{ type: 'sphere', radius, innerRadius, hemisphere: partial < 1 }];
  return [
    {
      type: 'line',
      points: [
        [0, innerRadius, 0],
        [0, radius, 0],
      ],
    },
    { type: 'shapeTransform', axis: [0, 0, 1], angle: { min: 0, max: round(180 * partial) } },
    SWEEP,
  ];
}

function disc(radius: number, partial: number): ModuleDefinition[] {
  return [{ type: 'circle', radius, innerRadius: round(radius * (1 - partial)) }];
}

/** Slivers of its side, swept round. Unlike the cylinder module, a mesh can taper, and launches square to its faces. */
function cylinder(radius: number, partial: number, surface: boolean, height: number): ModuleDefinition[] {
  const radii = surface ? [radius] : Array.from({ length: SHELLS }, (_, i) => (radius * (i + 0.5)) / SHELLS);
  const y = Math.max(height / 2, 1e-4);
  const edge = (x: number, level: number) => [x, level, x / 1000, x, level, -x / 1000].map(round);
  const positions = radii.flatMap((x) => [...edge(x, -y), ...edge(x * partial, y)]);
  const indices = radii.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner));
  const thickness: ModuleDefinition[] = surface ? [] : [{ type: 'box', size: [round(radius / SHELLS), 0, 0] }];
  return [{ type: 'mesh', positions, indices }, ...thickness, SWEEP];
}
