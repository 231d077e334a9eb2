// An emitter's trail and ribbon, as the kernels take them.
import { type ColumnNeed, optionalColumn } from '../memory/columns.js';
import { Column, Ribbon, TRACK_BYTES, Trail } from '../memory/generated/layout.js';
import { type Packed, packed } from '../memory/struct.js';
import { gradientTable, packCurve, peakOf } from '../modules/parameters.js';
import { type CheckedEmitter, enabledModules } from './types.js';

/** A trail remembers this many seconds past its lifetime, for views that show a moment before the latest step. */
const LOOK_BACK = 1 / 30;

/** The most trails, fading ones included, that there is room for beside each particle. */
const MOST_TRAILS_EACH = 16;

export function trailOf(emitter: Pick<CheckedEmitter, 'modules'>) {
  return enabledModules(emitter as CheckedEmitter, 'trail').at(-1);
}

export function compileStrips(emitter: CheckedEmitter): { trail?: Packed; ribbon?: Packed; columns: ColumnNeed[] } {
  const { mode, edge } = emitter.render;
  const ribbon = mode === 'ribbon' ? packed(Ribbon, { edge: edge ?? [0, 0, 0] }) : undefined;
  const rows = ribbon ? [Column.strand, Column.ribbon, ...(edge ? [Column.edge] : [])] : [];
  const columns = rows.map((row) => optionalColumn(row));
  const fields = trailOf(emitter);
  if (!fields) return { ribbon, columns };

  const { lifetime, points, width } = fields;
  const life = emitter.lifetime === 'forever' ? Number.POSITIVE_INFINITY : peakOf(emitter.lifetime);
  // The head and the tail lie between beats.
  const interval = Math.max(Math.min(lifetime, life), lifetime / 1000) / Math.max(points - 2, 1);
  const ring = points + Math.min(Math.floor(LOOK_BACK / interval), points);
  const trailsEach = Math.min(1 + lifetime / life, MOST_TRAILS_EACH);
  const bytes = Uint8ClampedArray.from(gradientTable(fields.gradient), (channel) => 255 * channel);
  columns.push(
    optionalColumn(Column.track),
    optionalColumn(Column.stepStart),
    optionalColumn(Column.moveTime),
    optionalColumn(Column.history, Math.ceil(trailsEach * (TRACK_BYTES / 4 + 4 * ring))),
  );
  const trail = packed(Trail, {
    lifetime,
    interval,
    minDistance: fields.minDistance,
    points,
    ring,
    width: packCurve(width, 1),
    widest: peakOf(width),
    palette: new Uint32Array(bytes.buffer),
    leavesFrame: fields.worldSpace && emitter.space === 'local',
    diesWithParticle: fields.dieWithParticle,
    inheritsSize: fields.inheritSize,
    inheritsColor: fields.inheritColor,
  });
  return { trail, ribbon, columns };
}
