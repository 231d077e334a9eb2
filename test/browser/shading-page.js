// One stage for three.js and Babylon.js alike. The camera is at z = 8, and where z is 0 a unit is 8 pixels.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import { RegisterDepthRendererSceneComponent } from '@babylonjs/core/Rendering/depthRendererSceneComponent.pure.js';
import '@babylonjs/core/Shaders/depth.fragment.js';
import '@babylonjs/core/Shaders/depth.vertex.js';
import '@babylonjs/core/ShadersWGSL/depth.fragment.js';
import '@babylonjs/core/ShadersWGSL/depth.vertex.js';
import { OctreeSceneComponent } from '@babylonjs/core/Culling/Octrees/octreeSceneComponent.js';
import * as babylon from './babylon-page.js';
import * as three from './three-page.js';

export { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
export { Reflector } from 'three/addons/objects/Reflector.js';
export { babylon, OctreeSceneComponent, three };

const { THREE } = three;
RegisterDepthRendererSceneComponent(DepthRenderer);
let started;

async function threeStage(kind, options) {
  const stage = await three.setStage(kind, options);
  const { scene, renderer, view } = stage;
  Object.assign(stage.textures, { white: stage.textures.square, other: three.paint([['#fff']]) });
  stage.camera = new THREE.PerspectiveCamera(90, 1, 0.1, 100).translateZ(8);
  return Object.assign(stage, {
    /** Both are in linear light, where 1 leaves a colour as it is. */
    light(ambient, sun, towardsSun) {
      const light = new THREE.DirectionalLight('#fff', Math.PI * sun);
      light.position.fromArray(towardsSun);
      scene.add(light, new THREE.AmbientLight('#fff', Math.PI * ambient));
    },
    /** A black wall at z = 0, whose depth the view is given. */
    addDepth() {
      scene.add(new THREE.Mesh(new THREE.PlaneGeometry(8, 40), new THREE.MeshBasicMaterial({ color: 0 })));
      const target = new THREE.WebGLRenderTarget(128, 128, { depthTexture: new THREE.DepthTexture(128, 128) });
      view.visible = false;
      renderer.setRenderTarget(target);
      renderer.render(scene, stage.camera);
      renderer.setRenderTarget(null);
      Object.assign(view, { visible: true, depthTexture: target.depthTexture });
    },
  });
}

async function babylonStage(kind, options) {
  if (started !== kind) started = await babylon.start(kind);
  const warnings = [];
  const textures = { other: babylon.blocks([['#ffffff']]) };
  const stage = babylon.setUp({
    rightHanded: true,
    textures,
    onWarning: ({ code }) => warnings.push(code),
    ...options,
  });
  return Object.assign(stage, {
    warnings,
    light(ambient, sun, towardsSun) {
      stage.scene.ambientColor.setAll(ambient);
      new DirectionalLight('sun', new babylon.Vector3(...towardsSun).negate(), stage.scene).intensity = sun;
    },
    addDepth() {
      stage.wall('#000000', [0, 0, 0], 8);
      stage.scene.enableDepthRenderer();
    },
  });
}

export async function setStage([engine, kind], options) {
  const stage = await (engine === 'three.js' ? threeStage : babylonStage)(kind, options);
  /** An effect at a position, with one white square of size 4 for each emitter. */
  stage.put = (position, ...emitters) => {
    const effect = stage.world.add(
      {
        emitters: emitters.map(({ render, ...settings }) => ({
          lifetime: 'forever',
          capacity: 8,
          size: 4,
          speed: 0,
          ...settings,
          render: { texture: 'white', ...render },
        })),
      },
      { position },
    );
    for (const emitter of effect.emitters) emitter.emit(1);
    return effect;
  };
  return stage;
}
