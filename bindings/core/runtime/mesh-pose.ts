// One emitter's own vertices for its mesh shape, though its program is shared.
import { MotesError } from '../checks/errors.js';
import { configure } from './configure.js';
import { checkNumberArray, checkNumbers, wrongLength } from './emit-options.js';
import type { EmitterState } from './emitter-state.js';

export function setMeshPositions(emitter: EmitterState, positions: ArrayLike<number>): void {
  const { mesh } = emitter.plan;
  if (!mesh) {
    const reason = `emitter "${emitter.plan.settings.name}" has no mesh module, so it has no vertices to move.`;
    throw new MotesError('invalid-argument', reason, { path: 'positions' });
  }
  const { length } = mesh.positions;
  checkNumberArray(positions, 'positions');
  if (positions.length !== length)
    throw wrongLength(`${length} numbers, as the mesh has`, positions.length, 'positions');
  checkNumbers(positions, length, 'positions');
  if (emitter.meshPose) emitter.meshPose.set(positions);
  else findRoom(emitter, Float32Array.from(positions));
}

function findRoom(emitter: EmitterState, positions: Float32Array): void {
  const { effect, world } = emitter;
  world.calls.act(() => {
    const { mesh } = emitter.plan;
    if (emitter.disposed || mesh?.positions.length !== positions.length) return;
    if (!emitter.meshPose)
      configure(world, [{ effect, plan: effect.plan, survivors: effect.emitters, posed: emitter }]);
    emitter.meshPose?.set(positions);
  });
}
