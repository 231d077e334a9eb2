// Each shape is built along our +Y, which stands for Unity's +Z while our Z stands for its Y, and is then put in place.
import { cross, type Triple } from '../../framing/vectors.js';
import type { Curve, ModuleDefinition, Value } from '../../index.js';
import { type Axes, axisAndAngle, dot, turned } from '../toolkit/frame.js';
import { curveOf, MOST_KEYS } from '../toolkit/keys.js';
import { CRAWL, RADIANS_PER_DEGREE, round } from '../toolkit/numbers.js';
import { fromEuler } from '../toolkit/rotations.js';
import type { Source } from '../toolkit/source.js';
import { times, traced } from '../toolkit/values.js';
import { referenceIn } from './documents.js';
import { readMesh } from './meshes.js';
import { followsLaunch } from './rotation.js';
import { inEffect, moduleOf, type Part, readSteady, type System } from './system.js';
import { mirrored, readEnum, readValue, readVector } from './values.js';

const TYPES = `sphere sphereShell hemisphere hemisphereShell cone box mesh coneShell coneVolume coneVolumeShell circle
  circleShell edge meshRenderer skinnedMeshRenderer boxShell boxEdge donut rectangle sprite spriteRenderer`.split(
  /\s+/,
);

/** Unity's own least radius. It leaves every birth a way to be outward. */
const SPECK = 1e-4;

/** A walk along every edge of a cube, by the bits of its corners. */
const CUBE_WALK = [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4];

interface Upright {
  readonly modules: readonly ModuleDefinition[];
  /** Otherwise, outward. */
  readonly direction?: readonly number[];
  /** Its outward is a normal, which a stretch leans the other way from Unity's directions. */
  readonly hasNormals?: boolean;
  /** Directions turn by up to this angle about that one of its axes. */
  readonly fan?: { readonly axis: number; readonly angle: number };
}

const POINT: Upright = { modules: [], direction: [0, 1, 0] };

export function launch(system: System): Part {
  const given = readValue(system.main.get('startSpeed'), 5);
  const start = given === 0 && followsLaunch(system) ? CRAWL : given;
  const module = moduleOf(system.source, 'ShapeModule');
  if (!module) {
    const forward = inEffect(system, [0, 0, 1]);
    return { position: system.position, ...aimed(forward, start, Math.hypot(...forward)) };
  }

  const type = readEnum(module.get('type'), TYPES, 4);
  const { stretch, axes, offset } = readPlacement(module, type, system);
  const shape = upright(module, type, stretch, system);
  const { direction, spread } = readScatter(module, type, shape);
  const isEven = (factors: readonly number[]) =>
    factors.every((factor) => Math.abs(Math.abs(factor / factors[0]) - 1) < 0.01);
  if (given !== 0 && shape.hasNormals && !isEven(stretch))
    module.get('m_Scale').approximate('under an uneven scale, directions lean differently.');
  if (given !== 0 && !direction && !isEven(system.scale))
    system.source.get('scalingMode').approximate('under an uneven scale, speeds take the mean of its axes.');

  const turn = axisAndAngle(axes);
  const scale = stretch.some((factor) => factor !== 1)
    ? stretch.map((factor) => Math.max(factor, shape.hasNormals ? SPECK : 0))
    : undefined;
  const placing: ModuleDefinition[] =
    shape.modules.length > 0 && (turn || scale) ? [{ type: 'shapeTransform', scale, ...turn }] : [];
  if (shape.fan) {
    const { axis, angle } = shape.fan;
    placing.push({ type: 'launchAngle', axis: axes[axis].map(round), angle: { min: -angle, max: angle } });
  }
  const jitter = round(module.get('randomPositionAmount').number(0, 0) * system.unit);
  if (jitter > 0) placing.push({ type: 'sphere', radius: jitter });
  if (referenceIn(module.get('m_Texture').value))
    module.get('m_Texture').drop('births are not tinted or masked by a texture.');
  const way = direction && turned(axes, direction);
  const gain = way
    ? Math.hypot(...system.node.rotation.map((axis, i) => dot(axis, way) * system.scale[i]))
    : system.unit;
  return {
    position: system.position.map((part, i) => round(part + offset[i])),
    ...aimed(way, start, gain),
    spread,
    modules: [...shape.modules, ...placing],
  };
}

function aimed(way: readonly number[] | undefined, speed: Value, gain: number): Part {
  const length = way ? Math.hypot(...way) : 1;
  if (speed === 0 || length === 0) return {};
  return { direction: way?.map((part) => round(part / length)) ?? 'outward', speed: times(speed, gain) };
}

