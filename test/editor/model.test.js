// The editor's logic that needs no page. It is not an entry point, so this imports its source.
import { builtInModules, checkEffect, emitterFields, ParticleWorld } from 'motes';
import * as presets from 'motes/presets';
import { BoxGeometry, Group, Mesh, Ray, SphereGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bindablePart, bindingTo, paramFor } from '../../bindings/editor/fields/binding-forms.ts';
import { firstValue, formOf, formsOf } from '../../bindings/editor/fields/forms.ts';
import { verticesOf } from '../../bindings/editor/files/vertices.ts';
import { clipOfEmitter, clipOfModule, paste, readClip } from '../../bindings/editor/model/clips.ts';
import { starterEmitter, withNewModule } from '../../bindings/editor/model/starters.ts';
import { needsMotion, poseAt } from '../../bindings/editor/viewport/flight.ts';
import { gripsOf, nearestAlong } from '../../bindings/editor/viewport/grips.ts';

const errorsOf = (effect) => checkEffect(effect).errors.map(({ message }) => message);

function played(effect, seconds = 0) {
  const world = new ParticleWorld({ onWarning() {} });
  const { emitters } = world.add(effect);
  for (let step = 0; step < 60 * seconds; step++) world.step(1 / 60);
  return emitters;
}

/** Every setting, with a function that makes an emitter that has a value for it. */
const SETTINGS = [
  ...Object.entries(emitterFields).map(([key, field]) => [key, field, (value) => ({ [key]: value })]),
  ...Object.entries(emitterFields.render.fields).map(([key, field]) => [
    key,
    field,
    (value) => ({ render: { [key]: value } }),
  ]),
  ...builtInModules.flatMap(({ type, fields }) =>
    Object.entries(fields).map(([key, field]) => [
      key,
      field,
      (value) => ({ modules: [{ type, ...(type === 'subEmitter' && { emitter: 'child' }), [key]: value }] }),
    ]),
  ),
].filter(([key]) => !['name', 'modules', 'render', 'mesh', 'texture', 'emitter', 'indices'].includes(key));

const around = (emitter, params) => ({ params, emitters: [emitter, { name: 'child' }] });

describe('the controls', () => {
  it('give every setting a valid value in each of its forms, from each of the others', () => {
    const faults = SETTINGS.flatMap(([key, field, emitterWith]) => {
      const forms = formsOf(field);
      const start = field.default ?? firstValue(field, key);
      const changed = forms.flatMap((one) => forms.map((other) => other.from(one.from(start))));
      const values = forms.length > 1 ? [start, ...changed] : [start];
      return values.flatMap((value) => [
        ...errorsOf(around(emitterWith(value))),
        ...(formOf(forms, value) ? [] : [`${key} has no control for ${JSON.stringify(value)}`]),
      ]);
    });
    expect([...new Set(faults)]).toEqual([]);
  });

  it('bind every bindable setting, to a new parameter or an old one, and keep its value', () => {
    const bindable = SETTINGS.filter(([, field]) => field.bindable);
    expect(bindable.length).toBeGreaterThan(70);
    for (const [key, field, emitterWith] of bindable) {
      const part = bindablePart(field);
      const param = paramFor(part, field.default);
      const old = param.type === 'number' ? { type: 'number', default: 0.25 } : param;
      const effects = [
        around(emitterWith(param.default)),
        around(emitterWith({ param: 'p' }), { p: param }),
        around(emitterWith(bindingTo('p', old, part, field.default)), { p: old }),
      ];
      expect([key, ...effects.flatMap(errorsOf)]).toEqual([key]);
      if (typeof field.default !== 'number') continue;
      const values = effects.map((effect) => played(effect)[0].settings).map((each) => (each.modules[0] ?? each)[key]);
      expect([key, ...values]).toEqual([key, ...values.map(() => expect.closeTo(field.default, 3))]);
    }
  });
});

