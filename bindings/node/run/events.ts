import type { CollisionEvents, DeathEvents } from '../../index.js';
import type { Output } from '../files/output.js';
import type { Simulation } from '../scene/simulation.js';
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
  { effect, level, scene }: Simulation,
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
    ...(level ? [{ name: 'colliderName', type: 'label', labels: ['', ...(scene.level?.names ?? [])] } as const] : []),
  ];
  const table = await startTable(output, format, columns, signal);

  // A listener cannot wait for a write, and its batch is reused, so it keeps a copy.
  const heard: { count: number; cells: Cells[] }[] = [];
  for (const [index, emitter] of effect.emitters.entries()) {
    const keep = (kind: number) => (events: DeathEvents) => {
      const copy = (name: Exclude<keyof CollisionEvents, 'count'>) =>
        kind === DEATH && CONTACT.includes(name) ? null : (events as CollisionEvents)[name].slice(0, events.count);
      const colliders = copy('collider');
      const names = level ? [colliders?.map((collider) => 1 + level.nameIndexOf(collider)) ?? 0] : [];
      heard.push({
        count: events.count,
        cells: [copy('time'), kind, index, ...DETAILS.map(copy), colliders, ...names],
      });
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

/** Starts counting the hits on each named collider of the scene, if there is one, and returns how to read them. */
export function countHits({ effect, level, scene }: Simulation): (() => Record<string, number>) | undefined {
  if (!level) return undefined;
  const names = scene.level?.names ?? [];
  const hits = new Float64Array(names.length);
  for (const emitter of effect.emitters) {
    emitter.on('collision', ({ count, collider }) => {
      for (let i = 0; i < count; i++) {
        const index = level.nameIndexOf(collider[i]);
        if (index >= 0) hits[index]++;
      }
    });
  }
  return () => Object.fromEntries(names.map((name, index) => [name, hits[index]]));
}
