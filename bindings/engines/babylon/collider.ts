export { MeshCollider, type MeshColliderOptions } from './mesh-collider.js';
