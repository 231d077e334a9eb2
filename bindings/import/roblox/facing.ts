// Which way a Roblox sprite faces, and how it turns. Roblox's angles are clockwise, and with +Y up ours are not.
import type { EmitterDefinition, ModuleDefinition } from '../../index.js';
import { between, negated, type Range } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { readEnum, readRange } from './values.js';

const ORIENTATIONS = ['FacingCamera', 'FacingCameraWorldUp', 'VelocityParallel', 'VelocityPerpendicular'] as const;

export interface Facing extends EmitterDefinition {
  readonly modules: readonly ModuleDefinition[];
}

export function facing(properties: Source): Facing {
  const orientation = readEnum(properties.get('Orientation'), ORIENTATIONS, 'FacingCamera');
  const [angle, spin] = ['Rotation', 'RotSpeed'].map((name) => negated(readRange(properties.get(name), [0, 0])));
  const turning = { rotation: between(angle), angularVelocity: between(spin), modules: [] };
  if (orientation === 'FacingCameraWorldUp') return { ...turning, render: { mode: 'upright' } };
  // The quarter turn takes a quad's front to +X, which is what faces the velocity.
  if (orientation === 'VelocityPerpendicular')
    return { ...turning, rotation3d: [0, 90, 0], modules: [{ type: 'faceVelocity' }], render: { mode: 'oriented' } };
  if (orientation === 'FacingCamera') return turning;
  if (angle[1] - angle[0] < 180) return alongVelocity(properties, angle, spin);
  properties.get('Orientation').approximate('at such random angles, sprites face the camera whatever their velocity.');
  return turning;
}

function alongVelocity(properties: Source, angle: Range, spin: Range): Facing {
  const quarters = Math.round((angle[0] + angle[1]) / 180);
  if (angle.some((degrees) => Math.abs(degrees - 90 * quarters) > 0.5))
    properties
      .get('Rotation')
      .approximate(`along the velocity it is the nearest quarter turn, ${-90 * quarters + 0}°.`);
  if (spin.some(Boolean)) properties.get('RotSpeed').drop('sprites that lie along their velocity do not spin.');
  return {
    modules: [],
    render: { mode: 'stretched', stretch: 0, textureTurns: ((quarters % 4) + 4) % 4 || undefined },
  };
}