/** The scale and the turn that take the upright shape into the effect. */
function readPlacement(module: Source, type: string, { node, shapeScale }: System) {
  const legacyBox = module.has('boxX') && type.startsWith('box');
  const size = legacyBox
    ? [...'XYZ'].map((axis) => module.get(`box${axis}`).number(1))
    : readVector(module.get('m_Scale'), 1);
  const own = fromEuler(
    readVector(module.get('m_Rotation')).map((angle) => angle * RADIANS_PER_DEGREE),
    'YXZ',
  );
  const placed = (vector: readonly number[], scale = shapeScale) =>
    turned(node.rotation, mirrored(vector.map((part, i) => part * scale[i])));
  const order = [0, 2, 1];
  const columns = order.map((axis) => placed(own[axis]));
  const lengths = columns.map((column) => Math.hypot(...column));
  let units = columns.map((column, i) => column.map((part) => part / lengths[i]));
  if (!units.every((axis, i) => Math.abs(dot(axis, units[(i + 1) % 3])) < 0.01)) {
    if (lengths.every(Boolean))
      module.get('m_Rotation').approximate("the transform's uneven scale does not shear the shape.");
    units = order.map((axis) => placed(own[axis], [1, 1, 1]));
  }
  // A mirror is made a turn by reversing X, across which all but an arc is alike.
  const [y, z] = [1, 2].map((i) => units[i].map((part) => (size[order[i]] < 0 ? -part : part)) as unknown as Triple);
  const axes: Axes = [cross(y, z), y, z];
  const meshScale = type === 'mesh' ? module.get('m_MeshScale').number(1) : 1;
  const stretch = order.map((axis, i) => round(Math.abs(size[axis] * meshScale) * lengths[i]));
  return { stretch, axes, offset: placed(readVector(module.get('m_Position'))) };
}

function upright(module: Source, type: string, stretch: readonly number[], system: System): Upright {
  const radius = Math.max(amountOf(module.get('radius'), 1), SPECK);
  // The shells are from before there was a thickness.
  const thickness = module.get('radiusThickness').number(type.endsWith('Shell') ? 0 : 1, 0, 1);
  const radii = (outer: number) => ({ radius: outer, innerRadius: round(outer * (1 - thickness)) || undefined });
  if (type.startsWith('box') || type === 'rectangle') return { ...POINT, modules: [box(module, type)] };
  if (/mesh/i.test(type)) return surface(module, type, system);
  if (type.startsWith('sprite')) {
    module.get('type').drop('particles are born at a point, not on a sprite. pointsFromImage can stand in.');
    return POINT;
  }
  if (type === 'edge') {
    if (
      typeof module.get('radius').value === 'object' &&
      (module.get('radius').get('mode').number(0) || module.get('radius').get('spread').number(0))
    )
      module.get('radius').approximate('births fall anywhere on the edge, at random.');
    return { modules: [{ type: 'box', size: [2 * radius, 0, 0] }], direction: [0, 0, 1] };
  }

  const { arc, sweep } = readArc(module.get('arc'), system);
  if (type.includes('sphere'))
    return {
      modules: [{ type: 'sphere', ...radii(radius), hemisphere: type.startsWith('hemi') || undefined, arc }, ...sweep],
    };
  if (type.startsWith('circle')) return { modules: [{ type: 'circle', ...radii(radius), arc }, ...sweep] };
  if (type === 'donut') {
    // A cone that is wide open is the tube's cut, and launches away from the middle of it.
    const cut: ModuleDefinition[] = [
      { type: 'cone', ...radii(Math.max(module.get('donutRadius').number(0.2), SPECK)), angle: 90 },
      { type: 'shapeTransform', axis: [1, 0, 0], angle: 90 },
      {
        type: 'line',
        points: [
          [radius, 0, 0],
          [radius, 0, SPECK],
        ],
      },
    ];
    return {
      modules: [...cut, ...(sweep.length > 0 ? sweep : [sweepBy({ min: 0, max: arc ?? 360 })])],
      hasNormals: true,
    };
  }
  const angle = module.get('angle').number(25, 0, 90);
  const length = type.includes('Volume') ? module.get('length').number(5, 0) : undefined;
  const flattened = [0, 2].find((axis) => stretch[axis] < 0.02 * stretch[2 - axis]);
  if (flattened === undefined || angle === 0) {
    const modules: ModuleDefinition[] = [{ type: 'cone', ...radii(radius), angle, arc, length }, ...sweep];
    return angle === 0 ? { ...POINT, modules } : { modules, hasNormals: true };
  }
  // Stretching a cone flat would turn its normals out of the plane.
  module.get('m_Scale').approximate('a flattened cone is a fan, whose births are even along its base.');
  const side = [0, 1, 2].map((axis) => (axis === 2 - flattened ? 2 * radius : 0));
  return { ...POINT, modules: [{ type: 'box', size: side }], fan: { axis: flattened, angle } };
}

/** A radius or an arc, which became an object when it gained modes. */
function amountOf(source: Source, fallback: number): number {
  return (typeof source.value === 'object' ? source.get('value') : source).number(fallback);
}

function sweepBy(angle: Value, evenlySpaced?: true): ModuleDefinition {
  return { type: 'shapeTransform', axis: [0, -1, 0], angle, evenlySpaced };
}

