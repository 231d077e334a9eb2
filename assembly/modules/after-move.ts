// The kernels that act when a particle's move, with any collisions, is over.
import { Column } from '../abi/columns';
import { Operation } from '../abi/program';
import { Tile } from '../abi/tile';
import { copy, fill, splat } from '../simd/lanes';
import { AirResistance, airResistance } from './forces/air-resistance';
import { Homing, homing } from './forces/homing';
import { KillZone, killZone } from './limits/kill-zone';
import { Trace, trace } from './limits/trace';
import { Wrap, wrap } from './limits/wrap';
import { Kernel } from './table';

/** Before anything moves them, for the kernels that need a particle's whole way through the step. */
export function noteStepStart(tile: Tile): void {
  for (let axis = 0; axis < 3; axis++)
    copy(tile.optional(Column.stepStart) + <usize>axis * tile.emitter.optionalStride, tile.column(axis), tile.bytes);
}

export function runAfterMove(tile: Tile): void {
  if (tile.emitter.has(Column.wrapped)) fill(tile.optional(Column.wrapped), tile.bytes, splat(0));
  let operation: Operation | null = tile.emitter.program.afterMove;
  while (operation) {
    const kernel = operation.kernel;
    if (kernel === Kernel.AirResistance) airResistance(changetype<AirResistance>(operation), tile, true);
    else if (kernel === Kernel.Homing) homing(changetype<Homing>(operation), tile, true);
    else if (kernel === Kernel.KillZone) killZone(changetype<KillZone>(operation), tile);
    else if (kernel === Kernel.Trace) trace(changetype<Trace>(operation), tile, false);
    else if (kernel === Kernel.Wrap) wrap(changetype<Wrap>(operation), tile);
    operation = operation.next;
  }
}

/** With colliders, the old that die in this step are gone before the rest have their turn. */
export function traceDying(tile: Tile): void {
  let operation: Operation | null = tile.emitter.program.afterMove;
  while (operation) {
    if (operation.kernel === Kernel.Trace) trace(changetype<Trace>(operation), tile, true);
    operation = operation.next;
  }
}
