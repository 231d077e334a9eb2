import { NOISE } from '../scenes.js';
import * as P from './particles.js';

const { STRIDE } = P;
const PRIME_X = 0x1dde90c9;
const PRIME_Y = 0x43c42e4d;
const PRIME_Z = 0x668b6e2f;
const ORIGIN_KEY = Math.imul(0x4b400000, (PRIME_X + PRIME_Y + PRIME_Z) | 0);
const FREQUENCY = NOISE.frequency;
const GAIN = (NOISE.strength * 43.8) / 2 ** 62;

/** One octave of the same simplex curl noise as the `noise` module. Branch-free: its branches would all be coin tosses. */
export function createNoise(state: Float64Array, seed: number): (first: number, end: number, dt: number) => void {
  const base = (seed + ORIGIN_KEY) | 0;
  return (first, end, dt) => {
    const gain = GAIN * dt;
    for (let at = first * STRIDE; at < end * STRIDE; at += STRIDE) {
      const px = state[at] * FREQUENCY;
      const py = state[at + 1] * FREQUENCY;
      const pz = state[at + 2] * FREQUENCY;
      const skew = (px + py + pz) * (1 / 3);
      const i = Math.floor(px + skew) | 0;
      const j = Math.floor(py + skew) | 0;
      const k = Math.floor(pz + skew) | 0;
      const unskew = (i + j + k) * (1 / 6);
      const x0 = px - i + unskew;
      const y0 = py - j + unskew;
      const z0 = pz - k + unskew;
      const cell = (Math.imul(i, PRIME_X) + Math.imul(j, PRIME_Y) + Math.imul(k, PRIME_Z) + base) | 0;
      const xy = ((y0 - x0) * 1e9) >>> 31;
      const yz = ((z0 - y0) * 1e9) >>> 31;
      const xz = ((z0 - x0) * 1e9) >>> 31;
      // Bit n of each says whether corner n has stepped along that axis.
      const stepsX = 0b111000 >> (xy + xz);
      const stepsY = 0b111000 >> (yz + 1 - xy);
      const stepsZ = 0b111000 >> (2 - yz - xz);
      let curlX = 0;
      let curlY = 0;
      let curlZ = 0;
      for (let corner = 0; corner < 4; corner++) {
        const dx = (stepsX >> corner) & 1;
        const dy = (stepsY >> corner) & 1;
        const dz = (stepsZ >> corner) & 1;
        const x = x0 - dx + corner * (1 / 6);
        const y = y0 - dy + corner * (1 / 6);
        const z = z0 - dz + corner * (1 / 6);
        const reach = 0.5 - x * x - y * y - z * z;
        const w = (reach + Math.abs(reach)) * 0.5;
        let bits = (cell + Math.imul(dx, PRIME_X) + Math.imul(dy, PRIME_Y) + Math.imul(dz, PRIME_Z)) | 0;
        bits = Math.imul(bits ^ (bits >>> 15), PRIME_Z);
        bits ^= bits >>> 15;
        const gy = bits << 5;
        const gz = bits << 10;
        const cube = w * w * w;
        const slope = 8 * (bits * x + gy * y + gz * z);
        const sx = (w * bits - slope * x) * cube;
        const sy = (w * gy - slope * y) * cube;
        const sz = (w * gz - slope * z) * cube;
        curlX += sy * (bits << 25) - sz * (bits << 20);
        curlY += sz * (bits << 15) - sx * (bits << 25);
        curlZ += sx * (bits << 20) - sy * (bits << 15);
      }
      state[at + 3] += curlX * gain;
      state[at + 4] += curlY * gain;
      state[at + 5] += curlZ * gain;
    }
  };
}
