// The model in the viewport: it swings, carries the effect, and has a handle that moves the attachment.
import { effect } from '@preact/signals';
import { AnimationMixer, Box3, Group, MathUtils, Matrix4, type Mesh, Object3D, Raycaster, Vector2 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { ParticleView } from '../../engines/three/index.js';
import { clipIndex, handleMode, isSwinging, model } from '../attachment/model.js';
import { current, editAttachment } from '../attachment/offsets.js';
import { leftTab } from '../model/workspace.js';
import { shareOf } from '../ui/gestures.js';
import type { Rig } from './cameras.js';
import { isPlaying, played, replay } from './player.js';

const rounded = (numbers: readonly number[], digits = 4) => numbers.map((each) => Number(each.toFixed(digits)) + 0);

export class Mount extends Group {
  readonly #pivot = new Group();
  readonly #handle = new Object3D();
  readonly #controls: TransformControls;
  readonly #redraw: () => void;
  readonly #cleanUps: (() => void)[];
  #mixer: AnimationMixer | undefined;
  #clock = 0;

  constructor(view: ParticleView, { camera, controls: orbit }: Rig, canvas: HTMLCanvasElement, redraw: () => void) {
    super();
    this.#redraw = redraw;
    const controls = new TransformControls(camera, canvas);
    this.#controls = controls;
    controls.setSpace('local');
    controls.setSize(0.8);
    controls.addEventListener('change', redraw);
    controls.addEventListener('dragging-changed', ({ value }) => {
      orbit.enabled = !value;
    });
    controls.addEventListener('objectChange', () => this.#takeHandle());
    this.add(this.#pivot, controls.getHelper());

    const place = (event: MouseEvent) => this.#placeAt(event, canvas);
    canvas.addEventListener('dblclick', place);
    this.#cleanUps = [
      () => canvas.removeEventListener('dblclick', place),
      effect(() => this.#show()),
      effect(() => this.#attach(view)),
      effect(() => {
        controls.setMode(handleMode.value);
        if (model.value && leftTab.value === 'Attachment') controls.attach(this.#handle);
        else controls.detach();
        redraw();
      }),
    ];
  }

  bounds(): Box3 {
    return new Box3().setFromObject(this.#pivot);
  }

  animate(elapsed: number): void {
    const isAtRest = !isSwinging.value && this.#clock === 0 && !this.#mixer;
    if (isAtRest || this.#controls.dragging) return;
    this.#clock = isSwinging.value ? this.#clock + elapsed : 0;
    this.#pivot.rotation.set(0.25 * Math.sin(3.1 * this.#clock), 0.9 * Math.sin(1.7 * this.#clock), 0, 'YXZ');
    this.#mixer?.update(elapsed);
    this.#redraw();
  }

  override dispose(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#controls.dispose();
  }

  /** Returns how to take it away again. */
  #show(): (() => void) | undefined {
    if (!model.value) return undefined;
    const { root, clips } = model.value;
    this.#pivot.add(root);
    const clip = clips[clipIndex.value];
    this.#mixer = clip && new AnimationMixer(root);
    this.#mixer?.clipAction(clip).play();
    this.#redraw();
    return () => {
      this.#mixer?.stopAllAction();
      this.#mixer = undefined;
      root.removeFromParent();
      root.traverse((object) => (object as Mesh).geometry?.dispose());
    };
  }

  /** Through the adapter's own `attach`, so that the effect sits here exactly as it will in a game. */
  #attach(view: ParticleView): (() => void) | undefined {
    if (!model.value) return undefined;
    const { root, nodes } = model.value;
    const { node, offset = [0, 0, 0], rotation = [0, 0, 0] } = current.value;
    const found = nodes.find(({ name, object }) => name === node || object.name === node);
    (found?.object ?? root).add(this.#handle);
    this.#handle.position.set(offset[0], offset[1], offset[2] ?? 0);
    this.#handle.rotation.set(
      ...([0, 1, 2].map((axis) => MathUtils.degToRad(rotation[axis] ?? 0)) as [number, number, number]),
    );
    view.attach(played, root, { node: found?.name, offset, rotation });
    this.#showMove();
    return () => {
      view.detach(played);
      played.teleport(new Matrix4().elements, [0, 0, 0]);
      this.#showMove();
    };
  }

  /** While paused, particles in world space would stay where the effect was. */
  #showMove(): void {
    if (!isPlaying.peek()) replay();
    this.#redraw();
  }

  #takeHandle(): void {
    const { position, rotation } = this.#handle;
    const degrees = [rotation.x, rotation.y, rotation.z].map(MathUtils.radToDeg);
    editAttachment(
      handleMode.value === 'rotate' ? { rotation: rounded(degrees, 1) } : { offset: rounded(position.toArray()) },
      'handle',
    );
  }

  /** A point on a part picks that part too. A skinned mesh moves by its bones, so the chosen node stays. */
  #placeAt(event: MouseEvent, canvas: HTMLCanvasElement): void {
    if (!model.value) return;
    const [x, y] = shareOf(canvas, event);
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.#controls.camera);
    const [hit] = ray.intersectObject(model.value.root);
    if (!hit) return;
    const part =
      'isSkinnedMesh' in hit.object
        ? undefined
        : model.value.nodes.filter(({ object }) => object.getObjectById(hit.object.id)).at(-1);
    const frame = part?.object ?? this.#handle.parent ?? model.value.root;
    editAttachment({
      node: part?.name ?? current.value.node,
      offset: rounded(frame.worldToLocal(hit.point).toArray()),
    });
  }
}
