// Shows one preset at a time over a floor, with either renderer.
import * as THREE from 'three';
import { playPresets } from './showroom.js';

export function showPresets(stage, world) {
  const night = new THREE.Color('#0b0d12');
  stage.scene.background = night;
  stage.scene.add(new THREE.GridHelper(20, 20, '#2c3445', '#1a202c').translateY(-0.01));
  playPresets(world, stage.lookFrom);
}
