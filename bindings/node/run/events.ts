import type { CollisionEvents, DeathEvents, Effect } from '../../index.js';
import type { Output } from '../files/output.js';
import type { Cells, Column } from '../tables/columns.js';
import { startTable, type TableFormat } from '../tables/table-writer.js';
import { attributeColumn, emitterColumn, POSITION, VELOCITY } from './attributes.js';

const KINDS = ['collision', 'death'] as const;
const [COLLISION, DEATH] = [0, 1];
const CONTACT = ['normalX', 'normalY', 'normalZ', 'collider'];
const DETAILS = ['id', 'tag', ...POSITION, ...VELOCITY, 'normalX', 'normalY', 'normalZ'] as const;

export interface EventWriter {
  /** Writes what the latest step brought. */
  write(): Promise<void>;
  /** Resolves to the number of rows. */
  end(): Promise<number>;
}

/** A row for each collision and each death. */
export async function startEvents(
  effect: Effect,
  output: Output,
  format: TableFormat,
  signal?: AbortSignal,
): Promise<EventWriter> {
  const columns: Column[] = [
    { name: 'time', type: 'float64' },
    { name: 'event', type: 'label', labels: KINDS },
    emitterColumn(effect),
    ...DETAILS.map(attributeColumn),
    { name: 'collider', type: 'int32' },
  ];
  const table = await startTable(output, format, columns, signal);

  // A listener cannot wait for a write, and its batch is reused, so it keeps a copy.
  const heard: { count: number; cells: Cells[] }[] = [];
  for (const [index, emitter] of effect.emitters.entries()) {
    const keep = (kind: number) => (events: DeathEvents) => {
      const copy = (name: Exclude<keyof CollisionEvents, 'count'>) =>
        kind === DEATH && CONTACT.includes(name) ? null : (events as CollisionEvents)[name].slice(0, events.count);
      heard.push({ count: events.count, cells: [copy('time'), kind, index, ...DETAILS.map(copy), copy('collider')] });
    };
    emitter.on('collision', keep(COLLISION));
    emitter.on('death', keep(DEATH));
  }
  return {
    async write() {
      for (const { count, cells } of heard.splice(0)) await table.add(count, cells);
    },
    async end() {
      await table.end();
      return table.rows;
    },
  };
}
