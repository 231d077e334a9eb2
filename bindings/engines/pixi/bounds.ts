import type { Bounds } from 'pixi.js';
import { STREAMS, type StreamArrays } from '../../core/memory/streams.js';
import type { Look } from '../../render/look.js';
import { ROWS, tallestAspect } from './uniforms.js';

/** Widens the bounds to hold a draw's sprites at any rotation. It visits each of them, so drawing never calls it. */
export function addSprites(
  bounds: Bounds,
  look: Look,
  arrays: StreamArrays,
  count: number,
  uniforms: Float32Array,
): void {
  const positionSize = arrays.positionSize as Float32Array;
  const velocity = look.mode === 'stretched' ? arrays.velocity : undefined;
  const transform = look.instanceTransforms ? arrays.transform : undefined;
  const rows = transform ?? uniforms;
  const scale = look.streams.includes('scale') ? arrays.scale : undefined;
  const [across, down, out] = look.shape.pivot.map(Math.abs);
  const halfDiagonal = Math.hypot(
    (0.5 + across) * look.shape.stretchLength,
    (0.5 + down) * tallestAspect(uniforms),
    out,
  );
  const halfStretch = look.stretch * (0.5 + across);
  for (let axis = 0; axis < 2; axis++) {
    let low = axis === 0 ? bounds.minX : bounds.minY;
    let high = axis === 0 ? bounds.maxX : bounds.maxY;
    for (let i = 0, at = 0; i < count; i++, at += 4) {
      const row = (transform ? i * STREAMS.transform.width : 4 * ROWS) + 4 * axis;
      const x = rows[row];
      const y = rows[row + 1];
      const z = rows[row + 2];
      const center = x * positionSize[at] + y * positionSize[at + 1] + z * positionSize[at + 2] + rows[row + 3];
      let reach = Math.abs(positionSize[at + 3]) * halfDiagonal * Math.sqrt(x * x + y * y);
      if (scale) reach *= Math.max(scale[3 * i], scale[3 * i + 1], out && scale[3 * i + 2]);
      const seconds = look.shape.stretchBySize ? halfStretch * positionSize[at + 3] : halfStretch;
      if (velocity) reach += Math.abs((x * velocity[at] + y * velocity[at + 1] + z * velocity[at + 2]) * seconds);
      if (!Number.isFinite(center + reach)) continue;
      low = Math.min(low, center - reach);
      high = Math.max(high, center + reach);
    }
    if (axis === 0) {
      bounds.minX = low;
      bounds.maxX = high;
    } else {
      bounds.minY = low;
      bounds.maxY = high;
    }
  }
}

/** The same for a draw of strips, whose points are in the world. */
export function addStrips(bounds: Bounds, arrays: StreamArrays, count: number): void {
  const { stripPoints, stripU } = arrays as Record<'stripPoints' | 'stripU', Float32Array>;
  for (let link = 0; link < 4 * count; link++) {
    if (link % 4 === 3 || stripU[link] >= 1) continue;
    for (let at = 4 * link; at <= 4 * link + 4; at += 4) {
      const [x, y] = [stripPoints[at], stripPoints[at + 1]];
      // A mitre reaches a little past half the width.
      const reach = 0.6 * Math.abs(stripPoints[at + 3]);
      if (!Number.isFinite(x + y + reach)) continue;
      bounds.minX = Math.min(bounds.minX, x - reach);
      bounds.minY = Math.min(bounds.minY, y - reach);
      bounds.maxX = Math.max(bounds.maxX, x + reach);
      bounds.maxY = Math.max(bounds.maxY, y + reach);
    }
  }
}
