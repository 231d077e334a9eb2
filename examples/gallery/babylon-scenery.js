// Builds scenery.js's parts, paving and skies in Babylon.js, with bloom.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { DynamicTexture } from '@babylonjs/core/Materials/Textures/dynamicTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreatePolyhedron } from '@babylonjs/core/Meshes/Builders/polyhedronBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { DefaultRenderingPipeline } from '@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js';
import { Scene } from '@babylonjs/core/scene.js';
import { alike, paintPaving, TOWARDS_SUN } from './scenery.js';

const SHAPES = {
  box: () => CreateBox('box'),
  cylinder: () => CreateCylinder('cylinder', { height: 1, tessellation: 16 }),
  rock: () => CreatePolyhedron('rock', { type: 2, size: 0.47 }),
};

/** Paves and lights a scene. */
export function buildScenery({ scene, camera }) {
  const pipeline = new DefaultRenderingPipeline('bloom', true, scene, [camera]);
  Object.assign(pipeline, { samples: 4, bloomEnabled: true, bloomThreshold: 1, bloomWeight: 0.4, bloomKernel: 96 });
  Object.assign(scene.imageProcessingConfiguration, {
    toneMappingEnabled: true,
    toneMappingType: ImageProcessingConfiguration.TONEMAPPING_ACES,
    exposure: 1.6,
  });

  const paving = new DynamicTexture('paving', paintPaving(), scene, true);
  Object.assign(paving, { uScale: 100, vScale: 100, anisotropicFilteringLevel: 8 });
  paving.wrapU = paving.wrapV = DynamicTexture.WRAP_ADDRESSMODE;
  paving.update();
  const floor = CreateGround('floor', { width: 800, height: 800, subdivisions: 20 });
  Object.assign(floor, { material: matte({ diffuseTexture: paving }), receiveShadows: true });

  const ambient = new HemisphericLight('ambient', Vector3.Up());
  const sun = new DirectionalLight('sun', new Vector3(...TOWARDS_SUN).negate());
  sun.autoCalcShadowZBounds = true;
  const shadows = Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true, bias: 0.003 });
  const lamp = Object.assign(new PointLight('lamp', Vector3.Zero()), { intensity: 0 });
  let props = [];

  return {
    /** The haze hides all beyond `sight`. */
    setSky(sky, sight) {
      const haze = Color3.FromHexString(sky.haze);
      Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: sight / 4, fogEnd: sight, fogColor: haze });
      scene.clearColor = haze.toLinearSpace().toColor4();
      // These materials add their lights up in gamma space, so each counts for more than it does in three.js.
      Object.assign(ambient, { intensity: 0.35 + 0.2 * sky.ambient }).diffuse.fromHexString(sky.above);
      ambient.groundColor.fromHexString(sky.below);
      Object.assign(sun, { intensity: 0.3 + 0.11 * sky.sunshine }).diffuse.fromHexString(sky.sunlight);
    },
    setLamp(color, strength, position) {
      Object.assign(lamp, { intensity: Math.min(strength / 6, 0.7), range: Math.sqrt(strength) + 1.5 });
      lamp.diffuse.fromHexString(color);
      lamp.position.set(...position);
    },
    setParts(parts) {
      for (const mesh of props) mesh.dispose(false, true);
      props = [...alike(parts)].map(instance);
      for (const mesh of props) shadows.addShadowCaster(mesh);
    },
  };
}

const matte = (settings) => Object.assign(new StandardMaterial('matte'), { specularColor: Color3.Black() }, settings);

function instance(parts) {
  const [{ shape, color, glows }] = parts;
  const material = matte({ [glows ? 'emissiveColor' : 'diffuseColor']: Color3.FromHexString(color) });
  const mesh = Object.assign(SHAPES[shape](), { material, receiveShadows: true });
  const pose = ({ size, position, rotation }) =>
    Matrix.Compose(new Vector3(...size), Quaternion.FromEulerAngles(...rotation), new Vector3(...position));
  mesh.thinInstanceAdd(parts.map(pose));
  return mesh;
}
