// The viewport's scene and its frame loop. It draws only when something has changed.
import { effect, signal } from '@preact/signals';
import { type Camera, Color, DefaultLoadingManager, Group, Matrix4, Scene, WebGLRenderer } from 'three';
import { ParticleView } from '../../engines/three/index.js';
import { model } from '../attachment/model.js';
import { isSame } from '../model/json.js';
import { notifyFailure } from '../model/notices.js';
import { openings, showsGrid, showsGround } from '../model/workspace.js';
import { Rig } from './cameras.js';
import { warnOfDrawing, warnOfTexture } from './drawing-notices.js';
import { FlatTextures } from './flat-textures.js';
import { Floor } from './floor.js';
import { Framer } from './framer.js';
import { Guides } from './guides.js';
import { createLights } from './lights.js';
import { Mount } from './mount.js';
import { Painter } from './painter.js';
import { advance, played, revision, world } from './player.js';
import { BACKGROUNDS, background, bloomStrength, hasBloom, hasColliders, hasFloor, isFlat } from './preview.js';
import { arrangeObstacles, Props } from './props.js';
import { settings } from './settings.js';
import { measure } from './statistics.js';

/** How the last picture was taken, for the handles that lie over it. */
export interface Sight {
  readonly camera: Camera;
  /** The effect's transform. */
  readonly frame: Matrix4;
  readonly width: number;
  readonly height: number;
}

export const sight = signal<Sight | undefined>(undefined);
/** The width of the grid's smallest cell. */
export const cellSize = signal(1);

interface Stage {
  /** Before the world is stepped. */
  animate(elapsed: number): void;
  draw(): void;
  dispose(): void;
}

/** Without WebGL the effect still plays, for the sake of the timeline and the statistics. */
export function runViewport(canvas: HTMLCanvasElement): void {
  let stage: Stage | undefined;
  try {
    const renderer = new WebGLRenderer({ canvas, antialias: true });
    isFlat.subscribe((flat) => {
      stage?.dispose();
      stage = createStage(renderer, flat);
    });
  } catch (cause) {
    notifyFailure('The effect cannot be drawn without WebGL', cause);
  }

  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const elapsed = Math.min(Math.max(now - before, 0) / 1000, 0.25);
    before = now;
    stage?.animate(elapsed);
    const hasStepped = advance(elapsed);
    stage?.draw();
    measure(now, hasStepped);
  });
}

function createStage(renderer: WebGLRenderer, flat: boolean): Stage {
  const canvas = renderer.domElement;
  let isStale = true;
  const redraw = () => {
    isStale = true;
  };

  const rig = new Rig(flat, canvas);
  const flatTextures = flat ? new FlatTextures(warnOfTexture) : undefined;
  const view = new ParticleView(world, {
    textures: (url) => flatTextures?.get(url, settings.peek()),
    onWarning: warnOfDrawing,
  });
  const floor = new Floor();
  const props = new Props(flat, redraw);
  const mount = flat ? undefined : new Mount(view, rig, canvas, redraw);
  const solids = new Group().add(props, ...(mount ? [mount] : []), ...createLights());
  const scene = new Scene().add(solids, floor, view);
  const painter = new Painter(renderer, scene, rig.camera);

  const aspect = () => canvas.clientWidth / canvas.clientHeight || 1;
  const framer = new Framer(rig, () => mount?.bounds());
  const guides = new Guides(flat, framer.markSize, redraw);
  let areObstaclesStale = true;
  let seen: unknown;

  const resizing = new ResizeObserver(redraw);
  resizing.observe(canvas);
  const listening = new AbortController();
  canvas.addEventListener('webglcontextrestored', redraw, listening);
  canvas.addEventListener(
    'keydown',
    ({ key, ctrlKey, metaKey }) => {
      const factor = { '+': 0.85, '=': 0.85, '-': 1 / 0.85 }[key];
      if (factor && !ctrlKey && !metaKey) rig.controls.dollyIn(factor);
    },
    listening,
  );
  rig.controls.addEventListener('change', redraw);
  DefaultLoadingManager.onProgress = redraw;

  const subscriptions = [
    ...[revision, showsGrid, showsGround, hasBloom, bloomStrength].map((each) => each.subscribe(redraw)),
    ...[openings, hasColliders].map((each) =>
      each.subscribe(() => {
        areObstaclesStale = true;
      }),
    ),
    effect(() => {
      scene.background = new Color(BACKGROUNDS[background.value]);
      redraw();
    }),
  ];

  function publishSight() {
    const { camera } = rig;
    const { clientWidth: width, clientHeight: height } = canvas;
    const now = [
      ...camera.matrixWorld.elements,
      ...camera.projectionMatrix.elements,
      ...played.transform,
      width,
      height,
    ];
    if (!isSame(now, seen)) sight.value = { camera, frame: new Matrix4().fromArray(played.transform), width, height };
    seen = now;
  }

  return {
    animate(elapsed) {
      framer.update(aspect);
      if (areObstaclesStale && hasColliders.value) arrangeObstacles(framer.box, flat);
      areObstaclesStale = false;
      mount?.animate(elapsed);
    },
    draw() {
      if (!isStale || canvas.clientHeight === 0) return;
      isStale = false;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
        Math.round(size * Math.min(devicePixelRatio, 2)),
      );
      if (width !== canvas.width || height !== canvas.height) renderer.setSize(width, height, false);
      rig.project(aspect());
      cellSize.value = floor.fit(rig.controls.target, rig.reach, {
        isFlat: flat,
        grid: showsGrid.value,
        ground: showsGround.value && !hasFloor.value,
        strength:
          background.value === 'light'
            ? 2.2
            : background.value === 'dark' && hasBloom.value && !hasFloor.value
              ? 0.22
              : 1,
      });
      props.fit(rig.controls.target, rig.reach);
      guides.frame.matrix.fromArray(played.transform);
      guides.frame.matrixWorldNeedsUpdate = true;
      // With nothing solid to meet, a soft emitter fades against its own ground, as in a game with no depth texture.
      const hasSolids = !flat && (!props.isEmpty || model.value !== undefined);
      const isSoft = settings.value.some(({ render }) => render.softness > 0);
      view.depthTexture = hasSolids && isSoft ? painter.depthOf(solids) : null;
      painter.paint(hasBloom.value ? bloomStrength.value : undefined, guides);
      publishSight();
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      resizing.disconnect();
      listening.abort();
      const parts = [
        framer,
        mount,
        props,
        guides,
        painter,
        view,
        flatTextures,
        rig.controls,
        floor.geometry,
        floor.material,
      ];
      for (const each of parts) each?.dispose();
    },
  };
}
