// The ordinary three.js set-up that the larger examples share.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { fittedFov } from './frame.js';

/** Fills the window with a renderer's canvas. `play(frame)` calls `frame(elapsed, time)` before each render. */
export function createStage(renderer) {
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera();
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.enableDamping = true;
  document.body.append(renderer.domElement);

  const resize = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.fov = fittedFov();
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();

  return {
    scene,
    camera,
    controls,
    lookFrom(position, target) {
      camera.position.set(...position);
      controls.target.set(...target);
      const distance = camera.position.distanceTo(controls.target);
      Object.assign(camera, { near: distance / 100, far: distance * 100 }).updateProjectionMatrix();
    },
    play(frame, render = () => renderer.render(scene, camera)) {
      const timer = new THREE.Timer();
      renderer.setAnimationLoop(() => {
        timer.update();
        controls.update(timer.getDelta());
        frame(timer.getDelta(), timer.getElapsed());
        render();
      });
    },
  };
}
