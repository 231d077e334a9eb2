import { DirectionalLight, HemisphereLight, type Light } from 'three';

/** For models and `lit` particles, which are black without them. */
export function createLights(): Light[] {
  const sun = new DirectionalLight(0xffffff, 2.2);
  sun.position.set(2, 4, 3);
  return [sun, new HemisphereLight(0xdde6ff, 0x30333c, 1.8)];
}
