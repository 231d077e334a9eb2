// Lines that show an emitter's shapes, the way that it launches, and where its forces and its ground are.
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { EmitterSettings, ModuleSettings, Vector } from '../../index.js';
import { numbersIn } from '../fields/forms.js';

/** Points joined in order. */
export type Path = Vector3[];
type Outliners = {
  readonly [M in ModuleSettings as M['type'] extends `${string}.${string}` ? never : M['type']]?: (
    module: M,
    isFlat: boolean,
  ) => Path[];
};

const SEGMENTS = 48;
const GALAXY_RINGS = 9;
const MOST_TRIANGLES = 5000;
const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

export const point = ([x, y, z = 0]: Vector) => new Vector3(x, y, z);
const shifted = (paths: Path[], by: Vector3) => paths.map((path) => path.map((each) => each.clone().add(by)));
const radiiOf = ({ radius, innerRadius }: { radius: number; innerRadius: number }) =>
  [radius, innerRadius].filter(Boolean);

function arc(from: Vector3, towards: Vector3, radius: number, degrees = 360, otherRadius = radius): Path {
  return Array.from({ length: SEGMENTS + 1 }, (_, i) => {
    const angle = MathUtils.degToRad((degrees * i) / SEGMENTS);
    return from
      .clone()
      .multiplyScalar(radius * Math.cos(angle))
      .addScaledVector(towards, otherRadius * Math.sin(angle));
  });
}

function disc(module: { radius: number; innerRadius: number; arc: number }, towards: Vector3): Path[] {
  const [outer, inner] = [module.radius, module.innerRadius].map((radius) => arc(X, towards, radius, module.arc));
  return module.arc < 360 ? [[...outer, ...inner.reverse(), outer[0]]] : [outer, inner];
}

function cuboid(width: number, height: number, depth: number): Path[] {
  const face = (z: number) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].map(([x, y]) => new Vector3(x * width, y * height, z * depth).divideScalar(2));
  const [front, back] = [face(1), face(-1)];
  return [front, back, ...front.map((corner, i) => [corner, back[i]])];
}

/** The long and the short axis of the ellipse at a radius, as unit vectors. */
export function galaxyAxes(
  { deltaAngle }: { deltaAngle: number },
  radius: number,
  isFlat: boolean,
): [Vector3, Vector3] {
  const turn = MathUtils.degToRad(deltaAngle * radius);
  const inPlane = (x: number, y: number) => (isFlat ? new Vector3(x, y, 0) : new Vector3(x, 0, y));
  return [inPlane(Math.cos(turn), Math.sin(turn)), inPlane(-Math.sin(turn), Math.cos(turn))];
}

const SHAPES: Outliners = {
  sphere: (module, isFlat) =>
    radiiOf(module).flatMap((radius) => {
      const sweep = module.hemisphere ? 180 : 360;
      return isFlat
        ? [arc(X, Y, radius, sweep)]
        : [arc(X, Y, radius, sweep), arc(Z, Y, radius, sweep), arc(X, Z, radius)];
    }),
  box: ({ size }, isFlat) => cuboid(size[0], size[1], isFlat ? 0 : size[2]),
  circle: (module, isFlat) => disc(module, isFlat ? Y : Z),
  cylinder(module, isFlat) {
    if (isFlat) return radiiOf(module).flatMap((radius) => cuboid(2 * radius, module.height, 0));
    const [top, bottom] = [1, -1].map((side) =>
      shifted(disc(module, Z), new Vector3(0, (side * module.height) / 2, 0)),
    );
    return [
      ...top,
      ...bottom,
      ...[0, 1, 2, 3, 4].map((quarter) => [top, bottom].map(([rim]) => rim[(quarter * SEGMENTS) / 4])),
    ];
  },
  cone(module, isFlat) {
    const lean = MathUtils.degToRad(module.angle);
    // With no length of its own, it still shows how it opens.
    const length = module.length || module.radius / 2;
    const [rise, radius] = [length * Math.cos(lean), module.radius + length * Math.sin(lean)];
    if (isFlat)
      return [[-radius, -module.radius, module.radius, radius].map((x, i) => new Vector3(x, i % 3 ? 0 : rise, 0))];
    const base = disc(module, Z);
    const [top] = shifted([arc(X, Z, radius, module.arc)], new Vector3(0, rise, 0));
    return [
      ...base,
      top,
      ...[0, 1, 2, 3, 4].map((quarter) => [base[0], top].map((rim) => rim[(quarter * SEGMENTS) / 4])),
    ];
  },
  grid: ({ columns, rows, layers, spacing }, isFlat) =>
    cuboid((columns - 1) * spacing[0], (rows - 1) * spacing[1], isFlat ? 0 : (layers - 1) * spacing[2]),
  line: ({ points, closed }) => [(closed ? [...points, points[0]] : points).map(point)],
  mesh({ positions, indices }) {
    const vertex = (corner: number) => new Vector3().fromArray(positions, 3 * (indices?.[corner] ?? corner));
    const length = Math.min((indices?.length ?? positions.length / 3) / 3, MOST_TRIANGLES);
    return Array.from({ length }, (_, triangle) => [0, 1, 2, 0].map((corner) => vertex(3 * triangle + corner)));
  },
  galaxy({ radius, ellipseA, ellipseB, deltaAngle, center }, isFlat) {
    const [least, most] = [Math.min(...numbersIn(radius)), Math.max(...numbersIn(radius))];
    const rings = Array.from({ length: GALAXY_RINGS }, (_, ring) => {
      const r = MathUtils.lerp(least, most, (ring / (GALAXY_RINGS - 1)) ** 0.5);
      return arc(...galaxyAxes({ deltaAngle }, r, isFlat), ellipseA * r, 360, ellipseB * r);
    });
    return shifted([rings[0], rings[GALAXY_RINGS - 1]], point(center));
  },
};

