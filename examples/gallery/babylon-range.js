// The shooter's props: a range with targets, and a rifle that points along +Z.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';

function place(mesh, parent, color, position, rotation = [0, 0, 0]) {
  const material = new StandardMaterial(color);
  material.diffuseColor = Color3.FromHexString(color);
  material.specularColor.setAll(0.12);
  return Object.assign(mesh, {
    parent,
    material,
    position: new Vector3(...position),
    rotation: new Vector3(...rotation),
  });
}

const box = (width, height, depth) => CreateBox('box', { width, height, depth });
const tube = (diameter, height) => CreateCylinder('tube', { diameter, height });
const FORWARDS = [Math.PI / 2, 0, 0];

export function buildRange({ scene, addGrid }) {
  Object.assign(scene, {
    fogMode: Scene.FOGMODE_LINEAR,
    fogStart: 8,
    fogEnd: 28,
    fogColor: Color3.FromHexString('#0b0d12'),
  });
  new HemisphericLight('sky', Vector3.Up()).diffuse.set(0.45, 0.52, 0.65);
  new DirectionalLight('moon', new Vector3(1, -1, 1)).diffuse.set(0.7, 0.65, 0.55);
  addGrid(11, 0.005, '#2a3140');

  const level = new TransformNode('level');
  const knot = CreateTorusKnot('knot', { radius: 0.85, tube: 0.3, radialSegments: 128, tubularSegments: 16 });
  place(knot, level, '#4c6f96', [0, 1.8, 7]);
  place(box(40, 1, 40), level, '#232833', [0, -0.5, 0]);
  place(box(40, 12, 0.5), level, '#303745', [0, 6, 11]);
  place(box(1.5, 1.5, 1.5), level, '#6b5238', [-3.2, 0.75, 7], [0, -0.5, 0]);
  place(box(1, 1, 1), level, '#6b5238', [-3.1, 2, 7], [0, -0.1, 0]);
  place(tube(1.4, 2.4), level, '#7a3b30', [3.2, 1.2, 7]);
  return { level, knot };
}

export function buildRifle() {
  const rifle = new TransformNode('rifle');
  const barrel = Object.assign(new TransformNode('barrel'), { parent: rifle, position: new Vector3(0, 0.02, 0.55) });
  place(tube(0.032, 0.4), barrel, '#3a3e46', [0, 0, 0], FORWARDS);
  place(tube(0.052, 0.07), barrel, '#2a2d33', [0, 0, 0.17], FORWARDS);
  place(box(0.07, 0.1, 0.42), rifle, '#4b515c', [0, 0, 0]);
  place(box(0.06, 0.07, 0.26), rifle, '#6b5238', [0, 0.01, 0.33]);
  place(box(0.045, 0.2, 0.08), rifle, '#3a3e46', [0, -0.13, 0.1], [-0.25, 0, 0]);
  place(box(0.05, 0.1, 0.3), rifle, '#6b5238', [0, -0.02, -0.36]);
  place(tube(0.048, 0.17), rifle, '#2a2d33', [0, 0.078, 0.02], FORWARDS);
  return rifle;
}
