import { type ArrayCamera, type Camera, Matrix4, type OrthographicCamera, Vector3, WebGLCoordinateSystem } from 'three';
import type { Viewpoint } from '../../render/draw.js';

const matrix = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();

/** Turns a camera into a view's viewpoint. `toScene` is the view's world matrix. */
export function placeViewpoint(viewpoint: Viewpoint, camera: Camera, toScene: Matrix4): void {
  matrix.copy(toScene).invert().multiply(camera.matrixWorld);
  vector.setFromMatrixPosition(matrix).toArray(viewpoint.position);
  const scale = vector.setFromMatrixColumn(matrix, 2).length();
  vector.normalize().negate().toArray(viewpoint.forward);
  const { isOrthographicCamera, top, bottom, zoom } = camera as OrthographicCamera;
  viewpoint.setback = isOrthographicCamera ? (1000 * scale * Math.abs(top - bottom)) / zoom : 0;

  const depthFromZero = camera.reversedDepth || camera.coordinateSystem !== WebGLCoordinateSystem;
  matrix.multiplyMatrices(camera.matrixWorldInverse, toScene);
  if ((camera as ArrayCamera).isArrayCamera) viewpoint.clearPlanes();
  else viewpoint.setPlanes(camera.projectionMatrix.elements, depthFromZero, matrix.elements);
}
