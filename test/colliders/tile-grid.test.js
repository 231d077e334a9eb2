import { describe, expect, it } from 'vitest';
import { expectNear, generator, positions, velocities } from '../modules/support.js';
import { run } from '../support.js';
import { arena } from './support.js';

const grid = (...rows) => ({ columns: rows[0].length, tiles: [...rows.join('')].map((mark) => Number(mark === '#')) });
const FLAT = { dimensions: 2 };
const FALLING = { acceleration: [0, 600] };

describe('a tile grid', () => {
  it.each([0, 3, 11])('is hit as a box for each tile would be, at radius %d', (radius) => {
    const random = generator(9);
    const [columns, rows, width, height, left, top] = [24, 20, 16, 10, -100, 40];
    const tiles = Uint8Array.from({ length: columns * rows }, () => random() < 0.08);
    const centers = [...tiles.keys()]
      .filter((i) => tiles[i])
      .map((i) => [i, left + ((i % columns) + 0.5) * width, top + (Math.floor(i / columns) + 0.5) * height]);
    const overlap = ([x, y], [, cx, cy]) =>
      radius - Math.max(Math.abs(x - cx) - width / 2, Math.abs(y - cy) - height / 2);
    const states = Array.from({ length: 1500 }, () => [
      [left - 50 + 500 * random(), top - 50 + 300 * random()],
      [600 * (random() - 0.5), 600 * (random() - 0.5)],
    ]).filter(([start]) => centers.every((center) => overlap(start, center) < -0.1));

    const [tiled, boxed] = [0, 1].map(() => arena(states, { radius, kill: true, options: FLAT }));
    tiled.colliders.tileGrid({ tiles, columns, tileSize: [width, height], position: [left, top], id: 0 });
    for (const [id, x, y] of centers) boxed.colliders.box({ position: [x, y], size: [width, height], id });
    for (const { world } of [tiled, boxed]) world.step(1);

    const summary = ({ hits }) =>
      hits.toSorted((a, b) => a.tag - b.tag).map((hit) => [hit.tag, hit.position, hit.normal]);
    expect(boxed.hits.length).toBeGreaterThan(200);
    expectNear(summary(tiled), summary(boxed), 0.1);
    for (const hit of tiled.hits)
      expectNear(
        overlap(
          hit.position,
          centers.find(([i]) => i === hit.collider),
        ),
        0,
        0.01,
      );
  });

  it.each([0, 2])('lets a particle of radius %d slide along a floor, and bounce off the wall at its end', (radius) => {
    const { world, emitter, colliders, hits } = arena(
      [
        [
          [8, 16 - radius],
          [60, 0],
        ],
      ],
      { radius, options: FLAT, settings: FALLING },
    );
    colliders.tileGrid({ ...grid('.....#', '######'), tileSize: 16, id: 100 });
    run(world, 30);
    hits.length = 0;
    run(world, 60);
    expectNear(
      hits.map((hit) => [hit.position, hit.normal, hit.collider]),
      [[80 - radius, 16 - radius, 0], [-1, 0, 0], 105],
      0.01,
    );
    expectNear(velocities(emitter)[0], [-30, 0, 0], 0.01);
  });

  it('has no gap where tiles meet at a corner', () => {
    const { world, emitter, colliders } = arena(
      [
        [
          [0.5, 0.5],
          [60, 60],
        ],
        [
          [1.5, 1.5],
          [-60, -60],
        ],
      ],
      { bounce: 0, options: FLAT },
    );
    colliders.tileGrid(grid('.#', '#.'));
    run(world, 5);
    const [first, second] = positions(emitter);
    expect(Math.max(first[0], first[1])).toBeLessThan(1);
    expect(Math.min(second[0], second[1])).toBeGreaterThan(1);
  });

  it('is hit exactly on the corner of a lone tile', () => {
    const { world, colliders, hits } = arena(
      [
        [
          [0, 0],
          [3, 3],
        ],
        [
          [3, 3],
          [-3, -3],
        ],
      ],
      { radius: 0.25, options: FLAT },
    );
    colliders.tileGrid(grid('...', '.#.', '...'));
    world.step(1);
    expectNear(
      hits.map((hit) => hit.position),
      [
        [0.75, 0.75, 0],
        [2.25, 2.25, 0],
      ],
    );
  });

  it.each([0, 3])('keeps a fast crowd of radius %d out of its walls until it has settled', (radius) => {
    const random = generator(4);
    const room = grid('########', '#......#', '#..#.#.#', '#...#..#', '##.....#', '########');
    const states = Array.from({ length: 400 }, () => [
      [1024, 2024],
      [20000 * (random() - 0.5), 20000 * (random() - 0.5)],
    ]);
    const { world, emitter, colliders } = arena(states, { radius, bounce: 0.6, options: FLAT, settings: FALLING });
    colliders.tileGrid({ ...room, tileSize: 16, position: [1000, 2000] });
    for (let step = 0; step < 300; step++) {
      world.step(1 / 60);
      const tileAt = ([x, y]) => room.tiles[Math.floor((y - 2000) / 16) * 8 + Math.floor((x - 1000) / 16)];
      expect(positions(emitter).filter((position) => tileAt(position) !== 0)).toEqual([]);
    }
  });

  it('catches a particle that is born half in the floor', () => {
    const { world, emitter, colliders } = arena([[[8, 16]]], { radius: 3, options: FLAT, settings: FALLING });
    colliders.tileGrid({ ...grid('.', '#'), tileSize: 16 });
    run(world, 60);
    expectNear(positions(emitter)[0], [8, 13, 0], 0.01);
  });

  it('follows changes to its tiles, so that shots can dig through a wall', () => {
    const wall = grid('.###');
    const { world, emitter, colliders, hits } = arena([], { kill: true, options: FLAT });
    const { id } = colliders.tileGrid(wall);
    emitter.on('collision', ({ collider }) => wall.tiles.fill(0, collider[0] - id, collider[0] - id + 1));
    for (let shot = 0; shot < 4; shot++) {
      emitter.emit(1, { position: [-1e6, 0.5], velocity: [1e9, 0] });
      world.step(1 / 60);
    }
    expect(hits.map((hit) => hit.collider - id)).toEqual([1, 2, 3]);
    expect(emitter.count).toBe(1);
  });
});
