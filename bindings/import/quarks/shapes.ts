// Each shape is built as Motes has it, about +Y, and then turned to where three.quarks has it, about +Z.
import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { type Axes, axisAndAngle, ORIGIN, turned } from '../toolkit/frame.js';
import { curveOf } from '../toolkit/keys.js';
import { clamp, RADIANS_PER_DEGREE, round } from '../toolkit/numbers.js';
import { product } from '../toolkit/rotations.js';
import type { Source } from '../toolkit/source.js';
import { fitted, inDegrees, isRange, meanOf, times, traced, valueAt } from '../toolkit/values.js';
import { earlySphere } from './early-sphere.js';
import { readValue } from './generators.js';
import { readGeometry } from './geometry.js';
import { upTo } from './release.js';
import { lookUp } from './scene.js';
import { behaviorsOf, type System } from './system.js';

const TYPES = [
  'point',
  'sphere',
  'hemisphere',
  'circle',
  'cone',
  'donut',
  'rectangle',
  'grid',
  'mesh_surface',
] as const;

export type ShapeType = (typeof TYPES)[number];

/** A shape with no size at all would have no outward. */
const SMALLEST = 1e-5;

const TURN = 2 * Math.PI;

interface Built {
  readonly modules: readonly ModuleDefinition[];
  /** From Motes' axes to the emitter's, where they differ. */
  readonly axes?: Axes;
  /** What sweeps it round +Z after that. */
  readonly sweep?: ModuleDefinition;
  readonly aimers?: readonly ModuleDefinition[];
  /** In the emitter's frame. By default it is outward. */
  readonly direction?: readonly number[];
  readonly offset?: readonly number[];
  /** In place of the system's own. */
  readonly speed?: Value;
  /** No rotation changes it. */
  readonly isRound?: boolean;
}

export function shapeType({ ps }: System): ShapeType | undefined {
  return ps.get('shape').get('type').oneOf(TYPES);
}

export function shape(system: System): EmitterDefinition & { modules: ModuleDefinition[] } {
  const source = system.ps.get('shape');
  const { position, rotation, scale, meanScale, speedScale, isEven } = system.placement;
  const type = shapeType(system);
  const built = build(type, source, isEven ? meanScale : 1, system);
  const { axes = ORIGIN.axes, sweep, aimers = [], direction, offset = [0, 0, 0] } = built;
  if (!isEven && system.speed !== 0 && (type !== 'point' || system.isLocal || upTo(system, '0.8')))
    source.approximate('its scale differs between the axes, so directions and speeds are not exact.');

  const modules = [...built.modules];
  const transform = (by: Axes, stretch?: readonly number[]) => {
    const turn = axisAndAngle(by);
    if (modules.length > 0 && (turn || stretch))
      modules.push({ type: 'shapeTransform', scale: stretch?.map(round), ...turn });
  };
  if (sweep || !isEven) {
    transform(axes);
    if (sweep) modules.push(sweep);
    transform(rotation, isEven ? undefined : scale);
  } else if (!built.isRound) transform(product(rotation, axes));
  const shift = turned(
    rotation,
    offset.map((part, i) => part * scale[i]),
  );
  // The earliest releases took a velocity into the world as if it were a normal, which a scale shortens.
  const pace = upTo(system, '0.8') && !system.isLocal ? 1 / (meanScale || 1) : speedScale;
  return {
    speed: times(built.speed ?? system.speed, pace),
    position: position.map((part, i) => round(part + shift[i])),
    direction: direction ? turned(rotation, direction).map(round) : 'outward',
    spread: readSpread(system),
    modules: [...modules, ...(system.speed === 0 ? [] : aimers)],
  };
}

