// What a view does with no renderer. Its pictures are tested in test/browser/.
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/three';
import { Box3, Euler, Group, MathUtils, Matrix4, PerspectiveCamera, Raycaster, Scene, Texture, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { column, refusal, single } from '../support.js';
import { prepare } from './three-frame.js';

function setUp(settings = {}, options = {}) {
  const parts = single(settings);
  const view = new ParticleView(parts.world, options);
  return { ...parts, view, scene: new Scene().add(view) };
}

const rounded = (numbers) => Array.from(numbers, (number) => Number(number.toFixed(4)) + 0);

describe('attach', () => {
  it('places an effect where a child with that position and rotation would be', () => {
    const { world, effect, view } = setUp();
    const bone = new Group().translateX(3).rotateY(0.7).rotateX(-0.2);
    bone.scale.setScalar(2);
    const child = new Group();
    child.position.set(0.1, 0.2, -0.8);
    child.rotation.copy(new Euler(...[20, -50, 110].map(MathUtils.degToRad)));
    view.position.set(5, 6, 7);
    view.rotation.z = 1;
    expect(view.attach(effect, bone.add(child), { offset: child.position, rotation: [20, -50, 110] })).toBe(effect);
    bone.rotateZ(0.4);
    world.update(0.01);
    child.updateWorldMatrix(true, false);
    const inScene = new Matrix4().fromArray(effect.transform).premultiply(view.matrixWorld);
    expect(rounded(inScene.elements)).toEqual(rounded(child.matrixWorld.elements));
  });

  it('leaves no streak on the way to the node, and an even trail behind it', () => {
    const { world, effect, emitter, view } = setUp({ rateOverDistance: 1, lifetime: 10 });
    world.update(0.1);
    const ship = new Group().translateX(100);
    view.attach(effect, ship);
    ship.position.x = 103.5;
    world.update(0.1);
    expect(rounded(column(emitter, 'positionX'))).toEqual([101, 102, 103]);
  });

  it('finds a node by the name that it had before GLTFLoader cleaned it', () => {
    const { effect, view } = setUp();
    const hand = Object.assign(new Group().translateY(2), { name: 'Right_handR' });
    view.attach(effect, new Group().add(hand), { node: 'Right hand.R' });
    expect(effect.transform[13]).toBe(2);
  });

  it('takes an empty name for the object itself, not for its first unnamed child', () => {
    const { effect, view } = setUp();
    view.attach(effect, Object.assign(new Group(), { name: 'ship' }).add(new Group().translateY(2)), { node: '' });
    expect(effect.transform[13]).toBe(0);
  });

  it('lets go of disposed effects, and of all when the view is disposed', () => {
    const { world, effect, view, scene } = setUp();
    const ship = new Group();
    view.attach(effect, ship);
    view.attach(world.add({ emitters: [] }), ship).dispose();
    world.update(0.1);
    view.dispose();
    view.dispose();
    ship.position.x = 1;
    world.update(0.1);
    expect([effect.transform[12], scene.children]).toEqual([0, []]);
    expect(refusal(() => view.attach(effect, ship)).code).toBe('disposed');
  });

  it('still adopts an Object3D, as any group does', () => {
    const { view } = setUp();
    const child = new Group().translateX(3);
    view.translateX(1).attach(child);
    expect([child.parent, child.position.x]).toEqual([view, 2]);
  });
});

it('refuses bad arguments by name', () => {
  const { world, effect, view } = setUp();
  const node = new Group();
  const calls = [
    ['world', () => new ParticleView()],
    ['options.texture', () => new ParticleView(world, { texture: {} })],
    ['options.batching', () => new ParticleView(world, { batching: 1 })],
    ['effect', () => view.attach({ emitters: [] }, node)],
    ['effect', () => view.attach(new ParticleWorld().add({ emitters: [] }), node)],
    ['object', () => view.attach(effect, undefined)],
    ['options', () => view.attach(effect, node, [0, 1, 0])],
    ['options.node', () => view.attach(effect, node, { node: 'muzzle' })],
    ['options.offset', () => view.attach(effect, node, { offset: [0, Number.NaN, 0] })],
    ['options.rotation', () => view.attach(effect, node, { rotation: 90 })],
  ];
  expect(calls.map(([, call]) => refusal(call).path)).toEqual(calls.map(([path]) => path));
});

describe('drawing', () => {
  const camera = new PerspectiveCamera().translateZ(5);

  it("stays out of picking and of the scene's bounds, and can be cloned with the scene", () => {
    const { emitter, scene } = setUp();
    emitter.emit(1);
    expect(prepare(scene, camera)).toHaveLength(1);
    expect(new Raycaster(new Vector3(0, 0, 5), new Vector3(0, 0, -1)).intersectObject(scene)).toEqual([]);
    expect(new Box3().setFromObject(scene).isEmpty()).toBe(true);
    expect(prepare(scene.clone(), camera).map(({ geometry }) => geometry.instanceCount)).toEqual([1]);
  });

  it('keeps a material from one shot to the next, but not every one that an edit has made', () => {
    const { world, effect, scene } = setUp();
    effect.dispose();
    const live = new Set();
    const shoot = (stretch) => {
      const shot = world.add({ emitters: [{ render: { mode: 'stretched', stretch } }] });
      shot.emitters[0].emit(1);
      const [{ material }] = prepare(scene, camera);
      live.add(material);
      material.addEventListener('dispose', () => live.delete(material));
      shot.dispose();
      return material;
    };
    expect(shoot(1)).toBe(shoot(1));
    for (let i = 0; i < 200; i++) shoot(i / 100);
    expect(live.size).toBe(32);
  });

  it("asks a function for each texture once, and leaves the user's textures undisposed", () => {
    const events = [];
    const texture = new Texture();
    texture.addEventListener('dispose', () => events.push('disposed'));
    const textures = (name) => events.push(name) && texture;
    const { emitter, scene, view } = setUp({ render: { texture: 'spark' } }, { textures });
    emitter.emit(1);
    for (let i = 0; i < 3; i++) prepare(scene, camera);
    view.dispose();
    expect(events).toEqual(['spark']);
  });
});