describe('a new module', () => {
  const added = (type, dimensions) => ({
    dimensions,
    emitters: [
      withNewModule(
        starterEmitter(dimensions),
        builtInModules.find((each) => each.type === type),
        dimensions,
      ),
    ],
  });
  const widthOf = ({ particles: { positionX, count } }) =>
    Math.max(...positionX.subarray(0, count)) - Math.min(...positionX.subarray(0, count));

  it.each([2, 3])('leaves particles to see, in %i dimensions', (dimensions) => {
    for (const { type } of builtInModules.filter((each) => each.type !== 'subEmitter'))
      expect([type, played(added(type, dimensions), 1)[0].count > 30]).toEqual([type, true]);
  });

  it.each([2, 3])('makes a galaxy whose stars can be seen, in %i dimensions', (dimensions) => {
    const [stars] = played(added('galaxy', dimensions), 1);
    expect(widthOf(stars) / stars.settings.size).toBeLessThan(100);
  });

  it('is in pixels on a screen, with the ground below', () => {
    for (const type of ['box', 'circle', 'sphere', 'line', 'mesh'])
      expect([type, widthOf(played(added(type, 2), 0.2)[0]) > 30]).toEqual([type, true]);
    const { frequency, strength } = played(added('noise', 2))[0].settings.modules[0];
    expect([1 / frequency > 30, strength > 100]).toEqual([true, true]);

    const [falling] = played(
      { dimensions: 2, emitters: [{ ...added('collision', 2).emitters[0], direction: [0, 1] }] },
      1,
    );
    const lowest = Math.max(...falling.particles.positionY.subarray(0, falling.count));
    expect([lowest > 40, lowest <= 60]).toEqual([true, true]);
  });
});

describe('copying to another effect', () => {
  const from = {
    params: { power: { type: 'number', max: 5 }, team: { type: 'color' }, unused: { type: 'number' } },
    emitters: [
      { name: 'spare' },
      {
        name: 'rocket',
        speed: { min: 0, max: { param: 'power' } },
        modules: [{ type: 'subEmitter', emitter: 'spark' }],
      },
      { name: 'spark', color: { param: 'team' } },
    ],
  };
  const to = { params: { power: { type: 'vector' }, team: { type: 'color' } }, emitters: [{ name: 'spark' }] };
  const sent = (clip) => readClip(JSON.stringify(clip));

  it('brings children and parameters, under names that are free', () => {
    expect(paste(to, 0, sent(clipOfEmitter(from, 1)))).toEqual({
      params: { 'power 2': { type: 'number', max: 5 } },
      emitters: [
        { name: 'spark' },
        {
          name: 'rocket',
          speed: { min: 0, max: { param: 'power 2' } },
          modules: [{ type: 'subEmitter', emitter: 'spark 2' }],
        },
        { name: 'spark 2', color: { param: 'team' } },
      ],
      remarks: [],
    });
  });

  it('says when a link would lead nowhere, or the dimensions differ', () => {
    const { emitters, remarks } = paste(
      { ...to, dimensions: 2 },
      0,
      sent(clipOfModule(from, from.emitters[1].modules[0])),
    );
    expect(emitters[0].modules).toEqual([{ type: 'subEmitter', emitter: '', enabled: false }]);
    expect(remarks).toEqual([expect.stringContaining('made for 3D'), expect.stringContaining('switched off')]);
  });

  it('can paste any preset into itself', () => {
    for (const preset of Object.values(presets)) {
      const { emitters, params } = paste(preset, 0, sent(preset));
      expect([emitters.length, params, errorsOf({ ...preset, emitters })]).toEqual([
        2 * preset.emitters.length,
        {},
        [],
      ]);
    }
  });

  it.each(['', 'hello', '[1]', '{ "emitters": [] }', '{ "emitters": [{ "modules": null }] }', '{ "type": "box"'])(
    'finds nothing in %j',
    (text) => expect(readClip(text)).toBeUndefined(),
  );
});

