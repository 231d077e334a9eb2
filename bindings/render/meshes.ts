// The `meshes` option of a view.
import { badArgument } from '../core/checks/arguments.js';
import { suggest } from '../core/checks/nearest.js';
import { SOLID_RADIUS } from '../core/definition/pose.js';
import { MotesError } from '../index.js';

export interface MeshOptions<Mesh> {
  /**
   * Your own meshes, for the names in `render.mesh`. Their geometry and material are instanced as they are, and stay
   * yours to dispose of.
   *
   * Give a `Mesh` or, in three.js, `{ geometry, material }`. Its own position, rotation and scale are not used. It
   * casts a shadow if it has `castShadow` in three.js (as the plain object does), or is one of a light's shadow casters
   * in Babylon.js, and is then never culled. Under a mirror it is placed and turned as its image is, but keeps its own
   * handedness.
   */
  readonly meshes?: Readonly<Record<string, Mesh>>;
}

/**
 * Checks the option, and returns a `DrawList`'s `hasMesh`. That warns once of each name that is missing.
 *
 * @param expected - What `isMesh` accepts, in words.
 */
export function meshFinder(
  options: (MeshOptions<unknown> & { readonly onWarning?: (warning: MotesError) => void }) | undefined,
  isMesh: (mesh: unknown) => boolean,
  expected: string,
): (name: string) => boolean {
  const { meshes = {}, onWarning = console.warn } = options ?? {};
  if (typeof meshes !== 'object' || !meshes || Array.isArray(meshes))
    throw badArgument('an object of meshes by name', meshes, 'options.meshes');
  const check = (name: string) => {
    if (!isMesh(meshes[name])) throw badArgument(expected, meshes[name], `options.meshes.${name}`);
    return true;
  };
  Object.keys(meshes).forEach(check);
  const missing = new Set<string>();
  return (name) => {
    if (Object.hasOwn(meshes, name)) return check(name);
    if (missing.has(name)) return false;
    missing.add(name);
    const reason = `${JSON.stringify(name.slice(0, 200))} is not in the view's meshes, so a cube is drawn instead.`;
    const names = Object.keys(meshes);
    const hint = names.length > 0 ? ` ${suggest(name, names)}` : '';
    onWarning(new MotesError('missing-mesh', reason + hint, { path: 'render.mesh' }));
    return false;
  };
}

/** A drawable's `oversize`, for a mesh that reaches this far from its origin. */
export function oversizeOf(radius: number): number {
  return radius / SOLID_RADIUS;
}
