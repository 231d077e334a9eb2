/**
 * Whether a grid's tile is solid: tiles are never copied. It has the name of the step's import, so that one binary
 * can hold both sets of kernels.
 */
export declare function host(grid: i32, tile: i32): i32;
