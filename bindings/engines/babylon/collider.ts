/**
 * Lets particles hit Babylon.js meshes.
 *
 * @packageDocumentation
 */

export { MeshCollider, type MeshColliderOptions } from './mesh-collider.js';
