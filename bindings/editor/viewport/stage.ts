// The viewport's scene and its frame loop. It draws only when something has changed.
import { computed, effect, signal } from '@preact/signals';
import { BufferGeometry, DefaultLoadingManager, LineBasicMaterial, LineSegments, Scene, WebGLRenderer } from 'three';
import { ParticleView } from '../../engines/three/index.js';
import { lastGood } from '../model/document.js';
import { names, selected } from '../model/emitters.js';
import { notifyFailure } from '../model/notices.js';
import { showsGrid, showsGround, showsOutlines } from '../model/workspace.js';
import { Rig } from './cameras.js';
import { warnOfDrawing, warnOfTexture } from './drawing-notices.js';
import { FlatTextures } from './flat-textures.js';
import { Floor } from './floor.js';
import { Framer } from './framer.js';
import { createLights } from './lights.js';
import { Mount } from './mount.js';
import { outlineEmitter, outlineGround, type Path } from './outlines.js';
import { advance, played, revision, settings, world } from './player.js';
import { measure } from './statistics.js';

export const BACKGROUND = 0x101218;

export const isFlat = computed(() => lastGood.value.dimensions === 2);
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
    renderer.setClearColor(BACKGROUND);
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
  const [shapeLines, groundLines] = [0x6cb6ff, 0xf0c674].map(createLines);
  const mount = flat ? undefined : new Mount(view, rig, canvas, redraw);
  const scene = new Scene().add(floor, view, shapeLines, groundLines, ...createLights());
  if (mount) scene.add(mount);

  const aspect = () => canvas.clientWidth / canvas.clientHeight || 1;
  const framer = new Framer(rig, () => mount?.bounds());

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
    ...[revision, showsGrid, showsGround].map((each) => each.subscribe(redraw)),
    effect(() => {
      const emitter = showsOutlines.value && settings.value.find(({ name }) => name === names.value[selected.value]);
      setPaths(shapeLines, emitter ? outlineEmitter(emitter, flat, framer.markSize.value) : []);
      setPaths(groundLines, emitter ? outlineGround(emitter, flat, framer.markSize.value) : []);
      redraw();
    }),
  ];

  return {
    animate(elapsed) {
      framer.update(aspect);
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
        ground: showsGround.value,
      });
      shapeLines.matrix.fromArray(played.transform);
      shapeLines.matrixWorldNeedsUpdate = true;
      renderer.render(scene, rig.camera);
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      resizing.disconnect();
      listening.abort();
      for (const each of [framer, mount, view, flatTextures, rig.controls]) each?.dispose();
      for (const { geometry, material } of [floor, shapeLines, groundLines]) {
        geometry.dispose();
        material.dispose();
      }
    },
  };
}

function createLines(color: number) {
  const lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color, transparent: true, opacity: 0.55, depthWrite: false }),
  );
  return Object.assign(lines, { matrixAutoUpdate: false, frustumCulled: false, renderOrder: 1 });
}

function setPaths(lines: LineSegments, paths: readonly Path[]): void {
  lines.geometry.dispose();
  lines.geometry = new BufferGeometry().setFromPoints(
    paths.flatMap((path) => path.slice(1).flatMap((end, i) => [path[i], end])),
  );
}