function build(type: ShapeType | undefined, source: Source, scale: number, system: System): Built {
  const length = (key: string, fallback: number) =>
    round(Math.max(source.get(key).number(fallback, 0) * scale, SMALLEST));
  switch (type) {
    case 'point':
      return { modules: [], aimers: [{ type: 'launchRange', min: [-1, -1, -1], max: [1, 1, 1], round: true }] };
    case 'sphere':
    case 'hemisphere': {
      // The editor lists an angle, which a sphere does not use.
      source.get('angle');
      const radius = length('radius', 10);
      const { arc, ...around } = readArc(source, system);
      const hemisphere = type === 'hemisphere' || undefined;
      const isRound = !hemisphere && arc === undefined;
      if (upTo(system, '0.10.8') && !hemisphere)
        return { ...around, isRound, ...earlySphere(source, radius, arc, system.speed) };
      return {
        ...around,
        isRound,
        modules: [{ type: 'sphere', radius, innerRadius: radius, hemisphere, arc }, ...fill(source)],
      };
    }
    case 'circle': {
      const radius = length('radius', 10);
      const { arc, ...around } = readArc(source, system);
      return { ...around, modules: [{ type: 'circle', radius, innerRadius: radius, arc }, ...fill(source)] };
    }
    case 'cone':
      return cone(source, length('radius', 10), 1 - source.get('thickness').number(1, 0, 1), system);
    case 'donut': {
      const radius = length('radius', 10);
      // It was a cone, whose thickness was that of its hole.
      if (upTo(system, '0.10.8')) return cone(source, radius, source.get('thickness').number(1, 0, 1), system);
      const tube = length('donutRadius', 0.2 * source.get('radius').number(10));
      const { arc = 360, sweep } = readArc(source, system);
      return {
        // The tube's cut, whose outward is away from its own centre.
        modules: [
          { type: 'cone', radius: tube, innerRadius: tube, angle: 90 },
          ...fill(source),
          {
            type: 'line',
            points: [
              [radius, 0, 0],
              [radius, 0, 0],
            ],
          },
        ],
        sweep: sweep ?? { type: 'shapeTransform', axis: [0, 0, 1], angle: { min: 0, max: arc } },
      };
    }
    case 'rectangle': {
      const [x, y] = [length('width', 10) / 2, length('height', 10) / 2];
      source.get('speed').settle();
      for (const key of ['mode', 'spread'])
        if (source.get(key).number(0) !== 0) source.get(key).drop('births fall at random round a rectangle.');
      const points = [
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ];
      return { modules: [{ type: 'line', points, closed: true }, ...fill(source)] };
    }
    case 'grid': {
      const [columns, rows] = ['column', 'row'].map((key) => Math.ceil(source.get(key).number(10, 1, 65536)));
      const steps = [source.get('width').number(1, 0) / columns, source.get('height').number(1, 0) / rows, 0];
      const spacing = steps.map((step) => round(step * scale));
      return {
        modules: [{ type: 'grid', columns, rows, spacing }],
        direction: [0, 0, 1],
        offset: steps.map((step) => -step / 2),
      };
    }
    case 'mesh_surface':
      return surface(source, scale, system);
    default:
      source.drop(`Motes has nothing for the shape "${source.get('type').text()}", so particles are born at a point.`);
      return { modules: [] };
  }
}

/** three.quarks makes every distance from the centre as likely, rather than every place. */
function fill(source: Source): ModuleDefinition[] {
  const inner = 1 - source.get('thickness').number(1);
  if (inner < 0)
    source
      .get('thickness')
      .approximate('above 1, some particles start beyond the centre and fly through it. Here all fly outward.');
  if (inner === 1) return [];
  const distance = curveOf(traced((t) => [Math.abs(inner + (1 - inner) * t)], [inner / (inner - 1)]));
  return [{ type: 'shapeFill', distance }];
}

/** @param hole - The share of its base's area in which nothing is born. */
function cone(source: Source, radius: number, hole: number, system: System): Built {
  const { arc, ...around } = readArc(source, system);
  const innerRadius = round(radius * Math.sqrt(hole));
  const angle = source.get('angle').number(Math.PI / 6);
  const { rotation, isEven, meanScale } = system.placement;
  // The launch vector, at a share r of the radius, is not of unit length.
  const launch = (r: number) => [r * Math.sin(angle * r), Math.cos(angle * r)] as const;
  const nozzle: ModuleDefinition = {
    type: 'nozzle',
    axis: rotation[2].map(round),
    radius: isEven ? radius : round(radius * meanScale),
    angle: fitted((r) => Math.atan2(...launch(r)) / RADIANS_PER_DEGREE),
    speed: fitted((r) => Math.hypot(...launch(r))),
  };
  return {
    ...around,
    modules: [{ type: 'circle', radius, innerRadius, arc }],
    direction: [0, 0, 1],
    aimers: angle === 0 ? [] : [nozzle],
  };
}

