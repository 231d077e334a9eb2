export type { Collider } from './collider.js';
export {
  type BoxOptions,
  type ColliderOptions,
  Colliders,
  type PlaneOptions,
  type SphereOptions,
  type TileGridOptions,
} from './colliders.js';
