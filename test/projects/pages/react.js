// A Strict Mode app that draws on demand, on 64 × 64 pixels that span 64 units.
import { Canvas, useFrame } from '@react-three/fiber';
import { Effect, Particles, useOneShot, useParticleWorld } from 'motes/r3f';
import { createRef, createElement as h, StrictMode, Suspense, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

export const seen = { ref: createRef(), frames: 0, finished: 0 };
const root = createRoot(document.body.appendChild(document.createElement('div')));
const never = new Promise(() => {});

function Inside({ shot, suspends, effect }) {
  seen.world = useParticleWorld();
  seen.shoot = useOneShot(shot);
  useFrame(() => seen.frames++);
  useEffect(() => {
    seen.atMount = seen.ref.current;
  }, []);
  const waiting = h(() => {
    if (suspends) throw never;
  });
  const onFinished = () => seen.finished++;
  return h(Suspense, null, effect && h(Effect, { ...effect, ref: seen.ref, onFinished }), waiting);
}

export function render(props) {
  const canvas = { flat: true, orthographic: true, frameloop: 'demand', style: { width: 64, height: 64 } };
  const camera = { position: [0, 0, 100] };
  const gl = { alpha: false, preserveDrawingBuffer: true };
  const particles = props && h(Particles, null, h(Inside, props));
  root.render(h(StrictMode, null, h(Canvas, { ...canvas, camera, gl }, particles)));
}

export const picture = () => document.querySelector('canvas')?.toDataURL();

/** How many frames are drawn in the next few that the browser offers. */
export async function framesDrawn() {
  const before = seen.frames;
  for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
  return seen.frames - before;
}
