import type { Arena } from './arena.js';
import { BOX, Box3At, Cadence, EmitterAt, END_FRAME, FrameAt, TARGET_FRAME } from './generated/layout.js';

/** The whole numbers that are saved, by name. */
const COUNTERS = [
  ['count', EmitterAt.count],
  ['nextId', EmitterAt.nextId],
  ['nextDraw', EmitterAt.nextDraw],
  ['pluginDraws', EmitterAt.pluginDraws],
] as const;

const CLOCKS = [
  ['time', EmitterAt.time],
  ['loopTime', EmitterAt.loopTime],
  ['loopNumber', EmitterAt.loopNumber],
  ['owed', EmitterAt.owed],
  ['owedByDistance', EmitterAt.owedByDistance],
  ['dropped', EmitterAt.dropped],
] as const;

/** How far an emitter has got. */
export type Progress = Record<(typeof COUNTERS | typeof CLOCKS)[number][0], number>;

/** Where an emitter's last step left it, and how fast: three words of each. */
const POSE = [
  END_FRAME + FrameAt.x,
  END_FRAME + FrameAt.y,
  END_FRAME + FrameAt.z,
  END_FRAME + FrameAt.translation,
  END_FRAME + FrameAt.offset,
  EmitterAt.velocity,
];

export const POSE_WORDS = 18;

/** Anything that numbers can be written to. */
export type Numbers = { [index: number]: number };

/** An emitter's record by name, and the kernels that work on one emitter. */
export abstract class EmitterRecord {
  readonly arena: Arena;
  /** What the kernels take. */
  readonly address: number;

  constructor(arena: Arena, address: number) {
    this.arena = arena;
    this.address = address;
  }

  /** Makes sure that its program is where the kernels will look for it. */
  abstract admit(): void;

  /** Of the living, or fading. */
  abstract get hasTrails(): boolean;

  get count(): number {
    return this.arena.i32[(this.address + EmitterAt.count) >> 2];
  }

  set count(count: number) {
    this.setWord(EmitterAt.count, count);
  }

  get seed(): number {
    return this.word(EmitterAt.seed);
  }

  get time(): number {
    return this.arena.f64[(this.address + EmitterAt.time) >> 3];
  }

  set time(time: number) {
    this.arena.f64[(this.address + EmitterAt.time) >> 3] = time;
  }

  get loopTime(): number {
    return this.arena.f64[(this.address + EmitterAt.loopTime) >> 3];
  }

  set loopTime(loopTime: number) {
    this.arena.f64[(this.address + EmitterAt.loopTime) >> 3] = loopTime;
  }

  get loopNumber(): number {
    return this.arena.f64[(this.address + EmitterAt.loopNumber) >> 3];
  }

  /** The length of its latest step. */
  get dt(): number {
    return this.arena.f64[(this.address + EmitterAt.dt) >> 3];
  }

  get dropped(): number {
    return this.arena.f64[(this.address + EmitterAt.dropped) >> 3];
  }

  get emitting(): boolean {
    return this.arena.u8[this.address + EmitterAt.emitting] !== 0;
  }

  get recording(): number {
    return this.arena.u8[this.address + EmitterAt.recording];
  }

  /** Something is alive, or a birth is scheduled. */
  get isBusy(): boolean {
    this.admit();
    return this.arena.kernels.isBusy(this.address) !== 0;
  }

  setIdentity(slot: number, seed: number): void {
    this.setWord(EmitterAt.slot, slot);
    this.setWord(EmitterAt.seed, seed);
  }

  /** @param horizon - Births longer than this before a step's end are numbered and skipped. */
  setPace(timeScale: number, emitting: boolean, horizon: number): void {
    const { f64, u8 } = this.arena;
    f64[(this.address + EmitterAt.timeScale) >> 3] = timeScale;
    f64[(this.address + EmitterAt.horizon) >> 3] = horizon;
    u8[this.address + EmitterAt.emitting] = Number(emitting);
  }

  /** `Call` bits, `Recording` bits, and whether a hook may push its particles. */
  setCalls(calls: number, recording: number, hooked: boolean): void {
    const { u8 } = this.arena;
    u8[this.address + EmitterAt.calls] = calls;
    u8[this.address + EmitterAt.recording] = recording;
    u8[this.address + EmitterAt.hooked] = Number(hooked);
    // This follows every edit, which may have moved the column.
    this.setWord(EmitterAt.evenRadii, 0);
  }

  /** How many scheduled births the coming step may have. Below 0, any number. */
  allow(births: number): void {
    this.arena.f64[(this.address + EmitterAt.allowance) >> 3] = births < 0 ? Number.POSITIVE_INFINITY : births;
  }

