/** Does what a three.js renderer does before it draws, and returns the meshes that it would draw. */
export function prepare(scene, camera) {
  const meshes = [];
  scene.updateMatrixWorld();
  camera.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if (object.isLOD) object.update(camera);
    if (object.isMesh) meshes.push(object);
  });
  return meshes;
}
