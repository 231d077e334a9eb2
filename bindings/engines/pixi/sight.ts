// Turns a render into a view's viewpoint.
import { type Container, Matrix, Point, type Renderer } from 'pixi.js';
import type { Viewpoint } from '../../render/draw.js';

const middle = /* @__PURE__ */ new Point();
const toTarget = /* @__PURE__ */ new Matrix();
const clip = /* @__PURE__ */ new Float64Array(16);

/** Sorting by depth looks at the middle of the screen from far along +z, so greater z is in front, as with zIndex. */
export function placeEye(viewpoint: Viewpoint, { screen }: Renderer, { worldTransform }: Container): void {
  worldTransform.applyInverse(middle.set(screen.width / 2, screen.height / 2), middle);
  const setback = (1000 * screen.height) / Math.sqrt(worldTransform.c ** 2 + worldTransform.d ** 2);
  if (!Number.isFinite(middle.x + middle.y + setback)) return;
  viewpoint.position[0] = middle.x;
  viewpoint.position[1] = middle.y;
  viewpoint.setback = setback;
}

/** Limits the viewpoint to what lands on the render's target. False, with no limit, if that is not known. */
export function placePlanes(viewpoint: Viewpoint, { renderTarget }: Renderer, container: Container): boolean {
  viewpoint.clearPlanes();
  // World transforms are those of the last render, until after onRender.
  toTarget.identity();
  for (let node: Container | null = container; node; node = node.parent) {
    // Caches, filters and masks go through textures of their own, which can reach past the target.
    if (node.isCachedAsTexture || (node.effects?.length ?? 0) > 0 || !node.includeInBuild) return false;
    // The root holds the render's own transform.
    if (node.parent) node.updateLocalTransform();
    toTarget.prepend(node.localTransform);
  }
  const { rootViewPort, rootRenderTarget } = renderTarget;
  const x = (2 * rootRenderTarget.resolution) / rootViewPort.width;
  const y = (2 * rootRenderTarget.resolution) / rootViewPort.height;
  clip[0] = x * toTarget.a;
  clip[1] = y * toTarget.b;
  clip[4] = x * toTarget.c;
  clip[5] = y * toTarget.d;
  clip[12] = x * toTarget.tx - 1;
  clip[13] = y * toTarget.ty - 1;
  clip[15] = 1;
  viewpoint.setPlanes(clip);
  return true;
}
