import { HalfFloatType, Vector2, WebGLRenderer } from 'three';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

/** A renderer that keeps light brighter than white, and lets it glow. */
export function createBloomingRenderer() {
  const renderer = new WebGLRenderer({ antialias: true, outputBufferType: HalfFloatType });
  renderer.setEffects([new UnrealBloomPass(new Vector2(innerWidth, innerHeight), 0.25, 0.4, 1)]);
  return renderer;
}