function surface(source: Source, scale: number, { file }: System): Built {
  if (!source.has('geometry') && source.has('mesh'))
    source.get('mesh').approximate('three.quarks saves this mesh but does not load it again. Motes uses it.');
  const uuid = source.get(source.has('geometry') ? 'geometry' : 'mesh');
  source.settle();
  const entry = uuid.text('') ? lookUp(file, 'geometries', uuid) : undefined;
  const { positions = [], indices } = (entry && readGeometry(entry)) ?? {};
  // three.quarks fires from a point when a geometry has no index.
  if (!indices) return { modules: [], direction: [0, 0, 1] };
  return { modules: [{ type: 'mesh', positions: positions.map((part) => round(part * scale)), indices }] };
}

/** Where round the axis births fall: at random within `arc`, in degrees, or where `sweep` takes them. */
function readArc(source: Source, system: System): { arc?: number; axes: Axes; sweep?: ModuleDefinition } {
  const whole = source.get('arc').number(TURN);
  const arc = whole > TURN - 1e-3 ? TURN : Math.max(whole, 0);
  if (whole < 0 || (Math.abs(whole - TURN * Math.round(whole / TURN)) > 0.01 && whole > TURN))
    source.get('arc').approximate('it is kept within one turn.');
  const angle = sweptAngle(source, arc, system);
  const used = angle ? 0 : arc;
  // Motes' arc runs the other way round, so it starts from the far end.
  const [cos, sin] = [Math.cos(used), Math.sin(used)];
  return {
    arc: used === TURN ? undefined : round(used / RADIANS_PER_DEGREE),
    axes: [
      [cos, sin, 0],
      [0, 0, 1],
      [sin, -cos, 0],
    ],
    sweep: angle && { type: 'shapeTransform', axis: [0, 0, 1], ...angle },
  };
}

function sweptAngle(source: Source, arc: number, { ps }: System): { angle: Value; evenlySpaced?: true } | undefined {
  const mode = ([undefined, 'loop', 'pingPong', 'burst'] as const)[source.get('mode').number(0, 0, 3)];
  const spread = source.get('spread').number(0);
  const speed = readValue(source.get('speed'), 1);
  const streams = readValue(ps.get('emissionOverTime'), 0) !== 0;
  if (!mode || (mode === 'burst' && !streams)) {
    if (spread > 0) source.get('spread').drop('births are not kept to steps of the arc.');
    return mode && { angle: inDegrees({ min: 0, max: arc }), evenlySpaced: true };
  }
  if (mode === 'burst' && ps.get('emissionBursts').optionalItems().length > 0)
    source.get('mode').approximate('with a rate as well, bursts fall where the stream does.');
  const laps = meanOf(speed) * ps.get('duration').number(1, 0);
  const cycles = mode === 'pingPong' ? laps / 2 : laps;
  const isSeamless = Math.abs(cycles - Math.round(cycles)) < 0.01 && (mode !== 'burst' || arc === TURN);
  if (isRange(speed) || Math.abs(laps) > 16 || (ps.get('looping').boolean(true) && !isSeamless))
    source
      .get('speed')
      .approximate('the sweep starts again in each loop, at the mean of a range, and is coarse above 16 laps.');
  const travelled = (t: number) => {
    const samples = Array.from({ length: 32 }, (_, i) => meanOf(valueAt(speed, (t * (i + 0.5)) / 32)));
    return (samples.reduce((sum, sample) => sum + sample) / 32) * t * ps.get('duration').number(1, 0);
  };
  const at = (t: number) => {
    const gone = typeof speed === 'number' ? laps * t : travelled(t);
    const share = spread > 0 ? Math.floor(gone / spread) * spread : gone;
    return arc * (mode === 'pingPong' ? Math.abs((share % 2) - 1) : mode === 'loop' && arc < TURN ? share % 1 : share);
  };
  return { angle: inDegrees(fitted(at)) };
}

/** The cone that turns directions as far, on average. */
function readSpread(system: System): number | undefined {
  let cosine = 1;
  for (const { source } of behaviorsOf(system, 'ChangeEmitDirection')) {
    const angle = valueAt(readValue(source.get('angle')), 0);
    if (angle === 0 || system.speed === 0) continue;
    source.approximate('it becomes a spread, which fills a cone rather than keeping to its side.');
    cosine *= Math.cos(meanOf(angle));
  }
  return cosine === 1 ? undefined : round(Math.acos(clamp(2 * cosine - 1, -1, 1)) / RADIANS_PER_DEGREE);
}