/** What the modules after `at` do to the shape that is made so far. */
export function shapeMatrix({ modules, position }: EmitterSettings, at: number, isFlat: boolean): Matrix4 {
  const matrix = new Matrix4();
  for (const module of modules.slice(at + 1)) {
    if (module.type !== 'shapeTransform' || !module.enabled) continue;
    const axis = isFlat ? Z : point(module.axis).normalize();
    const turn = new Quaternion().setFromAxisAngle(axis, MathUtils.degToRad(numbersIn(module.angle)[0]));
    matrix.premultiply(new Matrix4().compose(new Vector3(), turn, point(module.scale)));
  }
  return matrix.setPosition(point(position));
}

/** In the effect's frame. `unit` is a length that looks right for marks that have no size of their own. */
export function outlineEmitter(emitter: EmitterSettings, isFlat: boolean, unit: number): Path[] {
  const shapes = emitter.modules.flatMap((module, at) => {
    const outliner = SHAPES[module.type as keyof Outliners] as
      | ((module: ModuleSettings, isFlat: boolean) => Path[])
      | undefined;
    if (!outliner || !module.enabled) return [];
    const matrix = shapeMatrix(emitter, at, isFlat);
    return outliner(module, isFlat).map((path) => path.map((each) => each.clone().applyMatrix4(matrix)));
  });
  return [...shapes, ...shifted(launchCone(emitter, isFlat, unit), point(emitter.position))];
}

/** Whether a module's places are in the world, rather than in the effect's frame. */
export function isInWorld(module: ModuleSettings): boolean {
  return (
    module.type === 'homing' || module.type === 'collision' || (module.type === 'killZone' && module.axes === 'world')
  );
}

/** Where a force, a zone or a ground is. */
export function outlinePlace(module: ModuleSettings, isFlat: boolean, unit: number): Path[] {
  const box = (size: readonly number[]) => cuboid(size[0], size[1], isFlat ? 0 : size[2]);
  const ball = (radius: number) =>
    isFlat ? [arc(X, Y, radius)] : [arc(X, Y, radius), arc(Z, Y, radius), arc(X, Z, radius)];
  const facing = (normal: Vector, paths: Path[]) => {
    const turn = new Quaternion().setFromUnitVectors(Y, point(normal).normalize());
    return paths.map((path) => path.map((each) => each.clone().applyQuaternion(turn)));
  };
  const plane = (normal: Vector) => facing(normal, box([unit * (isFlat ? 100 : 6), 0, unit * 6]));
  switch (module.type) {
    case 'attractor':
      return shifted(
        [...ball(module.killRadius), ...ball(module.falloff === 'none' ? 0 : module.coreRadius)],
        point(module.position),
      );
    case 'homing':
      return shifted(ball(module.killRadius), point(module.target));
    case 'vortex':
    case 'orbit': {
      const spindle = [arc(X, Z, unit / 2, 300), [new Vector3(0, -unit, 0), new Vector3(0, unit, 0)]];
      return shifted(facing(isFlat ? [0, 0, 1] : module.axis, spindle), point(module.position));
    }
    case 'wrap':
      return shifted(box(module.size), point(module.position));
    case 'killZone': {
      const zone = { box: box(module.size), sphere: ball(module.radius), plane: plane(module.normal) };
      return shifted(zone[module.shape], point(module.position));
    }
    case 'collision': {
      const { ground } = module;
      return ground === undefined
        ? []
        : shifted(plane(module.groundNormal), point(typeof ground === 'number' ? [0, ground] : ground));
    }
    default:
      return [];
  }
}

function launchCone({ direction, spread, speed }: EmitterSettings, isFlat: boolean, length: number): Path[] {
  if (direction === 'outward' || spread >= 180 || numbersIn(speed).every((each) => each === 0)) return [];
  const aim = point(direction)
    .setZ(isFlat ? 0 : direction[2])
    .normalize();
  const angle = MathUtils.degToRad(spread);
  if (isFlat) {
    const edge = aim.applyAxisAngle(Z, -angle);
    return [[new Vector3(), ...arc(edge, Z.clone().cross(edge), length, 2 * spread), new Vector3()]];
  }
  const turn = new Quaternion().setFromUnitVectors(Y, aim);
  const rim = arc(X, Z, length * Math.sin(angle)).map((each) =>
    each.setY(length * Math.cos(angle)).applyQuaternion(turn),
  );
  return [rim, ...[0, 1, 2, 3].map((quarter) => [new Vector3(), rim[(quarter * SEGMENTS) / 4]])];
}