/** Where births go round in order, the shape is a sliver, which `sweep` carries round. */
function readArc(source: Source, { duration }: System): { arc: number | undefined; sweep: ModuleDefinition[] } {
  const arc = Math.min(Math.max(amountOf(source, 360), 0), 360);
  const whole = { arc: arc < 360 ? arc : undefined, sweep: [] };
  if (typeof source.value !== 'object') return whole;
  const mode = readEnum(source.get('mode'), ['random', 'loop', 'ping-pong', 'burst spread']);
  if (source.get('spread').number(0) > 0)
    source.get('spread').drop('births fall anywhere on the arc, not at intervals.');
  if (mode === 'random' || arc === 0) return whole;
  if (mode === 'burst spread') return { arc: 0, sweep: [sweepBy({ min: 0, max: arc }, true)] };

  const laps = (readSteady(source.get('speed'), 1) * duration * 360) / arc;
  if (mode === 'loop' && arc === 360)
    return {
      arc: 0,
      sweep: [
        sweepBy([
          [0, 0],
          [1, round(360 * laps)],
        ]),
      ],
    };
  if (Math.abs(laps) > MOST_KEYS / 8) {
    source.get('mode').drop('it turns back too often in one loop, so births fall at random.');
    return whole;
  }
  const shareAt = (lap: number) => (mode === 'loop' ? lap - Math.floor(lap) : Math.abs(lap - 2 * Math.round(lap / 2)));
  const turns = Array.from({ length: Math.floor(Math.abs(laps)) }, (_, i) => (i + 1) / Math.abs(laps));
  const angle: number | Curve = curveOf(
    traced((t) => [shareAt(t * laps)], turns),
    arc,
  );
  return { arc: 0, sweep: [sweepBy(angle)] };
}

function box(module: Source, type: string): ModuleDefinition {
  if (type === 'rectangle') return { type: 'box', size: [1, 0, 1] };
  if (type === 'box') return { type: 'box' };
  if (readVector(module.get('boxThickness')).some(Boolean))
    module.get('boxThickness').drop('births are on the very outside.');
  if (type === 'boxShell') return { type: 'box', surface: true };
  module.get('type').approximate('three of the edges get twice the births of the others.');
  return { type: 'line', points: CUBE_WALK.map((corner) => [0, 1, 2].map((bit) => ((corner >> bit) & 1) - 0.5)) };
}

function surface(module: Source, type: string, { scene }: System): Upright {
  if (type !== 'mesh') {
    module.get('type').drop("particles are born at a point, not on another object's mesh. view.emitFrom can stand in.");
    return POINT;
  }
  const mesh =
    referenceIn(module.get('m_Mesh').value) && readMesh(module.get('m_Mesh'), scene, 'particles are born at a point');
  if (!mesh) return POINT;
  if (readEnum(module.get('placementMode'), ['vertex', 'edge', 'triangle']) !== 'triangle')
    module.get('placementMode').approximate('births cover the triangles.');
  if (module.get('m_MeshNormalOffset').number(0) !== 0)
    module.get('m_MeshNormalOffset').drop('births are on the surface.');
  if (module.get('m_UseMeshMaterialIndex').boolean(false))
    module.get('m_MeshMaterialIndex').drop('births cover the whole mesh.');
  if (module.get('m_MeshSpawn').get('mode').number(0) !== 0) module.get('m_MeshSpawn').drop('births fall at random.');
  if ('positions' in mesh) {
    const positions = mesh.positions.map((part, i, all) =>
      i % 3 === 0 ? part : i % 3 === 1 ? 0 - all[i + 1] : all[i - 1],
    );
    return { modules: [{ type: 'mesh', positions, indices: mesh.indices }], hasNormals: true };
  }
  module
    .get('m_Mesh')
    .approximate(`births are on a ${mesh.solid === 'cube' ? 'box' : 'ball'} of its size, and leave from the centre.`);
  const shell: ModuleDefinition =
    mesh.solid === 'cube' ? { type: 'box', surface: true } : { type: 'sphere', radius: 0.5, innerRadius: 0.5 };
  return { modules: [shell, { type: 'shapeTransform', scale: [1, 1, mesh.height] }] };
}

function readScatter(
  module: Source,
  type: string,
  { direction }: Upright,
): Pick<Upright, 'direction'> & { spread?: number } {
  const random = module.get(module.has('randomDirection') ? 'randomDirection' : 'randomDirectionAmount');
  const [amount, spherical] = [random, module.get('sphericalDirectionAmount')].map((source) => source.number(0, 0, 1));
  const isRadial = /sphere|circle/.test(type);
  const becomesRadial = spherical >= 0.5 && direction && /box|rectangle|edge/.test(type);
  if (spherical > 0 && !isRadial && amount < 1 && !(becomesRadial && spherical === 1))
    module.get('sphericalDirectionAmount').approximate(`it is taken as ${becomesRadial ? 1 : 0}.`);
  const aim = becomesRadial ? undefined : direction;
  if (amount === 0) return { direction: aim };
  if (amount < 1) random.approximate('it becomes a cone of directions of about that width.');
  // From its base, a cone's random directions stay within the cone.
  if (/^cone(Shell)?$/.test(type)) {
    const spread = round(amount * module.get('angle').number(25, 0, 90));
    return { direction: amount < 0.5 ? aim : POINT.direction, spread };
  }
  return { direction: aim, spread: round(180 * amount) };
}
