// Writes the particles: as one table, or as a point cloud for each frame.
import type { Effect } from '../../index.js';
import { frameName, hasFrameNumber } from '../files/names.js';
import type { OpenOutput } from '../files/output.js';
import type { Column } from '../tables/columns.js';
import { plyEncoder } from '../tables/ply.js';
import { startTable, type TableFormat, TableWriter } from '../tables/table-writer.js';
import { attributeColumn, emitterColumn, POSITION, readAttribute } from './attributes.js';

export interface FrameWriter {
  write(frame: number, time: number): Promise<void>;
  end(): Promise<void>;
}

export interface FrameTarget {
  readonly out: string;
  readonly format: TableFormat | 'ply';
  readonly attributes: readonly string[];
  /** Whether there may be more than one frame. */
  readonly series: boolean;
}

export async function startFrames(
  effect: Effect,
  target: FrameTarget,
  open: OpenOutput,
  signal?: AbortSignal,
): Promise<FrameWriter> {
  const { out, format, series } = target;
  // A point cloud is nothing without its points, and the simplest readers look for them first.
  const names =
    format === 'ply'
      ? [...new Set([...POSITION, 'time', 'emitter', 'id', ...target.attributes])]
      : ['time', 'emitter', 'id', ...target.attributes];
  const columns = names.map((name): Column => {
    if (name === 'time') return { name, type: 'float64' };
    return name === 'emitter' ? emitterColumn(effect) : attributeColumn(name);
  });
  const addRows = async (table: TableWriter, time: number) => {
    for (const [index, emitter] of effect.emitters.entries()) {
      const cellsOf = (name: string) =>
        name === 'time' ? time : name === 'emitter' ? index : readAttribute(emitter, name);
      await table.add(emitter.count, names.map(cellsOf));
    }
  };

  if (format !== 'ply') {
    const table = await startTable(await open(out), format, columns, signal);
    return { write: (_, time) => addRows(table, time), end: () => table.end() };
  }
  // One file can be opened now, so that a bad name is found before the run rather than after it.
  const only = series || hasFrameNumber(out) ? undefined : await open(out);
  return {
    async write(frame, time) {
      const encoder = plyEncoder(
        columns,
        effect.emitters.reduce((sum, { count }) => sum + count, 0),
      );
      const table = await TableWriter.start(only ?? (await open(frameName(out, frame))), encoder, columns, signal);
      await addRows(table, time);
      await table.end();
    },
    end: async () => {},
  };
}
