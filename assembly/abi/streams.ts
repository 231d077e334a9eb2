/**
 * The one table of what is drawn: arrays with a few numbers for each instance, which renderers upload. `width` counts
 * those numbers, and `type` is float32 or unorm8.
 *
 * @table
 */
export enum Stream {
  /** @width 4 @type float32 */
  positionSize,
  /** @width 4 @type unorm8 */
  color,
  /** @width 1 @type float32 */
  rotation,
  /** @width 1 @type float32 */
  frame,
  /** @width 4 @type float32 */
  velocity,
  /** The top three rows of the effect's matrix, row by row. @width 12 @type float32 */
  transform,
  /** Multiplies the size on each axis. @width 3 @type float32 */
  scale,
  /** A quaternion. @width 4 @type float32 */
  orientation,
  /** For an engine's own mesh: all of its placement, in the world, column by column. @width 16 @type float32 */
  matrix,
  /** Written only beside `matrix`. @width 4 @type float32 */
  linearColor,
}

/** The room in the mailbox of outlets. */
export const MOST_STREAMS: i32 = 16;
