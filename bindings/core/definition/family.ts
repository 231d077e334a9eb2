import { MotesError } from '../checks/errors.js';
import type { CheckedEmitter } from './types.js';

/** Emitter indices, with each parent before its sub-emitters. Refuses a cycle. */
export function parentsFirst(emitters: readonly CheckedEmitter[]): number[] {
  const order: number[] = [];
  const chain: number[] = [];

  function visit(index: number): void {
    if (order.includes(index)) return;
    chain.push(index);
    for (const [at, module] of emitters[index].modules.entries()) {
      if (module.type !== 'subEmitter' || !module.enabled) continue;
      const child = emitters.findIndex((emitter) => emitter.name === module.emitter);
      if (chain.includes(child)) {
        const cycle = [...chain.slice(chain.indexOf(child)), child].map((member) => emitters[member].name).join(' → ');
        throw new MotesError('invalid-value', `sub-emitters form a cycle: ${cycle}.`, {
          path: `emitters[${index}].modules[${at}].emitter`,
        });
      }
      visit(child);
    }
    chain.pop();
    order.unshift(index);
  }

  for (let index = emitters.length - 1; index >= 0; index--) visit(index);
  return order;
}
