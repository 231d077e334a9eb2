// Turns a camera into a view's viewpoint.
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Viewpoint } from '../../render/draw.js';
import { inView } from './poses.js';

/** Made on first use, since an engine chooses the precision of matrices when it starts. */
let toCamera: Matrix | undefined;

export function placeViewpoint(viewpoint: Viewpoint, camera: Camera, view: Node): void {
  const { m } = inView(camera.getWorldMatrix(), view);
  const scale = Math.sqrt(m[8] ** 2 + m[9] ** 2 + m[10] ** 2);
  const forwardZ = camera.getScene().useRightHandedSystem ? -1 : 1;
  for (let axis = 0; axis < 3; axis++) {
    viewpoint.position[axis] = m[12 + axis];
    viewpoint.forward[axis] = (forwardZ * m[8 + axis]) / scale;
  }
  const projection = camera.getProjectionMatrix().m;
  viewpoint.setback = projection[11] === 0 ? (2000 * scale) / Math.abs(projection[5]) : 0;

  toCamera ??= new Matrix();
  view.getWorldMatrix().multiplyToRef(camera.getViewMatrix(), toCamera);
  if (sharesBuffers(camera)) viewpoint.clearPlanes();
  else viewpoint.setPlanes(projection, camera.getEngine().isNDCHalfZRange, toCamera.m);
}

/** Whether what is uploaded for this camera may also be drawn from somewhere else. */
function sharesBuffers(camera: Camera): boolean {
  const { frameGraph, textures } = camera.getScene();
  if (frameGraph || camera.isRigCamera || camera.rigCameras.length > 0) return true;
  for (let i = 0; i < textures.length; i++)
    if (textures[i].isRenderTarget && mayDrawParticles(textures[i] as RenderTargetTexture)) return true;
  return false;
}

/** Shadow maps, depth maps and glow layers have render functions of their own, which draw no particles. */
function mayDrawParticles(target: RenderTargetTexture): boolean {
  if (target.customRenderFunction !== undefined && target.customRenderFunction !== null) return false;
  const { renderList, renderListPredicate, getCustomRenderList } = target;
  return renderList === null || renderList?.length > 0 || Boolean(renderListPredicate ?? getCustomRenderList);
}
