import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleWorld } from 'motes';
import { ParticleView as BabylonView } from 'motes/babylon';
import { ParticleView as ThreeView } from 'motes/three';
import { Group } from 'three';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { refusal } from '../support.js';

afterAll(() => vi.unstubAllGlobals());

/** Each gives a view, a node, and the ways to hide or show that node. */
const ENGINES = {
  three(world) {
    const node = new Group();
    const parent = new Group().add(node);
    const switches = [node, parent].map((object) => (visible) => Object.assign(object, { visible }));
    return { view: new ThreeView(world), node, switches };
  },

  babylon(world) {
    const scene = new Scene(new NullEngine());
    const parent = new Mesh('parent', scene);
    const node = new Mesh('node', scene, parent);
    const switches = [
      (shown) => parent.setEnabled(shown),
      (isVisible) => Object.assign(node, { isVisible }),
      (shown) => Object.assign(node, { visibility: Number(shown) }),
    ];
    return { view: new BabylonView(world, scene), node, switches };
  },

  async pixi(world) {
    vi.stubGlobal('navigator', globalThis.navigator ?? {});
    const { Container } = await import('pixi.js');
    const { ParticleView } = await import('motes/pixi');
    const parent = new Container();
    const node = parent.addChild(new Container());
    const switches = [
      (visible) => Object.assign(parent, { visible }),
      (renderable) => Object.assign(node, { renderable }),
    ];
    return { view: new ParticleView(world), node, switches };
  },
};

describe.each(Object.keys(ENGINES))('hideWithNode in %s', (engine) => {
  async function setUp() {
    const world = new ParticleWorld();
    return { world, add: () => world.add({ emitters: [{ rate: 1 }] }), ...(await ENGINES[engine](world)) };
  }

  it('follows the node and its parents, only when asked', async () => {
    const { world, add, view, node, switches } = await setUp();
    const effects = [view.attach(add(), node, { hideWithNode: true }), view.attach(add(), node)];
    for (const show of switches) {
      for (const shown of [false, true]) {
        show(shown);
        world.update(0.01);
        expect(effects.map(({ visible }) => visible)).toEqual([shown, true]);
      }
    }
  });

  it('hides at once, and shows again when the attachment ends', async () => {
    const { add, view, node, switches } = await setUp();
    expect(refusal(() => view.attach(add(), node, { hideWithNode: 1 })).path).toBe('options.hideWithNode');
    switches[0](false);
    for (const end of [(effect) => view.detach(effect), (effect) => view.attach(effect, node), () => view.dispose()]) {
      const effect = view.attach(add(), node, { hideWithNode: true });
      expect(effect.visible).toBe(false);
      end(effect);
      expect(effect.visible).toBe(true);
    }
  });
});
