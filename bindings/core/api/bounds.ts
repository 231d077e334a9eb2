import { badArgument } from '../checks/arguments.js';

/** A box along the axes. */
export interface Bounds {
  /** The least corner. */
  min: [x: number, y: number, z: number];
  /** The greatest corner. */
  max: [x: number, y: number, z: number];
}

export function checkBounds(target: Bounds): void {
  if (!(Array.isArray(target?.min) && Array.isArray(target.max)))
    throw badArgument('{ min: [x, y, z], max: [x, y, z] }', target, 'target');
}
