/**
 * Solids and levels for particles to hit.
 *
 * @packageDocumentation
 */

export type { Collider } from './collider.js';
export { Colliders } from './colliders.js';
export type {
  BoxOptions,
  CapsuleOptions,
  ColliderOptions,
  HeightfieldOptions,
  MeshOptions,
  PlaneOptions,
  RaycastHit,
  RaycastOptions,
  SphereOptions,
  TileGridOptions,
} from './options.js';
