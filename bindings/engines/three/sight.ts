import { type ArrayCamera, type Camera, Matrix4, type OrthographicCamera, Vector3, WebGLCoordinateSystem } from 'three';
import { Viewpoint } from '../../render/draw.js';

const matrix = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();

/**
 * Turns cameras into a view's viewpoint.
 *
 * A mirror renders the scene from inside another render, and refills the buffers that the outer one has yet to draw.
 * So while renders nest, nothing is culled.
 */
export class Sight {
  readonly viewpoint = new Viewpoint();
  /** The camera of the outermost render, and the meshes that it has yet to draw. */
  #outer: Camera | undefined;
  #waiting = 0;
  #isNested = false;
  #hasNested = false;

  /** At the start of each render. `toScene` is the view's world matrix. */
  lookThrough(camera: Camera, toScene: Matrix4): void {
    this.#isNested = this.#waiting > 0 && camera !== this.#outer;
    const isShared = this.#isNested || this.#hasNested || (camera as ArrayCamera).isArrayCamera;
    this.#hasNested = this.#isNested;
    if (!this.#isNested) {
      this.#outer = camera;
      this.#waiting = 0;
    }

    const { viewpoint } = this;
    matrix.copy(toScene).invert().multiply(camera.matrixWorld);
    vector.setFromMatrixPosition(matrix).toArray(viewpoint.position);
    const scale = vector.setFromMatrixColumn(matrix, 2).length();
    vector.normalize().negate().toArray(viewpoint.forward);
    const { isOrthographicCamera, top, bottom, zoom } = camera as OrthographicCamera;
    viewpoint.setback = isOrthographicCamera ? (1000 * scale * Math.abs(top - bottom)) / zoom : 0;

    const depthFromZero = camera.reversedDepth || camera.coordinateSystem !== WebGLCoordinateSystem;
    matrix.multiplyMatrices(camera.matrixWorldInverse, toScene);
    if (isShared) viewpoint.clearPlanes();
    else viewpoint.setPlanes(camera.projectionMatrix.elements, depthFromZero, matrix.elements);
  }

  isOutermost(camera: Camera): boolean {
    return camera === this.#outer;
  }

  /** For each mesh that the render will draw. */
  expectDraw(): void {
    if (!this.#isNested) this.#waiting++;
  }

  noteDraw(camera: Camera): void {
    if (camera === this.#outer) this.#waiting--;
  }

  /** Between frames, in case a render never drew its meshes. */
  endRenders(): void {
    this.#waiting = 0;
  }
}
