// Where Pixi's particles are born, and which way that turns them.
import type { ModuleDefinition } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';

export interface Shape {
  readonly centre?: readonly number[];
  readonly modules: readonly ModuleDefinition[];
  /** What the start rotation is added to, when that is not +X. */
  readonly heading?: 'outward' | 'inward';
  readonly spokes?: Spokes;
}

/** The particles of a wave take these angles in turn. */
export interface Spokes {
  readonly start: number;
  readonly spacing: number;
}

export function readPoint(source: Source): number[] {
  return [source.get('x').number(0), source.get('y').number(0)];
}

export function rectangle(source: Source): Shape {
  const size = [source.get('w').number(), source.get('h').number()];
  const centre = readPoint(source).map((corner, axis) => corner + size[axis] / 2);
  return { centre, modules: [{ type: 'box', size: size.map(Math.abs) }] };
}

export function ring(centre: number[], inner: number, outer: number, turnsParticles: boolean): Shape {
  // Pixi draws the radius uniformly, which crowds the middle: a line swept round does the same.
  const modules: ModuleDefinition[] =
    inner === outer
      ? [{ type: 'circle', radius: outer, innerRadius: inner }]
      : [
          {
            type: 'line',
            points: [
              [inner, 0],
              [outer, 0],
            ],
          },
          { type: 'shapeTransform', angle: { min: 0, max: 360 } },
        ];
  return { centre, modules, heading: turnsParticles ? 'outward' : undefined };
}

export function burst(start: number, spacing: number, distance: number): Shape {
  const radius = Math.abs(distance);
  if (spacing === 0) return { ...ring([0, 0], radius, radius, true), heading: distance < 0 ? 'inward' : 'outward' };
  const modules: ModuleDefinition[] = radius
    ? [
        {
          type: 'line',
          points: [
            [distance, 0],
            [distance, 0],
          ],
        },
      ]
    : [];
  return { modules, spokes: { start, spacing } };
}

/** A list of points, or a list of such lists. */
export function chains(source: Source): Shape {
  const items = source.isGiven ? source.items() : [];
  const lists = Array.isArray(items[0]?.value) ? items.map((chain) => chain.items()) : [items];
  const lines = lists.map((points) => points.map(readPoint)).filter((points) => points.length > 1);
  if (lines.length === 0) return { centre: lists[0][0] && readPoint(lists[0][0]), modules: [] };
  if (lines.length === 1) return { modules: [{ type: 'line', points: lines[0] }] };
  // A line has no gaps, so each segment becomes a strip of mesh, all equally thin.
  const positions = lines.flatMap((points) => points.slice(1).flatMap((to, i) => strip(points[i], to)));
  const indices = Array.from({ length: positions.length / 12 }, (_, i) => [0, 1, 2, 2, 1, 3].map((n) => 4 * i + n));
  return { modules: [{ type: 'mesh', positions, indices: indices.flat() }] };
}

const HALF_STRIP = 0.05;

function strip([x0, y0]: number[], [x1, y1]: number[]): number[] {
  const share = HALF_STRIP / (Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)) || 1);
  const [dx, dy] = [(y0 - y1) * share, (x1 - x0) * share];
  return [x0 - dx, y0 - dy, 0, x0 + dx, y0 + dy, 0, x1 - dx, y1 - dy, 0, x1 + dx, y1 + dy, 0].map(round);
}

/** The modules that give each of `count` particles in a burst its own spoke. */
export function spokeModules({ modules }: Shape, { start, spacing }: Spokes, count: number): ModuleDefinition[] {
  // A range of angles only rises, so a negative spacing starts from the last spoke.
  const min = round(spacing < 0 ? start + spacing * (count - 1) : start);
  const turn = { angle: { min, max: round(min + Math.abs(spacing) * count) }, evenlySpaced: true };
  const aim: ModuleDefinition = { type: 'launchAngle', ...turn };
  return modules.length > 0 ? [{ type: 'shapeTransform', ...turn }, aim] : [aim];
}
