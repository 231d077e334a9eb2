import {
  type Camera,
  type Color,
  type DirectionalLight,
  type HemisphereLight,
  type LightProbe,
  Matrix4,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  type Texture,
  Vector2,
  Vector3,
  WebGLCoordinateSystem,
  type WebGLRenderer,
} from 'three';
import { Surroundings } from '../../render/shaders/surroundings.js';
import type { DepthUniforms } from './material.js';

/** The constant spherical harmonic, which is all of a light probe that does not depend on direction. */
const PROBE_AVERAGE = 0.282095;

const matrix = /* @__PURE__ */ new Matrix4();
const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();

/** Reads a three.js scene's lights and depth. Lights are as bright as on a `MeshLambertMaterial`. */
export class SceneSurroundings extends Surroundings {
  readonly depth = {
    map: { value: null as unknown as Texture },
    size: { value: new Vector2() },
  } satisfies DepthUniforms;
  /** Set for each render, so that the scene is searched once, and only if something is lit. */
  lightsAreStale = true;
  #camera!: Camera;
  #sun: DirectionalLight | undefined;

  lookThrough(camera: Camera, viewMatrix: Matrix4): void {
    this.toView.set(matrix.multiplyMatrices(camera.matrixWorldInverse, viewMatrix).elements);
  }

  readDepth(renderer: WebGLRenderer, camera: Camera): void {
    const target = renderer.getRenderTarget();
    if (target) this.depth.size.value.set(target.width, target.height);
    else renderer.getDrawingBufferSize(this.depth.size.value);
    const isFromZero = camera.reversedDepth || camera.coordinateSystem !== WebGLCoordinateSystem;
    this.setDepthTerms(camera.projectionMatrix.elements, isFromZero ? 1 : 2, isFromZero ? 0 : -1, -1);
    this.depthIsLogarithmic = hasLogarithmicDepth(renderer, camera);
    if (!this.depthIsLogarithmic) return;
    const { near, far } = camera as PerspectiveCamera;
    const isWebGL = 'isWebGLRenderer' in renderer;
    this.depthTerms[0] = Math.log2(isWebGL ? far + 1 : far / near);
    this.depthTerms[1] = isWebGL ? 0 : Math.log2(near);
    this.depthTerms[2] = isWebGL ? -1 : 0;
  }

  readLights(scene: Scene, camera: Camera): void {
    if (!this.lightsAreStale && camera === this.#camera) return;
    this.lightsAreStale = false;
    this.#camera = camera;
    // An environment map is on the GPU, so it counts as white.
    this.ambient.fill(scene.environment ? scene.environmentIntensity : 0);
    this.sunlight.fill(0);
    scene.traverseVisible(this.#visit);
    const sun = this.#sun;
    this.#sun = undefined;
    if (!sun) return;
    addLight(this.sunlight, sun.color, sun.intensity);
    from.setFromMatrixPosition(sun.matrixWorld).sub(to.setFromMatrixPosition(sun.target.matrixWorld));
    from.transformDirection(camera.matrixWorldInverse).toArray(this.towardsSun);
  }

  readonly #visit = (node: Object3D): void => {
    if (!('isLight' in node) || !node.layers.test(this.#camera.layers)) return;
    const light = node as unknown as DirectionalLight;
    if (light.isDirectionalLight) {
      if (!this.#sun || brightness(light) > brightness(this.#sun)) this.#sun = light;
    } else if ('isAmbientLight' in node) addLight(this.ambient, light.color, light.intensity);
    else if ('isHemisphereLight' in node) {
      addLight(this.ambient, light.color, light.intensity / 2);
      addLight(this.ambient, (node as HemisphereLight).groundColor, light.intensity / 2);
    } else if ('isLightProbe' in node) {
      const average = (node as LightProbe).sh.coefficients[0];
      for (let i = 0; i < 3; i++) this.ambient[i] += PROBE_AVERAGE * light.intensity * average.getComponent(i);
    }
  };
}

function hasLogarithmicDepth(renderer: WebGLRenderer, camera: Camera): boolean {
  const settings = 'isWebGLRenderer' in renderer ? renderer.capabilities : renderer;
  const { logarithmicDepthBuffer } = settings as WebGLRenderer['capabilities'];
  return logarithmicDepthBuffer && 'isPerspectiveCamera' in camera;
}

function brightness({ color, intensity }: DirectionalLight): number {
  return intensity * (color.r + color.g + color.b);
}

function addLight(sum: Float64Array, { r, g, b }: Color, intensity: number): void {
  sum[0] += (r * intensity) / Math.PI;
  sum[1] += (g * intensity) / Math.PI;
  sum[2] += (b * intensity) / Math.PI;
}