  nextPluginDraw(): number {
    return this.arena.i32[(this.address + EmitterAt.pluginDraws) >> 2]++;
  }

  /** Back to time 0, with no particles. */
  rewind(delay: number): void {
    for (let i = 0; i < COUNTERS.length; i++) this.setWord(COUNTERS[i][1], 0);
    for (let i = 0; i < CLOCKS.length; i++) this.arena.f64[(this.address + CLOCKS[i][1]) >> 3] = 0;
    this.loopTime = 0 - delay;
  }

  /** Counters come first, as signed words. */
  progressNumbers(): number[] {
    return [
      ...COUNTERS.map(([, at]) => this.word(at)),
      ...CLOCKS.map(([, at]) => this.arena.f64[(this.address + at) >> 3]),
    ];
  }

  saveProgress(saved: Progress): void {
    for (const [name, at] of COUNTERS) saved[name] = this.word(at) >>> 0;
    for (const [name, at] of CLOCKS) saved[name] = this.arena.f64[(this.address + at) >> 3];
  }

  loadProgress(saved: Progress): void {
    for (const [name, at] of COUNTERS) this.setWord(at, saved[name]);
    for (const [name, at] of CLOCKS) this.arena.f64[(this.address + at) >> 3] = saved[name];
  }

  savePose(): Int32Array {
    const pose = new Int32Array(POSE_WORDS);
    for (let i = 0; i < POSE_WORDS; i++) pose[i] = this.word(POSE[(i / 3) | 0] + 4 * (i % 3));
    return pose;
  }

  loadPose(pose: Int32Array): void {
    for (let i = 0; i < POSE_WORDS; i++) this.setWord(POSE[(i / 3) | 0] + 4 * (i % 3), pose[i]);
    this.settle();
  }

  /**
   * Sets the frame that it will have reached by the end of the next steps or, with `teleport`, at once.
   *
   * @param frame - Three axes, the translation and the offset, four numbers apart.
   */
  aim(frame: ArrayLike<number>, teleport: boolean): void {
    const { f32, kernels } = this.arena;
    const target = (this.address + TARGET_FRAME) >> 2;
    for (let at = 0; at < FrameAt.origin >> 2; at++) f32[target + at] = frame[at];
    this.admit();
    kernels.place(this.address, teleport ? 1 : 0);
  }

  /** `aim` for a new translation alone: the three numbers from `at`. */
  slide(numbers: readonly number[], at: number): void {
    const { f32, kernels } = this.arena;
    const translation = (this.address + TARGET_FRAME + FrameAt.translation) >> 2;
    f32[translation] = numbers[at];
    f32[translation + 1] = numbers[at + 1];
    f32[translation + 2] = numbers[at + 2];
    kernels.slide(this.address);
  }

  /** Its `Cadence` bits. */
  get cadence(): number {
    return this.arena.u8[this.address + EmitterAt.cadence];
  }

  /** What `cadence` is until fixed steps have had a say, and so what a snapshot need not hold. */
  get plainCadence(): number {
    return this.arena.u8[this.address + EmitterAt.pending] ? Cadence.moved : 0;
  }

  set cadence(cadence: number) {
    this.arena.u8[this.address + EmitterAt.cadence] = cadence;
  }

  /** The velocity that births inherit, instead of the one that it measures. */
  giveVelocity(velocity: ArrayLike<number> | undefined): void {
    const { u8, f32 } = this.arena;
    u8[this.address + EmitterAt.hasGivenVelocity] = velocity ? 1 : 0;
    for (let axis = 0; velocity && axis < 3; axis++)
      f32[((this.address + EmitterAt.givenVelocity) >> 2) + axis] = velocity[axis];
  }

  /** @param translation - That of its latest transform, from the new origin. */
  shiftOrigin(shift: readonly number[], translation: readonly number[]): void {
    const { f32, kernels } = this.arena;
    const low = (BOX + Box3At.low) >> 2;
    this.admit();
    f32.set(shift, low);
    f32.set(
      shift.map((part) => part - Math.fround(part)),
      (BOX + Box3At.high) >> 2,
    );
    kernels.shiftParticles(this.address);
    f32.set([...translation, 0], low);
    kernels.shiftFrames(this.address);
    this.settle();
  }

  /** Its particles have no step to be interpolated over. */
  holdStill(): void {
    this.arena.kernels.holdStill(this.address);
  }

  /** Before its columns or its program change, which would leave interpolation nothing to go by. */
  protected markAll(): void {
    if (this.arena.u8[this.address + EmitterAt.isUnmarked]) this.arena.kernels.markAll(this.address);
  }

