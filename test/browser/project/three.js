import { ParticleView } from 'motes/three';
import { MeshCollider } from 'motes/three/collider';
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';

export function drawInThree(world, canvas) {
  const scene = new Scene().add(new ParticleView(world));
  world.addCollisionProvider(new MeshCollider(scene));
  new WebGLRenderer({ canvas }).render(scene, new PerspectiveCamera().translateZ(70));
  return canvas.toDataURL();
}
