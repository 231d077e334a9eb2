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
}

/** The room in the mailbox of outlets. */
export const MOST_STREAMS: i32 = 16;
