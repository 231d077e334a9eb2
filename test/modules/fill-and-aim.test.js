import { ParticleWorld } from 'motes';
import { expect, it } from 'vitest';
import {
  expectIndependentUniforms,
  expectNear,
  expectUniform,
  norm,
  positions,
  times,
  unit,
  velocities,
} from './support.js';

function born(modules, settings, options) {
  const world = new ParticleWorld({ seed: 1 });
  const definition = { bursts: [{ count: 2000 }], lifetime: 2, speed: 2, modules, ...settings };
  const [emitter] = world.add({ emitters: [definition] }, options).emitters;
  world.step(1e-8);
  return { world, emitter, points: positions(emitter), ways: velocities(emitter) };
}

const ramp = (from, to) => [
  [0, from],
  [1, to],
];

it('shapeFill makes every distance as likely, within the arc of a sphere', () => {
  const { points } = born([
    { type: 'sphere', radius: 4, innerRadius: 4, arc: 90 },
    { type: 'shapeFill', distance: ramp(0.5, 1) },
  ]);
  expectIndependentUniforms(
    points.map(([x, y, z]) => [
      norm([x, y, z]) / 2 - 1,
      (unit([x, y, z])[1] + 1) / 2,
      Math.atan2(z, x) / (Math.PI / 2),
    ]),
  );
});

it('grid uses each of its points, and no other', () => {
  const { points } = born([{ type: 'grid', columns: 3, rows: 2, spacing: [2, 1, 9] }], { speed: 0 });
  expect([...new Set(points.map(String))].sort()).toEqual([
    '-2,-0.5,0',
    '-2,0.5,0',
    '0,-0.5,0',
    '0,0.5,0',
    '2,-0.5,0',
    '2,0.5,0',
  ]);
});

it.each([1, 3])('launchRange fills its box with velocities, at a scale of %d', (scale) => {
  const world = new ParticleWorld({ seed: 1 });
  const modules = [{ type: 'launchRange', min: [-1, 2, 0], max: [1, 3, 4] }];
  const effect = world.add({ emitters: [{ capacity: 2000, speed: 2, modules }] });
  effect.setTransform([scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1]);
  effect.emitters[0].emit(2000);
  const ways = velocities(effect.emitters[0]).map((way) => times(way, 0.5 / scale));
  expectIndependentUniforms(ways.map(([x, y, z]) => [(x + 1) / 2, y - 2, z / 4]));
});

it('launchRange fills a ball, deflects at one speed, and gives way to a direction from emit', () => {
  const ball = { type: 'launchRange', min: [-1, -1, -1], round: true };
  expectUniform(born([ball]).ways.map((way) => (norm(way) / 2) ** 3));
  const { ways } = born([{ type: 'launchRange', min: [1, 0, 0], max: [1, 0, 0], deflect: true }]);
  expectNear(ways[0], [Math.SQRT2, Math.SQRT2, 0]);
  const { emitter } = born([ball], { bursts: [] });
  emitter.emit(1, { direction: [3, 4, 0] });
  expectNear(velocities(emitter), [1.2, 1.6, 0]);
});

it('nozzle leans and slows each birth by its distance from the axis', () => {
  const { points, ways } = born([
    { type: 'circle', radius: 3 },
    { type: 'nozzle', radius: 3, angle: ramp(0, 90), speed: ramp(1, 0.5) },
  ]);
  const expected = points.map(([x, , z]) => {
    const share = Math.hypot(x, z) / 3;
    const aside = Math.sin((share * Math.PI) / 2) / (3 * share);
    return times([x * aside, Math.cos((share * Math.PI) / 2), z * aside], 2 - share);
  });
  expectNear(ways, expected, 1e-3);
});

it('orbit turns by the integral of its curve, and each particle keeps its place in a range', () => {
  const anglesAtHalfLife = (curve) => {
    const { world, emitter } = born([{ type: 'orbit', axis: [0, 0, 1], speed: 90, curve }], {
      position: [1, 0, 0],
      speed: 0,
    });
    for (let step = 0; step < 10; step++) world.step(0.1);
    return positions(emitter).map(([x, y]) => Math.atan2(y, x) / (Math.PI / 2));
  };
  expectNear(anglesAtHalfLife(ramp(0, 2))[0], 0.5);
  expectUniform(anglesAtHalfLife({ min: 0, max: 1 }));
});

it('colorOverLife keeps one blend of two gradients', () => {
  const { world, emitter } = born([
    { type: 'colorOverLife', gradient: ramp('#ff0000', '#000000'), otherGradient: ramp('#00ff00', '#000000') },
  ]);
  const colors = () => Array.from(emitter.instances().color.subarray(0, 8000));
  const first = colors();
  expectUniform(first.filter((_, at) => at % 4 === 0).map((red) => red / 255));
  expectNear(first[0] + first[1], 255, 1);
  world.step(1);
  expectNear(
    colors(),
    first.map((channel, at) => (at % 4 === 3 ? 255 : channel / 2)),
    1.5,
  );
});
