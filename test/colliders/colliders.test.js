import { Colliders } from 'motes/colliders';
import { describe, expect, it } from 'vitest';
import { expectNear, matrix, positions } from '../modules/support.js';
import { refusal } from '../support.js';
import { arena } from './support.js';

const SHOT = [
  [
    [0, 0, 0],
    [100, 0, 0],
  ],
];

describe('Colliders', () => {
  it('numbers colliders from 1, past any id given and any grid', () => {
    const { colliders } = arena([]);
    const made = [
      colliders.plane(),
      colliders.box({ id: 10 }),
      colliders.tileGrid({ tiles: [0, 0, 0], columns: 3 }),
      colliders.sphere(),
    ];
    expect(made.map(({ id }) => id)).toEqual([1, 10, 11, 14]);
  });

  it.each([
    [undefined, 10],
    [0b110, 20],
    [0x80000000, 30],
    [~1, 20],
    [0b1000, undefined],
  ])('with the layer mask %s, the first to be hit is %s', (layerMask, id) => {
    const { world, colliders, hits } = arena(SHOT, { layerMask });
    colliders.sphere({ position: [30, 0, 0], id: 30, layers: 1 << 31 });
    colliders.sphere({ position: [10, 0, 0], id: 10 });
    colliders.sphere({ position: [20, 0, 0], id: 20, layers: 0b11 });
    world.step(1);
    expect(hits[0]?.collider).toBe(id);
  });

  it('passes over those that are disposed, on no layer or scaled to nothing', () => {
    const { world, colliders, hits } = arena(SHOT);
    const [gone, off, shrunk, regrown] = [10, 20, 30, 40].map((x) => colliders.box({ position: { x, y: 0 } }));
    gone.dispose();
    gone.dispose();
    off.layers = 0;
    shrunk.setTransform(matrix({ position: [30, 0, 0], scale: 0 }));
    regrown.setTransform(matrix({ scale: 0 }));
    regrown.setTransform(matrix({ position: [40, 0, 0], scale: [-4, 1, 1] }));
    world.step(1);
    expectNear(
      hits.map((hit) => hit.position),
      [[38, 0, 0]],
    );
    expect(refusal(() => gone.moveTo([0, 0, 0])).code).toBe('disposed');
  });

  it('leaves the world when disposed', () => {
    const { world, emitter, colliders } = arena(SHOT);
    colliders.box({ position: [10, 0, 0] });
    colliders.dispose();
    colliders.dispose();
    world.step(1);
    expect(positions(emitter)).toEqual([[100, 0, 0]]);
    expect(refusal(() => colliders.box()).code).toBe('disposed');
  });

  it('keeps a NaN or an infinity in one particle from the others', () => {
    const { world, emitter, colliders, hits } = arena([...SHOT, ...SHOT, ...SHOT]);
    colliders.tileGrid({ tiles: [1], columns: 1, position: [10, -0.5] });
    colliders.plane({ position: [0, -5, 0] });
    colliders.sphere({ position: [20, 0, 0] });
    colliders.box({ position: [30, 0, 0] });
    emitter.particles.positionY[0] = Number.NaN;
    emitter.particles.velocityX[1] = Infinity;
    world.step(1);
    expect(hits.map((hit) => hit.tag)).toEqual([2]);
  });

  it.each([
    ['sphere', { radius: -1 }, 'radius'],
    ['sphere', { radius: '1' }, 'radius'],
    ['sphere', { center: [0, 0, 0] }, 'options.center'],
    ['sphere', 2, 'options'],
    ['sphere', { position: [0, Number.NaN, 0] }, 'position[1]'],
    ['sphere', { position: [0, 0], transform: matrix() }, 'position'],
    ['sphere', { transform: [1, 2, 3] }, 'transform'],
    ['sphere', { id: 2 ** 31 }, 'id'],
    ['sphere', { layers: 0.5 }, 'layers'],
    ['plane', { normal: [0, 0, 0] }, 'normal'],
    ['box', { size: [1, -1, 1] }, 'size'],
    ['tileGrid', { tiles: [1, 0, 1], columns: 2 }, 'tiles.length'],
    ['tileGrid', { tiles: [[1], [0]], columns: 1 }, 'tiles'],
    ['tileGrid', { tiles: [1] }, 'columns'],
    ['tileGrid', { tiles: [1], columns: 1, tileSize: 0 }, 'tileSize'],
  ])('refuses %s(%j) at %s, and adds nothing', (method, options, path) => {
    const { world, colliders, hits } = arena([
      [
        [-5, 0.1, 0],
        [10, -1, 0],
      ],
    ]);
    expect(refusal(() => colliders[method](options)).path).toBe(path);
    world.step(1);
    expect(hits).toEqual([]);
  });

  it('refuses a bad world or move', () => {
    expect(refusal(() => new Colliders()).path).toBe('world');
    expect(refusal(() => arena([]).colliders.box().moveTo([0, 0], -1)).path).toBe('seconds');
  });
});
