import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import type { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import type { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import type {} from '@babylonjs/core/Rendering/depthRendererSceneComponent.js';
import { Surroundings } from '../../render/shaders/surroundings.js';

/** `LIGHTTYPEID_DIRECTIONALLIGHT` and `LIGHTTYPEID_HEMISPHERICLIGHT`, without bundling `Light`. */
const DIRECTIONAL = 1;
const HEMISPHERIC = 3;

/** Reads a Babylon.js scene's lights and depth. Lights are as bright as on a `StandardMaterial`. */
export class SceneSurroundings extends Surroundings {
  /** From `scene.enableDepthRenderer`, for the camera whose turn it is. */
  depthMap: BaseTexture | undefined;
  readonly #view: Node;
  readonly #matrix = new Matrix();
  readonly #direction = new Vector3();
  readonly #cameraView = new Float64Array(16);

  constructor(view: Node) {
    super();
    this.#view = view;
  }

  /** At the start of a camera's turn. */
  findDepth(camera: Camera): void {
    const renderer = camera.getScene()._depthRenderer?.[camera.uniqueId];
    this.#cameraView.fill(0);
    // Another camera's map stays bound, unread, so that the shaders need not change from one camera to the next.
    if (!this.depthMap?.getInternalTexture()) this.depthMap = undefined;
    if (!renderer?.enabled || renderer.isPacked) return;
    this.depthMap = renderer.getDepthMap();
    this.#cameraView.set(camera.getViewMatrix().m);
    this.#readDepthTerms(renderer, camera);
  }

  /** Before each draw, which may be a mirror's. */
  lookThrough(lit: boolean): void {
    const scene = this.#view.getScene();
    const viewMatrix = scene.getViewMatrix();
    this.toView.set(this.#view.getWorldMatrix().multiplyToRef(viewMatrix, this.#matrix).m);
    this.hasDepth = this.depthMap !== undefined;
    for (let i = 0; i < 16; i++) this.hasDepth &&= viewMatrix.m[i] === this.#cameraView[i];
    if (lit) this.#readLights();
  }

  #readDepthTerms(renderer: DepthRenderer, camera: Camera): void {
    const { isNDCHalfZRange, useReverseDepthBuffer } = camera.getEngine();
    const { m } = camera.getProjectionMatrix();
    const forwardZ = camera.getScene().useRightHandedSystem ? -1 : 1;
    const stores = renderer as unknown as { _storeNonLinearDepth: boolean; _storeCameraSpaceZ: boolean };
    const terms = this.depthTerms;
    if (stores._storeCameraSpaceZ) {
      terms[0] = forwardZ;
      terms[1] = terms[2] = 0;
      terms[3] = 1;
    } else if (stores._storeNonLinearDepth) {
      this.setDepthTerms(m, isNDCHalfZRange ? 1 : 2, isNDCHalfZRange ? 0 : -1, forwardZ);
    } else {
      // A texel is (±z + least) / (least + most), where z is in clip space.
      const isOrthographic = m[11] === 0;
      const least = !useReverseDepthBuffer && isNDCHalfZRange ? 0 : isOrthographic ? 1 : camera.minZ;
      const most = useReverseDepthBuffer && isNDCHalfZRange ? 0 : isOrthographic ? 1 : camera.maxZ;
      const sign = useReverseDepthBuffer ? -1 : 1;
      terms[0] = sign * (least + most);
      terms[1] = -sign * least - m[14];
      terms[2] = 0;
      terms[3] = forwardZ * m[10];
    }
  }

  #readLights(): void {
    const scene = this.#view.getScene();
    // An environment texture is on the GPU, so it counts as white.
    this.ambient.fill(scene.environmentTexture ? scene.environmentIntensity : 0);
    this.sunlight.fill(0);
    addLight(this.ambient, scene.ambientColor, 1);
    let sun: DirectionalLight | undefined;
    for (let i = 0; i < scene.lights.length && scene.lightsEnabled; i++) {
      const light = scene.lights[i] as DirectionalLight;
      if (!light.isEnabled()) continue;
      if (light.getTypeID() === HEMISPHERIC) {
        addLight(this.ambient, light.diffuse, light.intensity / 2);
        addLight(this.ambient, (light as unknown as HemisphericLight).groundColor, light.intensity / 2);
      } else if (light.getTypeID() === DIRECTIONAL && (!sun || brightness(light) > brightness(sun))) sun = light;
    }
    if (!sun) return;
    addLight(this.sunlight, sun.diffuse, sun.intensity);
    const direction = sun.computeTransformedInformation() ? sun.transformedDirection : sun.direction;
    Vector3.TransformNormalToRef(direction, scene.getViewMatrix(), this.#direction);
    const { x, y, z } = this.#direction.normalize();
    this.towardsSun[0] = -x;
    this.towardsSun[1] = -y;
    this.towardsSun[2] = -z;
  }
}

function brightness({ diffuse, intensity }: DirectionalLight): number {
  return intensity * (diffuse.r + diffuse.g + diffuse.b);
}

function addLight(sum: Float64Array, { r, g, b }: Color3, intensity: number): void {
  sum[0] += r * intensity;
  sum[1] += g * intensity;
  sum[2] += b * intensity;
}
