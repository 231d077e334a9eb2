import type { Geometry } from '../buffers.js';
import type { Look } from '../look.js';
import type { Code, ShaderFunction } from './language.js';

/**
 * A kind of draw: the triangles of an instance, and where their vertices go. Its code reads the geometry's attributes,
 * the look's streams and its settings, each by name.
 */
export interface Kind {
  geometry(look: Look): Geometry;
  /** Functions that its code calls. */
  helpers(look: Look): readonly ShaderFunction[];
  /**
   * Returns the vertex in view space, as a vec3. It can also read `toView`, which takes instances there and whose scale
   * multiplies their sizes, `projection`, and `forwardZ`: the way that the camera looks along Z, −1 if right-handed.
   */
  position(look: Look): Code;
  /** Statements that declare the vertex's `color`, when no stream has that name. */
  color?(look: Look): Code;
  /**
   * Returns a vec4 of u, v from the top, the index of the texture, and 0, which is the engine's to use. With no
   * texture, u and v are the place on the soft disc, from −0.5 to 0.5.
   */
  place(look: Look): Code;
}
