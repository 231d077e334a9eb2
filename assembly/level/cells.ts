// Tile grids and heightfields: the cells that a path passes, column by column.
import { WHOLE } from './contact';
import { host } from './host';
import { Solid } from './probe';
import { Body, Shape } from './records';
import { vec, Work } from './scratch';
import { earliest, isHeld, meet, offer, Seeking, trace } from './trace';
import { meetTriangle } from './triangle';
import { ENDLESS, Vec } from './vec';

export function meetCells(body: Body): void {
  const from = vec(Work.from);
  const way = vec(Work.way);
  const isTerrain = body.shape === Shape.heightfield;
  if (isTerrain && trace.pieceStart === 0 && isUnderTerrain(body)) return;
  const depth = isTerrain ? body.fittedZ : body.fittedY;
  const x = from.x / body.fittedX;
  const y = (isTerrain ? from.z : from.y) / depth;
  const wayX = way.x / body.fittedX;
  const wayY = (isTerrain ? way.z : way.y) / depth;
  const margin = trace.reach + 2 * trace.slack;
  const marginX = margin / body.fittedX;
  const marginY = margin / abs(depth);
  const columns = body.columns - i32(isTerrain);
  const rows = body.rows - i32(isTerrain);
  const first = firstCell(x + min<f64>(wayX, 0) - marginX, columns);
  const last = lastCell(x + max<f64>(wayX, 0) + marginX, columns);
  for (let step = 0; step <= last - first; step++) {
    const column = wayX < 0 ? last - step : first + step;
    let enters: f64 = 0;
    let leaves: f64 = 1;
    if (first !== last && wayX !== 0) {
      const near = (<f64>column - marginX - x) / wayX;
      const far = (<f64>column + 1 + marginX - x) / wayX;
      enters = max<f64>(min(near, far), 0);
      leaves = min<f64>(max(near, far), 1);
    }
    if (trace.pieceStart + enters * trace.pieceLength > earliest().share) return;
    const lowest = from.y + min(way.y * enters, way.y * leaves) - margin;
    const lastRow = lastCell(y + max(wayY * enters, wayY * leaves) + marginY, rows);
    for (let row = firstCell(y + min(wayY * enters, wayY * leaves) - marginY, rows); row <= lastRow; row++) {
      if (isTerrain) meetTerrainCell(body, column, row, lowest);
      else if (isSolidTile(body, column, row)) meetTile(body, column, row);
    }
  }
}

/** @inline */
function firstCell(at: f64, count: i32): i32 {
  return at > 0 ? (at < count ? <i32>at : count) : 0;
}

/** @inline */
function lastCell(at: f64, count: i32): i32 {
  return at >= 0 ? (at < count ? <i32>at : count - 1) : -1;
}

export function isSolidTile(body: Body, column: i32, row: i32): bool {
  const isInGrid = <u32>column < <u32>body.columns && <u32>row < <u32>body.rows;
  return isInGrid && host(<i32>body.data, row * body.columns + column) !== 0;
}

function meetTile(body: Body, column: i32, row: i32): void {
  vec(Work.center).set((<f64>column + 0.5) * body.fittedX, (<f64>row + 0.5) * body.fittedY, 0);
  vec(Work.halves).set(body.fittedX / 2, body.fittedY / 2, ENDLESS);
  meet(Solid.box, row * body.columns + column);
}

/** @inline */
function heightAt(body: Body, column: i32, row: i32): f64 {
  return <f64>load<f32>(body.data + ((<usize>(row * body.columns + column)) << 2)) * body.end.scaleY;
}

/** @inline */
function loadCorner(corner: Vec, body: Body, column: i32, row: i32): void {
  corner.set(<f64>column * body.fittedX, heightAt(body, column, row), <f64>row * body.fittedZ);
}

/** Two triangles that face up, and share the edge from the next column's corner to the next row's. */
function meetTerrainCell(body: Body, column: i32, row: i32, lowest: f64): void {
  const shared = max(heightAt(body, column + 1, row), heightAt(body, column, row + 1));
  const part = 2 * (row * body.columns + column);
  for (let half = 0; half < 2; half++) {
    if (lowest <= shared || lowest <= heightAt(body, column + half, row + half)) {
      loadCorner(vec(Work.cornerA), body, column + half, row + half);
      loadCorner(vec(Work.cornerB), body, column + half, row + 1 - half);
      loadCorner(vec(Work.cornerC), body, column + 1 - half, row + half);
      meetTriangle(part + half);
    }
  }
}

/** A particle that starts under the surface is lifted straight up. */
function isUnderTerrain(body: Body): bool {
  if (isHeld(body, WHOLE)) return true;
  const from = vec(Work.from);
  const depth = surfaceOver(body, from) - from.y;
  if (!(depth > trace.slack / 2)) return false;
  if (trace.seeking === Seeking.solids) {
    // Where it ends, the surface may be higher.
    const further = surfaceOver(body, vec(Work.to)) - from.y;
    vec(Work.normal).set(0, 1, 0);
    offer(0, -Math.max(further, depth) - trace.reach, WHOLE);
  }
  return trace.seeking === Seeking.solids;
}

/** NaN beyond its edges. */
function surfaceOver(body: Body, point: Vec): f64 {
  const x = point.x / body.fittedX;
  const z = point.z / body.fittedZ;
  if (!(x >= 0 && z >= 0 && x <= body.columns - 1 && z <= body.rows - 1)) return f64.NaN;
  const column = min(<i32>x, body.columns - 2);
  const row = min(<i32>z, body.rows - 2);
  const across = x - column;
  const down = z - row;
  const right = heightAt(body, column + 1, row);
  const below = heightAt(body, column, row + 1);
  if (across + down <= 1) return heightAt(body, column, row) * (1 - across - down) + right * across + below * down;
  return heightAt(body, column + 1, row + 1) * (across + down - 1) + right * (1 - down) + below * (1 - across);
}
