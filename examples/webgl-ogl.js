import { ParticleWorld } from 'motes';
import { fire } from 'motes/presets';
import { ParticleView } from 'motes/webgl';
import { Box, Camera, Mesh, NormalProgram, Orbit, Renderer } from 'ogl';
import { showStats } from './gallery/frame.js';

const renderer = new Renderer({ width: innerWidth, height: innerHeight, dpr: devicePixelRatio });
const { gl } = renderer;
document.body.append(gl.canvas);
const camera = new Camera(gl, { aspect: innerWidth / innerHeight });
camera.position.set(3, 2, 6);
addEventListener('resize', () => {
  renderer.setSize(innerWidth, innerHeight);
  camera.perspective({ aspect: innerWidth / innerHeight });
});
const orbit = new Orbit(camera);
const block = new Mesh(gl, { geometry: new Box(gl), program: new NormalProgram(gl) });
block.position.y = -0.5;

const world = new ParticleWorld();
const view = new ParticleView(world, gl);
world.add(fire);
showStats(world);

let last;
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  world.update((now - (last ?? now)) / 1000);
  last = now;
  orbit.update();
  renderer.render({ scene: block, camera });
  view.draw(camera.projectionMatrix, camera.viewMatrix);
});
