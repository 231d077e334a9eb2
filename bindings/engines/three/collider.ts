/**
 * Lets particles hit three.js meshes.
 *
 * @packageDocumentation
 */

export { MeshCollider, type MeshColliderOptions } from './mesh-collider.js';
