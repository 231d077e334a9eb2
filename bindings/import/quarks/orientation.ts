// How sprites spin, and meshes turn.
import { extentOf } from '../../core/checks/curves.js';
import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { axisAndAngle, ORIGIN } from '../toolkit/frame.js';
import { CRAWL } from '../toolkit/numbers.js';
import { about, fromEuler, product, toEuler } from '../toolkit/rotations.js';
import type { Source } from '../toolkit/source.js';
import { either, inDegrees, isCurved, mapped, meanOf, times } from '../toolkit/values.js';
import { readValue, typeOf } from './generators.js';
import { atSpeeds, bySpeed } from './looks.js';
import { upTo } from './release.js';
import { shapeType } from './shapes.js';
import { behaviorsOf, ignore, type System } from './system.js';

type Turned = EmitterDefinition & { readonly modules: ModuleDefinition[] };

const ROTATIONS = ['AxisAngle', 'Euler', 'RandomQuat'] as const;

const ANY_ANGLE = { min: -Math.PI, max: Math.PI };

export function orientation(system: System): Turned {
  const { ps, mode } = system;
  if (mode !== 'mesh') ignore(system, 'Rotation3DOverLife');
  if (mode === 'billboard' || mode === 'flat' || mode === 'upright') return spin(system);
  ignore(system, 'RotationOverLife', 'RotationBySpeed');
  if (mode === 'mesh') return tumble(system);
  ps.get('startRotation').settle();
  return { modules: [] };
}

function spin(system: System): Turned {
  const start = system.ps.get('startRotation');
  // Seen from above, a flat sprite's angle runs clockwise in Motes.
  const angle = (radians: Value) => times(inDegrees(radians), system.mode === 'flat' ? -1 : 1);
  const rates = behaviorsOf(system, 'RotationOverLife', 'RotationBySpeed').map(({ type, source }) => {
    source.get('dynamic');
    const rate = readValue(source.get('angularVelocity'));
    if (type === 'RotationOverLife') return angle(rate);
    if (!isCurved(rate)) {
      source.get('speedRange').settle();
      return angle(rate);
    }
    const bySpeeds = atSpeeds(rate, bySpeed(source, system).place);
    if (isCurved(bySpeeds))
      source.approximate('each particle spins at a random rate of the same range, whatever its speed.');
    return angle(either(extentOf(bySpeeds)));
  });
  const steady = rates.findIndex((rate) => !isCurved(rate));
  start.settle();
  return {
    rotation: typeOf(start, ROTATIONS) ? 0 : angle(readValue(start, 0)),
    angularVelocity: rates[steady],
    modules: rates.filter((_, i) => i !== steady).map((curve) => ({ type: 'spinOverLife', curve })),
  };
}

const isZero = (angle: Value) => angle === 0;

function tumble(system: System): Turned {
  const { ps, placement, speed } = system;
  const source = ps.get('startRotation');
  const own = readAngles(source, false);
  const faces =
    !upTo(system, '0.11') &&
    own.every(isZero) &&
    ['point', 'sphere', 'hemisphere', 'donut', 'rectangle'].includes(shapeType(system) ?? '');
  const isTurned = axisAndAngle(placement.rotation) !== undefined;
  if (faces && isTurned) source.approximate("meshes face outward with the world's up, rather than the emitter's.");

  // These shapes point the −Z of a mesh with no rotation outward, and faceVelocity points its +X.
  const inward = extentOf(speed)[1] < 0;
  let angles: Value[] = faces ? [0, (inward ? 1 : -1) * (Math.PI / 2), 0] : own;
  if (!faces && isTurned) {
    const [x, y, z] = own;
    if (typeof x !== 'number' || typeof y !== 'number')
      source.approximate("its ranges are added to the emitter's angles, rather than turned by them.");
    const base = toEuler(product(placement.rotation, fromEuler([meanOf(x), meanOf(y), 0])));
    const means = [meanOf(x), meanOf(y), 0];
    angles = [x, y, z].map((angle, i) => mapped(angle, (each) => each - means[i] + base[i]));
  }

  const [first, ...others] = behaviorsOf(system, 'Rotation3DOverLife');
  for (const other of others) other.source.drop('only the first of these is kept.');
  const rates = first && readAngles(first.source.get('angularVelocity'), true);
  // three.quarks turns a mesh about its own axes. Changing one angle does the same only if those after it are 0.
  const axis = rates?.findIndex((rate) => rate !== 0) ?? -1;
  if (
    rates &&
    axis >= 0 &&
    (rates.some(isCurved) || ![...rates.slice(axis + 1), ...angles.slice(axis + 1)].every(isZero))
  )
    first.source.approximate(
      "it changes the three angles at steady rates, rather than turning about the mesh's own axes.",
    );
  return {
    ...(faces && speed === 0 && { speed: CRAWL }),
    rotation3d: angles.every(isZero) ? undefined : angles.map(inDegrees),
    angularVelocity3d: axis < 0 ? undefined : rates?.map((rate) => inDegrees(isCurved(rate) ? meanOf(rate) : rate)),
    inheritRotation: !faces && system.space === 'world',
    modules: faces ? [{ type: 'faceVelocity', atBirth: true }] : [],
  };
}

/** As the angles of Rx · Ry · Rz, or the rates at which they change. */
function readAngles(source: Source, areRates: boolean): Value[] {
  switch (typeOf(source, ROTATIONS)) {
    case 'RandomQuat':
      source.approximate('it becomes three random angles.');
      return [ANY_ANGLE, ANY_ANGLE, ANY_ANGLE];
    case 'Euler': {
      const angles = ['angleX', 'angleY', 'angleZ'].map((key) => readValue(source.get(key)));
      const order = source.get('eulerOrder').text('XYZ').toUpperCase();
      const used = [...order].filter((letter) => angles['XYZ'.indexOf(letter)] !== 0);
      if (areRates || used.join() === [...used].sort().join()) return angles;
      if (angles.every((angle) => typeof angle === 'number')) return toEuler(fromEuler(angles, order));
      source.get('eulerOrder').approximate('the angles are applied in the order XYZ.');
      return angles;
    }
    case 'AxisAngle': {
      const axis = [...'xyz'].map((key) => source.get('axis').get(key).number());
      const angle = readValue(source.get('angle'));
      if (axis.filter(Boolean).length > 1 && !areRates) {
        if (typeof angle === 'number') return toEuler(about(axis, angle));
        source.approximate('it becomes three separate angles.');
      }
      return axis.map((part) => times(angle, part));
    }
    default:
      return ORIGIN.axes[2].map((part) => times(readValue(source, 0), part));
  }
}
