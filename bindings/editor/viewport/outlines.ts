// Lines that show an emitter's shapes, the way that it launches, and where its forces and its ground are.
import { MathUtils, Quaternion, Vector3 } from 'three';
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

const point = ([x, y, z = 0]: Vector) => new Vector3(x, y, z);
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
      const turn = MathUtils.degToRad(deltaAngle * r);
      const inPlane = (x: number, y: number) => (isFlat ? new Vector3(x, y, 0) : new Vector3(x, 0, y));
      return arc(
        inPlane(Math.cos(turn), Math.sin(turn)),
        inPlane(-Math.sin(turn), Math.cos(turn)),
        ellipseA * r,
        360,
        ellipseB * r,
      );
    });
    return shifted([rings[0], rings[GALAXY_RINGS - 1]], point(center));
  },
};

/** In the effect's frame. `unit` is a length that looks right for marks that have no size of their own. */
export function outlineEmitter(emitter: EmitterSettings, isFlat: boolean, unit: number): Path[] {
  let shapes: Path[] = [];
  const marks: Path[] = [];
  for (const module of emitter.modules.filter(({ enabled }) => enabled)) {
    const outliner = SHAPES[module.type as keyof Outliners] as
      | ((module: ModuleSettings, isFlat: boolean) => Path[])
      | undefined;
    if (outliner) shapes.push(...outliner(module, isFlat));
    else if (module.type === 'shapeTransform') {
      const turn = new Quaternion().setFromAxisAngle(
        isFlat ? Z : point(module.axis).normalize(),
        MathUtils.degToRad(numbersIn(module.angle)[0]),
      );
      shapes = shapes.map((path) =>
        path.map((each) => each.clone().multiply(point(module.scale)).applyQuaternion(turn)),
      );
    } else if (module.type === 'attractor' || module.type === 'vortex') {
      const rings =
        module.type === 'attractor' && module.killRadius > 0 ? [arc(X, isFlat ? Y : Z, module.killRadius)] : [];
      marks.push(...shifted([...cross(unit / 4), ...rings], point(module.position)));
    }
  }
  return [
    ...shifted([...shapes, ...cross(unit / 10), ...launchCone(emitter, isFlat, unit)], point(emitter.position)),
    ...marks,
  ];
}

/** In world space. */
export function outlineGround({ modules }: EmitterSettings, isFlat: boolean, unit: number): Path[] {
  return modules.flatMap((module) => {
    if (module.type !== 'collision' || !module.enabled || module.ground === undefined) return [];
    const turn = new Quaternion().setFromUnitVectors(Y, point(module.groundNormal).normalize());
    const sheet = cuboid(unit * (isFlat ? 100 : 6), 0, isFlat ? 0 : unit * 6).map((path) =>
      path.map((each) => each.clone().applyQuaternion(turn)),
    );
    return shifted(sheet, point(typeof module.ground === 'number' ? [0, module.ground] : module.ground));
  });
}

function cross(size: number): Path[] {
  return [X, Y, Z].map((axis) => [axis.clone().multiplyScalar(-size), axis.clone().multiplyScalar(size)]);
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
