// The commonest emitters have loops of their own. Each must give the bits of the general way, which a setting that
// changes nothing forces on its twin.
import { describe, expect, it } from 'vitest';
import { single } from '../support.js';

const FLIGHT = {
  rate: 1500,
  lifetime: { min: 0.5, max: 1 },
  speed: 3,
  spread: 60,
  acceleration: [1, -20, 2],
  drag: 0.5,
};
const GROUND = { type: 'collision', ground: 0, bounce: 0.5, friction: 0.1, lifetimeLoss: 0.05 };
const FADE = {
  type: 'colorOverLife',
  gradient: [
    [0, '#ff8000ff'],
    [1, '#0040ff00'],
  ],
};
const SWELL = {
  type: 'sizeOverLife',
  curve: [
    [0, 0.2],
    [0.3, 1],
    [1, 0.1],
  ],
};
const SAME_SIZE = { type: 'sizeOverLife', curve: 1 };

const bitsOf = (floats, count) => Buffer.from(floats.buffer, floats.byteOffset, 4 * count).toString('hex');

function drawn(emitter, options) {
  const { count, positionSize, color, rotation } = emitter.instances(options);
  return [bitsOf(positionSize, 4 * count), bitsOf(color, count), bitsOf(rotation, count)];
}

describe.each([
  ['plain', {}],
  ['interpolating', { fixedStep: 1 / 30, interpolate: true }],
])('in a world that is %s', (_, world) => {
  it.each([
    ['colours alone', { modules: [FADE] }],
    ['a ramp of sizes', { modules: [SWELL, FADE] }],
    ['a ground, and sizes that differ', { size: { min: 0.1, max: 0.3 }, modules: [GROUND, FADE] }],
    ['a ground and a ramp', { size: 0.1, modules: [GROUND, FADE, SWELL] }],
    ['a few particles', { rate: 20, size: 0.1, modules: [GROUND, FADE, SWELL] }],
    ['spin', { angularVelocity: { min: 0, max: 90 }, size: 0.1, modules: [GROUND, FADE, SWELL] }],
  ])('an emitter with %s is stepped and drawn as any other', (_, settings) => {
    const quick = single({ ...FLIGHT, ...settings }, { world });
    const general = single({ ...FLIGHT, ...settings, modules: [...settings.modules, SAME_SIZE] }, { world });
    general.emitter.on('birth', () => {});
    for (let frame = 0; frame < 90; frame++) {
      for (const each of [quick, general]) {
        if (frame === 60) each.effect.tint = '#80ff40';
        each.world.update(1 / 70);
      }
      const options = frame % 3 === 0 ? { sortFrom: [1, 2, 3] } : undefined;
      expect(drawn(quick.emitter, options)).toEqual(drawn(general.emitter, options));
    }
    expect(quick.emitter.count).toBeGreaterThan(5);
  });
});
