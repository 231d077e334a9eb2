import { type Camera, LOD, Matrix4, type Object3D } from 'three';
import type { DrawList } from '../../render/draw-list.js';

/** Renders that nest deeper than this share the last pass. */
const MOST_PASSES = 4;

/** The meshes and buffers of one render. */
export class Pass {
  readonly meshes: Object3D[] = [];
  /** For each mesh, whether the renderer has collected it and has yet to draw it. */
  readonly turns: { isWaiting: boolean }[] = [];
  readonly draws: DrawList;
  /** 0 unless the render is nested in another. */
  readonly level: number;
  /** How many of its meshes are waiting. */
  waiting = 0;
  #camera: Camera | undefined;
  readonly #pose = new Matrix4();

  constructor(level: number, createDraws: (pass: Pass) => DrawList) {
    this.level = level;
    this.draws = createDraws(this);
  }

  /** Starts a render, unless that would spoil one that is under way. */
  claim(camera: Camera): boolean {
    const isSameView = camera === this.#camera && this.#pose.equals(camera.matrixWorld);
    if (this.waiting > 0 && !isSameView && this.level < MOST_PASSES - 1) return false;
    this.#camera = camera;
    this.#pose.copy(camera.matrixWorld);
    this.waiting = 0;
    return true;
  }
}

/**
 * The parent of a view's meshes. Both renderers call a LOD's `update` with the camera just before they collect its
 * children.
 *
 * A mirror renders the scene from inside another render, which has yet to draw what it collected, so each level of
 * nesting has a pass of its own. A pass's meshes are children only until they have been drawn: exporters and bounding
 * boxes would take their quads for part of the scene.
 */
export class Passes extends LOD {
  readonly #passes: Pass[] = [];
  readonly #createDraws: (pass: Pass) => DrawList;
  readonly #refresh: (pass: Pass, camera: Camera) => void;
  readonly #none: Object3D[] = [];

  constructor(createDraws: (pass: Pass) => DrawList, refresh: (pass: Pass, camera: Camera) => void) {
    super();
    this.#createDraws = createDraws;
    this.#refresh = refresh;
    this.#passes.push(new Pass(0, createDraws));
  }

  override update(camera: Camera): void {
    const passes = this.#passes;
    let level = 0;
    while (!passes[level].claim(camera)) passes[++level] ??= new Pass(level, this.#createDraws);
    const pass = passes[level];
    this.#refresh(pass, camera);
    for (let i = 0; i < pass.meshes.length; i++) {
      pass.turns[i].isWaiting = pass.meshes[i].visible;
      if (pass.meshes[i].visible) pass.waiting++;
    }
    this.children = pass.waiting > 0 ? pass.meshes : this.#none;
  }

  /** This is how `WebGLRenderer.compile` finds materials, so every look is given a mesh first. */
  override traverse(callback: (object: Object3D) => unknown): void {
    const [{ draws, meshes, waiting }] = this.#passes;
    if (waiting === 0) draws.prime();
    callback(this);
    for (const mesh of [...meshes]) callback(mesh);
  }

  /** A copy, as `Object3D.copy` makes of a view's children, is an empty node. */
  override clone(): this {
    return new LOD() as this;
  }

  join(pass: Pass, mesh: Object3D): void {
    mesh.parent = this;
    const turn = { isWaiting: false };
    pass.meshes.push(mesh);
    pass.turns.push(turn);
    // A mesh may be drawn more than once: for each of its materials, or each eye.
    mesh.onAfterRender = () => {
      if (turn.isWaiting && --pass.waiting === 0) this.endRenders(pass.level);
      turn.isWaiting = false;
    };
  }

  leave(pass: Pass, mesh: Object3D): void {
    mesh.parent = null;
    const index = pass.meshes.indexOf(mesh);
    pass.meshes.splice(index, 1);
    pass.turns.splice(index, 1);
  }

  /** Also called between frames, in case a render never drew its meshes. */
  endRenders(level = 0): void {
    for (let i = level; i < this.#passes.length; i++) this.#passes[i].waiting = 0;
    this.children = level > 0 ? this.#passes[level - 1].meshes : this.#none;
  }

  /** Disposes of every mesh. The next render makes new ones. */
  release(): void {
    for (const { draws } of this.#passes) draws.release();
  }

  disposeOfDraws(): void {
    for (const { draws } of this.#passes) draws.dispose();
  }
}