  /** From now on a program may write to its velocities, so they no longer tell where a particle came from. */
  lendVelocities(): void {
    this.arena.kernels.stopRetracing(this.address);
    this.arena.u8[this.address + EmitterAt.lendsVelocities] = 1;
  }

  /** Its providers are being shown where particles will be, before those have moved. */
  get movesLate(): boolean {
    return this.word(EmitterAt.unmoved) > 0;
  }

  /** Before anything reads its positions or velocities. A provider that does so once is likely to again. */
  finishMove(): void {
    if (this.movesLate) this.lendMotion();
  }

  /** From now on it takes no short cut that would show in its positions, velocities or ages, or rely on them. */
  lendMotion(): void {
    this.arena.u8[this.address + EmitterAt.showsMotion] = 1;
    this.markAll();
    if (this.movesLate) this.arena.kernels.finishMove(this.address);
  }

  /** Writes the axes and origin of the frame that is shown into a column-major matrix. */
  readShownFrame(matrix: Numbers): void {
    const { f32, kernels } = this.arena;
    this.admit();
    const frame = kernels.findShownFrame(this.address) >> 2;
    for (let i = 0; i < 12; i++) matrix[i] = f32[frame + i];
    for (let row = 0; row < 3; row++) matrix[12 + row] = f32[frame + (FrameAt.origin >> 2) + row];
    matrix[15] = 1;
  }

  /** Takes a point from the effect's frame to the world: at the end of this step, or else at the latest transform. */
  locate(out: Numbers, point: ArrayLike<number>, inStep: boolean): void {
    const { f32 } = this.arena;
    const frame = (this.address + (inStep ? END_FRAME : TARGET_FRAME)) >> 2;
    for (let row = 0; row < 3; row++) {
      let sum = f32[frame + (FrameAt.origin >> 2) + row];
      for (let axis = 0; axis < 3; axis++) sum += f32[frame + (FrameAt.x >> 2) + 4 * axis + row] * point[axis];
      out[row] = sum;
    }
  }

  /** The box round the particles' centres, in the emitter's space. */
  measureCenters(low: Numbers, high: Numbers): void {
    const { f32, kernels } = this.arena;
    this.finishMove();
    kernels.measureCenters(this.address);
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = f32[((BOX + Box3At.low) >> 2) + axis];
      high[axis] = f32[((BOX + Box3At.high) >> 2) + axis];
    }
  }

  /** Widens a box, the six numbers from `at`, to hold all that it draws, in the world. */
  widenToDrawn(box: Numbers, at: number): void {
    const { f32, kernels } = this.arena;
    if (this.count === 0 && !this.hasTrails) return;
    this.admit();
    this.finishMove();
    kernels.measureDrawn(this.address);
    for (let axis = 0; axis < 3; axis++) {
      const low = f32[((BOX + Box3At.low) >> 2) + axis];
      const high = f32[((BOX + Box3At.high) >> 2) + axis];
      // A NaN comes of an infinite particle, which is not drawn, but others may be anywhere.
      if (!(low >= box[at + axis])) box[at + axis] = Number.isNaN(low) ? Number.NEGATIVE_INFINITY : low;
      if (!(high <= box[at + 3 + axis])) box[at + 3 + axis] = Number.isNaN(high) ? Number.POSITIVE_INFINITY : high;
    }
  }

  /** Tells bounds that what is drawn reaches this many times as far as its settings say. Returns whether that is news. */
  noteOversize(factor: number): boolean {
    const at = (this.address + EmitterAt.oversize) >> 2;
    const isNews = Math.fround(factor) > Math.max(this.arena.f32[at], 1);
    if (isNews) this.arena.f32[at] = factor;
    return isNews;
  }

  /** Derives what follows from the end frame and the program. */
  settle(): void {
    this.admit();
    this.arena.kernels.settle(this.address);
  }

  changeSpace(): void {
    this.admit();
    this.arena.kernels.changeSpace(this.address);
  }

  fillUniformColumns(): void {
    this.admit();
    this.arena.kernels.fillUniformColumns(this.address);
  }

  countComingBirths(): number {
    this.admit();
    return this.arena.kernels.countComingBirths(this.address);
  }

  secondsToNextEnd(): number {
    this.admit();
    return this.arena.kernels.secondsToNextEnd(this.address);
  }

  protected word(field: number): number {
    return this.arena.i32[(this.address + field) >> 2];
  }

  protected setWord(field: number, value: number): void {
    this.arena.i32[(this.address + field) >> 2] = value;
  }
}