describe('a mesh from a model', () => {
  it('fits a cube of side 1, with its faces outward though it was mirrored', () => {
    const plank = new Mesh(new BoxGeometry(1, 1, 1));
    plank.scale.set(-8, 2, 4);
    plank.position.set(5, 5, 5);
    const { positions, indices } = verticesOf(new Group().add(plank));
    expect([0, 1, 2].map((axis) => Math.max(...positions.filter((_, i) => i % 3 === axis)))).toEqual([
      0.5, 0.125, 0.25,
    ]);
    expect(indices).toHaveLength(36);
    for (let at = 0; at < indices.length; at += 3) {
      const face = new Triangle(...indices.slice(at, at + 3).map((i) => new Vector3().fromArray(positions, 3 * i)));
      expect(face.getNormal(new Vector3()).dot(face.getMidpoint(new Vector3()))).toBeGreaterThan(0);
    }
  });

  it('is refused when it is empty or too large', () => {
    expect(() => verticesOf(new Group())).toThrow('no triangles');
    expect(() => verticesOf(new Mesh(new SphereGeometry(1, 100, 100)))).toThrow('at most 10000');
  });
});

describe('the viewport', () => {
  it('puts a handle on the rim of a shape that a later module stretches', () => {
    const modules = [
      { type: 'sphere', radius: 2 },
      { type: 'shapeTransform', scale: [3, 1, 1] },
    ];
    const [{ settings }] = played({ emitters: [{ position: [0, 5, 0], modules }] });
    const { direction, length, matrix } = gripsOf(settings, false).find(({ label }) => label === 'Sphere radius');
    expect(direction.clone().multiplyScalar(length).applyMatrix4(matrix).toArray()).toEqual([-6, 5, 0]);
  });

  it.each([
    [
      { type: 'grid', columns: 5, rows: 1, layers: 3, spacing: 2 },
      [
        [-4, 0, 0],
        [0, 0, -2],
      ],
    ],
    [
      { type: 'galaxy', radius: 10, deltaAngle: 9, ellipseA: 3, ellipseB: 2, center: [0, 1, 0] },
      [
        [0, 1, -30],
        [20, 1, 0],
      ],
    ],
    [
      { type: 'mesh', positions: [0, 0, 1, 4, 0, 1, 0, 0, -1] },
      [
        [4, 0, 0],
        [0, 0, -1],
      ],
    ],
  ])('puts handles on the edges of %j, and none where it has no extent', (shape, places) => {
    const [{ settings }] = played({ emitters: [{ modules: [shape] }] });
    const held = gripsOf(settings, false)
      .slice(1)
      .map(({ direction, length, matrix }) => direction.clone().multiplyScalar(length).applyMatrix4(matrix).toArray());
    expect(held).toEqual(places.map((place) => place.map((part) => expect.closeTo(part))));
  });

  it('finds where a ray passes a line, unless it runs along it', () => {
    const ray = new Ray(new Vector3(7, 1, 9), new Vector3(0, 0, -1));
    expect(nearestAlong(new Vector3(1, 0, 0), new Vector3(2, 0, 0), ray)).toBe(3);
    expect(nearestAlong(new Vector3(), new Vector3(0, 0, 1), ray)).toBeUndefined();
  });

  it('flies with −Z forward, and by itself only what has to move', () => {
    const flight = { path: 'circle', radius: 3, lap: 4, turns: true, isFlat: false };
    const ahead = new Vector3(0, 0, -1).applyMatrix4(poseAt(flight, 1));
    expect(ahead.toArray()).toEqual([-1, 0, -3].map((part) => expect.closeTo(part, 1)));
    const flies = (preset) => played(preset).some(({ settings }) => needsMotion(settings));
    expect([presets.missile, presets.fire, presets.lightning].map(flies)).toEqual([true, false, false]);
  });
});

it("a copied emitter takes a shared image along, and pasted back it uses the table's", () => {
  const effect = { textures: { atlas: 'data:1' }, emitters: [{ render: { texture: 'atlas' } }] };
  const clip = clipOfEmitter(effect, 0);
  expect(paste({ emitters: [] }, -1, clip).emitters[0].render.texture).toBe('data:1');
  expect(paste(effect, 0, clip).emitters[1].render.texture).toBe('atlas');
});
