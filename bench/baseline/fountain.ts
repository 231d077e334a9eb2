import * as S from '../scenes.js';
import { createNoise } from './noise.js';
import * as P from './particles.js';

// V8 folds a module's own constants, but not imported ones.
const { keyOf, moduleSalt, random, SEED_SALT, STRIDE, salt, sinTurns } = P;
const [LIFETIME, SPEED, SPREAD, HEADING] = [1, 2, 8, 9].map(salt);
const [NOZZLE_RADIUS, NOZZLE_ANGLE] = [0, 1].map((purpose) => moduleSalt('circle', purpose));
const NOISE_SALT = moduleSalt('noise', 0);

const { DT, GRAVITY, DRAG, BOUNCE } = S;
const DECAY = Math.exp(-DRAG * DT);
const FALL = (-GRAVITY * DT * DT) / 2;
const GAIN = -GRAVITY * DT * DECAY;
const CAP_HEIGHT = 1 - Math.cos((S.CONE_DEGREES * Math.PI) / 180);

/** Within this of the ground, a particle is on it. */
const TOUCH = 1e-6;

const PALETTE = Int32Array.from({ length: 256 }, (_, entry) => {
  const channels = [0, 1, 2, 3].map((channel) =>
    S.overLife(
      S.COLORS.map((color) => color[channel]),
      entry / 255,
    ),
  );
  return channels.reduce((word, value, channel) => word | (Math.round(255 * value) << (8 * channel)), 0);
});

// The size curve has its knee at 0.5, so it is a line plus a multiple of |age − 0.5|: no branch.
const [SIZE_AT_BIRTH, SIZE_AT_KNEE, SIZE_AT_DEATH] = S.SIZES;
const SIZE_SLOPE = SIZE_AT_DEATH - SIZE_AT_BIRTH;
const SIZE_BEND = SIZE_AT_DEATH + SIZE_AT_BIRTH - 2 * SIZE_AT_KNEE;

// The words of `live`: the count, and then two for each emitter.
const COUNT = 0;
const NEXT_ID = 1;
const SEED = 2;

/**
 * The `ballistic`, `fountain`, `noise` and `many` scenes. Several emitters make a pool: each has its own clock
 * and random numbers, and their particles lie mixed in one array, which one loop moves and draws.
 */
