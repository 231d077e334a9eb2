// What can be dragged in the viewport, for one emitter.
import { Matrix4, type Ray, Vector3 } from 'three';
import type { EmitterSettings, ModuleSettings, Vector } from '../../index.js';
import { numbersIn, titleOf } from '../fields/forms.js';
import type { Path } from '../model/json.js';
import { galaxyAxes, isInWorld, point, shapeMatrix } from './outlines.js';

interface Placed {
  readonly label: string;
  /** Within the emitter. */
  readonly path: Path;
  /** Takes the grip's own space to the effect's frame or, if `isInWorld`, to the world. */
  readonly matrix: Matrix4;
  readonly isInWorld: boolean;
  /** It belongs to where particles are born, rather than to what they meet. */
  readonly isShape?: boolean;
}

/** A point to move. */
export interface PlaceGrip extends Placed {
  readonly place: Vector;
}

/** A length, which is held at `direction` times itself from the origin of the grip's space. */
export interface SizeGrip extends Placed {
  readonly direction: Vector3;
  readonly length: number;
  readonly least: number;
  readonly most: number;
  /** The setting, given a new length. */
  toValue(length: number): unknown;
}

export type Grip = PlaceGrip | SizeGrip;

const AXES = ['x', 'y', 'z'];
const MOST_LINE_POINTS = 16;

export function gripsOf(emitter: EmitterSettings, isFlat: boolean): Grip[] {
  const own = {
    label: 'Emitter position',
    path: ['position'],
    matrix: new Matrix4(),
    isInWorld: false,
    isShape: true,
    place: emitter.position,
  };
  return [
    own,
    ...emitter.modules.flatMap((module, at) =>
      module.enabled ? moduleGrips(module, at, shapeMatrix(emitter, at, isFlat), isFlat) : [],
    ),
  ];
}

function moduleGrips(module: ModuleSettings, at: number, ofShape: Matrix4, isFlat: boolean): Grip[] {
  const fields = module as unknown as Record<string, never>;
  const centre: Vector | undefined = fields.position ?? fields.target;
  const placed = (key: string, matrix: Matrix4, part = ''): Placed => ({
    label: `${titleOf(module.type)} ${titleOf(key).toLowerCase()} ${part}`.trim(),
    path: ['modules', at, key],
    matrix,
    isInWorld: isInWorld(module),
    isShape: !centre,
  });
  const place = (key: string): Grip => ({ ...placed(key, new Matrix4()), place: fields[key] });
  const length = (key: string, [x, y, z]: number[], least = 0, most = Infinity): SizeGrip => ({
    ...placed(key, centre ? new Matrix4().setPosition(point(centre)) : ofShape),
    direction: new Vector3(x, y, z),
    length: fields[key],
    least,
    most,
    toValue: (value) => value,
  });
  const sides = (size: readonly number[], key = 'size') =>
    AXES.slice(0, isFlat ? 2 : 3).map((name, axis): SizeGrip => {
      // On the side away from the arrows, which are for moving.
      const grip = length(
        key,
        AXES.map((_, other) => (other === axis ? -0.5 : 0)),
      );
      const toValue = (value: number) => size.map((old, other) => (other === axis ? value : old));
      return { ...grip, label: `${grip.label} ${name}`, length: size[axis], toValue };
    });
  const radii = ({ radius, innerRadius }: { radius: number; innerRadius: number }) => [
    length('radius', [-1, 0, 0], innerRadius),
    ...(innerRadius > 0 ? [length('innerRadius', isFlat ? [0, -1, 0] : [0, 0, -1], 0, radius)] : []),
  ];

  switch (module.type) {
    case 'sphere':
    case 'circle':
      return radii(module);
    case 'cylinder':
      return [...radii(module), length('height', [0, -0.5, 0])];
    case 'cone':
      return [...radii(module), ...(module.length > 0 ? [length('length', [0, 1, 0])] : [])];
    case 'box':
      return sides(module.size);
    case 'grid':
      return [module.columns, module.rows, module.layers].slice(0, isFlat ? 2 : 3).flatMap((count, axis) => {
        const grip = sides(module.spacing, 'spacing')[axis];
        return count > 1 ? [{ ...grip, direction: grip.direction.multiplyScalar(count - 1) }] : [];
      });
    case 'galaxy': {
      // These stretch the whole of it, where a greater radius would also wind the arms further.
      const radius = Math.max(...numbersIn(module.radius));
      const matrix = ofShape.clone().multiply(new Matrix4().setPosition(point(module.center)));
      const axes = galaxyAxes(module, radius, isFlat).map((axis) => axis.multiplyScalar(-radius).toArray());
      return ['ellipseA', 'ellipseB'].map((key, index) => ({ ...length(key, axes[index], 0, 1e6), matrix }));
    }
    case 'mesh':
      return meshSides(module.positions, isFlat).map(({ axis, ...side }) => ({
        ...placed('positions', ofShape, AXES[axis]),
        ...side,
      }));
    case 'line':
      return module.points.length > MOST_LINE_POINTS
        ? []
        : module.points.map((each, index) => ({
            ...placed('points', ofShape, String(index + 1)),
            path: ['modules', at, 'points', index],
            place: each,
          }));
    case 'attractor':
      return [
        place('position'),
        length('killRadius', [-1, 0, 0]),
        ...(module.falloff === 'none' ? [] : [length('coreRadius', [0, -1, 0])]),
      ];
    case 'homing':
      return [place('target'), length('killRadius', [-1, 0, 0])];
    case 'vortex':
    case 'orbit':
      return [place('position')];
    case 'wrap':
      return [place('position'), ...sides(module.size)];
    case 'killZone':
      return [
        place('position'),
        ...{ box: sides(module.size), sphere: [length('radius', [-1, 0, 0])], plane: [] }[module.shape],
      ];
    default:
      return [];
  }
}

/** For each axis that a mesh has any extent along, a length that stretches its vertices from the emitter. */
function meshSides(positions: readonly number[], isFlat: boolean) {
  return AXES.slice(0, isFlat ? 2 : 3).flatMap((_, axis) => {
    const along = positions.filter((_, at) => at % 3 === axis);
    const [low, high] = [Math.min, Math.max].map((pick) => along.reduce((a, b) => pick(a, b)));
    if (low === high) return [];
    const edge = -low >= high / 2 ? low : high;
    const length = Math.abs(edge);
    const toValue = (value: number) =>
      positions.map((old, at) => (at % 3 === axis ? Number(((old * value) / length).toPrecision(6)) : old));
    // Once flattened, it could never be stretched again.
    const least = length / 100;
    return [
      { axis, direction: new Vector3().setComponent(axis, Math.sign(edge)), length, least, most: Infinity, toValue },
    ];
  });
}

/** How many `direction`s from `origin` a line comes nearest to a ray. Undefined when it is seen end on. */
export function nearestAlong(origin: Vector3, direction: Vector3, ray: Ray): number | undefined {
  const across = direction.clone().projectOnPlane(ray.direction);
  if (across.lengthSq() <= 1e-4 * direction.lengthSq()) return undefined;
  return ray.origin.clone().sub(origin).dot(across) / across.lengthSq();
}
