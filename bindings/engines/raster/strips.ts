// Draws what `strips()` returns, with the joints and caps of render/shaders/strip.ts.
import { trailOf } from '../../core/definition/strips.js';
import type { Camera } from '../../framing/camera.js';
import { cross, dot, moved, normalised, scaled, type Triple } from '../../framing/vectors.js';
import type { Emitter, Strips } from '../../index.js';
import { END_ON, FAN_TRIANGLES, GENTLE_TURN } from '../../render/shaders/strip.js';
import type { Canvas } from './canvas.js';
import { blendOf, finishOf } from './finish.js';
import { StripBrush, type Vertex } from './strip-brush.js';
import type { Sprites } from './texture.js';

/** A strip narrower than this many pixels is widened to it, and fades to match. */
const THINNEST = 2;

/** An emitter's trails, and then its ribbon. */
export function drawStrips(canvas: Canvas, camera: Camera, emitter: Emitter, sprites: Sprites): void {
  const { blend, edge, intensity } = emitter.settings.render;
  const strips = emitter.strips();
  const { count, ribbons, starts } = strips;
  const finish = finishOf(emitter.settings.render, camera);
  const trails = new StripBrush(
    canvas,
    blendOf({ blend: trailOf(emitter.settings)?.blend ?? blend, intensity }),
    finish,
    sprites.trail,
  );
  const ribbon = new StripBrush(canvas, blendOf({ blend, intensity }), finish, sprites);
  for (let i = ribbons; i < count; i++) drawFacing(trails, camera, strips, starts[i], starts[i + 1]);
  for (let i = 0; i < ribbons; i++)
    (edge ? drawSpanning : drawFacing)(ribbon, camera, strips, starts[i], starts[i + 1]);
}

function tripleAt(rows: Float32Array, point: number): Triple {
  return [rows[4 * point], rows[4 * point + 1], rows[4 * point + 2]];
}

function seenAt(camera: Camera, point: Triple): Omit<Vertex, 'values'> {
  return { place: camera.project(point), depth: camera.depthOf(point) };
}

function colorAt({ color }: Strips, point: number, opacity = 1): number[] {
  return [0, 1, 2, 3].map((channel) => (color[4 * point + channel] / 255) * (channel < 3 ? 1 : opacity));
}

function drawSpanning(brush: StripBrush, camera: Camera, strips: Strips, head: number, end: number): void {
  const sides = (point: number) =>
    [-0.5, 0.5].map((y) => ({
      ...seenAt(camera, moved(tripleAt(strips.positionWidth, point), tripleAt(strips.across, point), -y)),
      values: [...colorAt(strips, point), strips.u[point], 0.5 - y, 0, 0.25 - y / 2],
    }));
  for (let point = head + 1; point < end; point++) brush.quad(sides(point - 1), sides(point));
}

function drawFacing(brush: StripBrush, camera: Camera, strips: Strips, head: number, end: number): void {
  const { positionWidth } = strips;
  const way = (from: number) => moved(tripleAt(positionWidth, from + 1), tripleAt(positionWidth, from), -1);
  let before: Vertex[] | undefined;
  for (let point = head; point < end; point++) {
    const center = tripleAt(positionWidth, point);
    const ray = camera.flatness ? camera.axes.forward : normalised(moved(center, camera.eye, -1));
    const seen = (direction: Triple, otherwise: Triple) => {
      const flat = moved(direction, ray, -dot(direction, ray));
      return dot(flat, flat) > 1e-10 * dot(direction, direction) ? normalised(flat) : otherwise;
    };
    const outgoing = way(Math.min(point, end - 2));
    const first = seen(way(Math.max(point - 1, head)), seen(outgoing, seen(camera.axes.right, camera.axes.up)));
    const second = seen(outgoing, first);
    const [firstSide, secondSide] = [cross(first, ray), cross(second, ray)];
    const asked = Math.abs(positionWidth[4 * point + 3]);
    const width = Math.max(asked, (THINNEST * camera.project(center)[2]) / camera.scale);
    const color = colorAt(strips, point, asked / width);
    const vertex = (offset: Triple, y: number, x = 0): Vertex => ({
      ...seenAt(camera, moved(center, offset, width)),
      values: [...color, strips.u[point], 0.5 - y, x, y],
    });
    const sides = (side: Triple) => [-0.5, 0.5].map((y) => vertex(scaled(side, y), y));

    if (point === head) {
      const facing = Math.abs(dot(normalised(outgoing), ray));
      const t = Math.min(Math.max((facing - END_ON[0]) / (END_ON[1] - END_ON[0]), 0), 1);
      const open = t * t * (3 - 2 * t);
      const edge = (x: number) =>
        [-0.5, 0.5].map((y) => vertex(moved(scaled(second, x * open), secondSide, y * open), y, x));
      brush.quad(edge(-0.5), edge(0.5));
    }
    const turn = dot(first, second);
    const mitre = turn > GENTLE_TURN ? sides(scaled(moved(firstSide, secondSide, 1), 1 / (1 + turn))) : undefined;
    if (before) brush.quad(before, mitre ?? sides(firstSide));
    before = mitre ?? sides(secondSide);
    if (mitre) continue;
    const outside = scaled(firstSide, dot(firstSide, second) > 0 ? -0.5 : 0.5);
    const rim = (step: number) => {
      const angle = (Math.acos(Math.max(turn, -1)) * step) / FAN_TRIANGLES;
      return vertex(moved(scaled(outside, Math.cos(angle)), first, Math.sin(angle) / 2), 0.5);
    };
    for (let step = 0; step < FAN_TRIANGLES; step++) brush.triangle(vertex([0, 0, 0], 0), rim(step), rim(step + 1));
  }
}
