import { type Box3, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { DEFAULT_FOV } from '../../framing/frame-camera.js';
import { isDisc } from '../../framing/reach.js';

const FLAT_HEIGHT = 600;
const HOME = new Vector3(0.62, 0.38, 0.8).normalize();
const FROM_ABOVE = new Vector3(0.3, 0.85, 0.8).normalize();

/** An orbiting camera or, for a two-dimensional effect, one that pans over pixels with y down. */
export class Rig {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly controls: OrbitControls;
  readonly isFlat: boolean;
  #aspect = 1;

  constructor(isFlat: boolean, canvas: HTMLElement | null = null) {
    this.isFlat = isFlat;
    this.camera = isFlat
      ? new OrthographicCamera(0, 0, -FLAT_HEIGHT / 2, FLAT_HEIGHT / 2, -1e4, 1e4)
      : new PerspectiveCamera(DEFAULT_FOV);
    this.camera.position.copy(isFlat ? new Vector3(0, 0, 1) : HOME).multiplyScalar(10);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.keyRotateSpeed = 8;
    this.controls.keyPanSpeed = 20;
    if (canvas) this.controls.listenToKeyEvents(canvas);
    if (!isFlat) return;
    this.controls.enableRotate = false;
    this.controls.zoomToCursor = true;
    this.controls.mouseButtons.LEFT = MOUSE.PAN;
    this.controls.touches.ONE = TOUCH.PAN;
  }

  /** About how much of the world is in view. */
  get reach(): number {
    return this.isFlat ? FLAT_HEIGHT / this.camera.zoom : this.controls.getDistance();
  }

  /** Call it before each drawing, since the clipping planes follow the distance. */
  project(aspect: number): void {
    const { camera, reach } = this;
    this.#aspect = aspect;
    if (camera instanceof PerspectiveCamera) Object.assign(camera, { aspect, near: reach / 200, far: reach * 200 });
    else Object.assign(camera, { left: (-aspect * FLAT_HEIGHT) / 2, right: (aspect * FLAT_HEIGHT) / 2 });
    camera.updateProjectionMatrix();
  }

  frame(box: Box3, margin = 1.1): void {
    const { camera, controls } = this;
    const usual = this.isFlat ? new Vector3(1, 1, 0).multiplyScalar(FLAT_HEIGHT / margin) : new Vector3(4, 4, 4);
    const size = box.isEmpty() ? usual : box.getSize(new Vector3()).addScalar(1e-3);
    box.getCenter(controls.target);
    if (this.isFlat) {
      camera.zoom = FLAT_HEIGHT / (margin * Math.max(size.y, size.x / this.#aspect));
      camera.position.copy(controls.target.setZ(0)).setZ(10);
    } else {
      if (box.isEmpty()) controls.target.y = 1.6;
      const distance =
        (margin * size.length()) / 2 / Math.tan((DEFAULT_FOV * Math.PI) / 360) / Math.min(this.#aspect, 1);
      const fromAbove = isDisc(size.toArray());
      camera.position
        .copy(controls.target)
        .addScaledVector(fromAbove ? FROM_ABOVE : HOME, fromAbove ? distance * 0.7 : distance);
    }
    controls.update();
  }
}