export function createFountain({ name, rate, lifetime, perEmitter }: P.Scene, seed: number, emitters = 1) {
  const capacity = emitters * (rate > 0 ? Math.ceil(rate * (lifetime.max + DT)) + 1 : perEmitter);
  const state = new Float64Array(capacity * STRIDE);
  const ids = new Int32Array(capacity);
  const seeds = new Float32Array(capacity);
  const positionSize = new Float32Array(rate > 0 ? 4 * capacity : 0);
  const color = new Int32Array(rate > 0 ? capacity : 0);
  const live = new Int32Array(1 + 2 * emitters);
  for (let emitter = 0; emitter < emitters; emitter++) live[2 * emitter + SEED] = P.emitterSeedOf(seed + emitter);
  const addNoise = name === 'noise' ? createNoise(state, (live[SEED] + NOISE_SALT) | 0) : undefined;
  const owed = new Float64Array(emitters);

  function frame(): void {
    if (rate === 0) {
      if (live[NEXT_ID] === 0) bear(0, perEmitter);
      else coast();
      return;
    }
    addNoise?.(0, live[COUNT], DT);
    moveAndDraw();
    for (let emitter = 0; emitter < emitters; emitter++) {
      const earned = owed[emitter] + rate * DT;
      const births = (earned + 1e-6) | 0;
      owed[emitter] = earned - births;
      if (births > 0) bear(emitter, births);
    }
  }

  function coast(): void {
    for (let at = (live[COUNT] - 1) * STRIDE; at >= 0; at -= STRIDE) {
      const vx = state[at + 3];
      const vy = state[at + 4];
      const vz = state[at + 5];
      const age = state[at + 6] + state[at + 7] * DT;
      state[at] += vx * DT;
      state[at + 1] += vy * DT + FALL;
      state[at + 2] += vz * DT;
      state[at + 3] = vx * DECAY;
      state[at + 4] = vy * DECAY + GAIN;
      state[at + 5] = vz * DECAY;
      state[at + 6] = age;
      if (age >= 1) remove(at / STRIDE);
    }
  }

  /** Backwards, so that the particle that fills a hole has been moved and drawn already. */
  function moveAndDraw(): void {
    for (let i = live[COUNT] - 1; i >= 0; i--) {
      const at = i * STRIDE;
      const age = state[at + 6] + state[at + 7] * DT;
      if (age >= 1) {
        remove(i);
        continue;
      }
      const vx = state[at + 3];
      const vy = state[at + 4];
      const vz = state[at + 5];
      const oldY = state[at + 1];
      let y = oldY + vy * DT + FALL;
      let newVy = vy * DECAY + GAIN;
      let span = DT;
      let decay = DECAY;
      if (y <= TOUCH) {
        if (oldY > TOUCH) {
          const share = oldY / (oldY - y);
          span *= share;
          decay = 1 + (DECAY - 1) * share;
          newVy = vy + (newVy - vy) * share;
          if (newVy < 0) newVy *= -BOUNCE;
        } else if (newVy < 0) {
          newVy = 0;
        }
        y = 0;
      }
      const x = state[at] + vx * span;
      const z = state[at + 2] + vz * span;
      state[at] = x;
      state[at + 1] = y;
      state[at + 2] = z;
      state[at + 3] = vx * decay;
      state[at + 4] = newVy;
      state[at + 5] = vz * decay;
      state[at + 6] = age;
      draw(i, x, y, z, age);
    }
  }

  function remove(i: number): void {
    const last = --live[COUNT];
    for (let part = 0; part < STRIDE; part++) state[i * STRIDE + part] = state[last * STRIDE + part];
    for (let part = 0; part < 4; part++) positionSize[4 * i + part] = positionSize[4 * last + part];
    color[i] = color[last];
    ids[i] = ids[last];
    seeds[i] = seeds[last];
  }

  /** The first is born `firstSpan` before the end of the step, and each of the others `gap` later. */
  function bear(emitter: number, births: number): void {
    const gap = rate > 0 ? 1 / rate : 0;
    const firstSpan = rate > 0 ? (owed[emitter] + births - 1) * gap : DT;
    const emitterSeed = live[2 * emitter + SEED];
    const nextId = 2 * emitter + NEXT_ID;
    for (let born = 0; born < births; born++) {
      const i = live[COUNT]++;
      const at = i * STRIDE;
      const key = keyOf(emitterSeed, live[nextId]);
      ids[i] = live[nextId]++;
      seeds[i] = random(key, SEED_SALT);
      const span = firstSpan - born * gap;
      const decay = Math.exp(-DRAG * span);
      const radius = S.NOZZLE_RADIUS * Math.sqrt(random(key, NOZZLE_RADIUS));
      const angle = random(key, NOZZLE_ANGLE);
      const speed = S.SPEED.min + (S.SPEED.max - S.SPEED.min) * random(key, SPEED);
      const depth = random(key, SPREAD) * CAP_HEIGHT;
      const ring = Math.sqrt(depth * (2 - depth)) * speed;
      const heading = random(key, HEADING);
      let vx = ring * sinTurns(heading + 0.25);
      let vy = (1 - depth) * speed;
      let vz = -ring * sinTurns(heading);
      const ageRate = 1 / (lifetime.min + (lifetime.max - lifetime.min) * random(key, LIFETIME));
      const x = radius * sinTurns(angle + 0.25);
      const z = radius * sinTurns(angle);
      if (addNoise) {
        state[at] = x;
        state[at + 1] = S.NOZZLE_HEIGHT;
        state[at + 2] = z;
        state[at + 3] = state[at + 4] = state[at + 5] = 0;
        addNoise(i, i + 1, span);
        vx += state[at + 3];
        vy += state[at + 4];
        vz += state[at + 5];
      }
      state[at] = x + vx * span;
      state[at + 1] = S.NOZZLE_HEIGHT + (vy - (GRAVITY * span) / 2) * span;
      state[at + 2] = z + vz * span;
      state[at + 3] = vx * decay;
      state[at + 4] = (vy - GRAVITY * span) * decay;
      state[at + 5] = vz * decay;
      state[at + 6] = ageRate * span;
      state[at + 7] = ageRate;
      if (rate > 0) draw(i, state[at], state[at + 1], state[at + 2], state[at + 6]);
    }
  }

  function draw(i: number, x: number, y: number, z: number, age: number): void {
    positionSize[4 * i] = x;
    positionSize[4 * i + 1] = y;
    positionSize[4 * i + 2] = z;
    positionSize[4 * i + 3] = SIZE_AT_KNEE + SIZE_SLOPE * (age - 0.5) + SIZE_BEND * Math.abs(age - 0.5);
    color[i] = PALETTE[(age * 255 + 0.5) | 0];
  }

  return { state, ids, seeds, positionSize, color, frame, count: () => live[COUNT] };
}
