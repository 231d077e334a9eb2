// Scales, turns and places an instance's sprite or mesh, as the engines' shaders do.
import { type Camera, SCREEN_AXES } from '../../framing/camera.js';
import { cross, dot, moved, normalised, scaled, type Triple } from '../../framing/vectors.js';
import type { Emitter, Instances, RenderSettings } from '../../index.js';
import { pictureAxesOf, type Shape } from '../../render/shape.js';

export type Basis = readonly [x: Triple, y: Triple, z: Triple];

/** Where an instance's own right, top and front point, each as long as it is that way, and where its centre is. */
export interface Placed {
  readonly axes: Basis;
  /** From the particle. */
  readonly offset: Triple;
}

const WORLD: Basis = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const GROUND: Basis = [WORLD[0], WORLD[2], WORLD[1]];

export function inBasis([x, y, z]: Basis, point: Triple): Triple {
  return moved(moved(scaled(x, point[0]), y, point[1]), z, point[2]);
}

export class Placer {
  /** Every instance is a square that faces the camera, centred on its particle. */
  readonly isPlain: boolean;
  readonly #render: RenderSettings;
  readonly #instances: Instances;
  readonly #camera: Camera;
  /** What it turns in, unless that depends on where it is. */
  readonly #basis: Basis | undefined;
  /** −1 where the top of a picture is towards its basis's −Y. */
  readonly #upward: number;
  readonly #pictureAxes: Shape['pictureAxes'];

  constructor({ settings: { render }, effect }: Emitter, instances: Instances, camera: Camera) {
    const { mode, pivot } = render;
    const { right, up, forward } = camera.axes;
    const isScreen = camera.axes === SCREEN_AXES;
    this.#render = render;
    this.#instances = instances;
    this.#camera = camera;
    this.#pictureAxes = pictureAxesOf(render);
    this.#upward = mode !== 'stretched' && (isScreen || mode === 'flat') ? -1 : 1;
    if (mode === 'flat') this.#basis = effect.dimensions === 2 ? WORLD : GROUND;
    else if (mode === 'oriented' || mode === 'mesh' || (isScreen && mode !== 'stretched')) this.#basis = WORLD;
    else if (mode === 'billboard') this.#basis = [right, up, scaled(forward, -1)];
    this.isPlain =
      mode === 'billboard' && instances.scale.length + instances.orientation.length + dot(pivot, pivot) === 0;
  }

  /** @param ray - The unit vector from the eye to the particle. */
  place(i: number, ray: Triple, aspect: number): Placed {
    const { positionSize, scale } = this.#instances;
    const { mode, pivot } = this.#render;
    const [x = 1, y = 1, z = 1] = scale.subarray(3 * i, 3 * i + 3);
    const lengths = scaled([x, y * aspect * this.#upward, z], positionSize[4 * i + 3]);
    const axes = mode === 'stretched' ? this.#stretched(i, ray, lengths) : this.#turned(i, ray, lengths);
    const offset = scaled(inBasis(axes, pivot), -1);
    if (!this.#pictureAxes) return { axes, offset };
    const [right, top] = this.#pictureAxes.map(([across, up]) => inBasis(axes, [across, up, 0]));
    return { axes: [right, top, axes[2]], offset };
  }

  #turned(i: number, ray: Triple, lengths: Triple): Basis {
    const { rotation, orientation } = this.#instances;
    const [x = 0, y = 0, z = Math.sin(rotation[i] / 2), w = Math.cos(rotation[i] / 2)] = orientation.subarray(
      4 * i,
      4 * i + 4,
    );
    const basis = this.#basis ?? this.#upright(ray);
    const axis = (index: number) => {
      const own = scaled(WORLD[index], lengths[index]);
      return inBasis(basis, moved(own, cross([x, y, z], moved(cross([x, y, z], own), own, w)), 2));
    };
    return [axis(0), axis(1), axis(2)];
  }

  #upright(ray: Triple): Basis {
    const away = across(ray, WORLD[1], this.#camera.axes.up);
    return [cross(away, WORLD[1]), WORLD[1], scaled(away, -1)];
  }

  /** Its width and its own length face the eye, so it is still a disc when it flies along the ray. */
  #stretched(i: number, ray: Triple, lengths: Triple): Basis {
    const { stretch, stretchLength, stretchBySize } = this.#render;
    const seconds = stretchBySize ? stretch * this.#instances.positionSize[4 * i + 3] : stretch;
    const [x, y, z] = this.#instances.velocity.subarray(4 * i, 4 * i + 3);
    const along = across([x, y, z], ray, this.#camera.axes.right);
    return [
      moved(scaled([x, y, z], seconds), along, lengths[0] * stretchLength),
      scaled(cross(along, ray), lengths[1]),
      scaled(ray, -lengths[2]),
    ];
  }
}

/** `direction` as a unit vector at right angles to the unit vector `axis`, or `otherwise` when it lies along that. */
function across(direction: Triple, axis: Triple, otherwise: Triple): Triple {
  const flattened = (vector: Triple) => moved(vector, axis, -dot(vector, axis));
  const seen = flattened(direction);
  return normalised(dot(seen, seen) > 1e-10 * dot(direction, direction) ? seen : flattened(otherwise));
}
