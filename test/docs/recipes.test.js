// docs.test.js runs the recipes that need only Motes.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command, examplesIn, linkedProject, ROOT } from '../package/support.js';

test('the index leads to every recipe', () => {
  const index = readFileSync(join(ROOT, 'docs/recipes/README.md'), 'utf8');
  expect(readdirSync(join(ROOT, 'docs/recipes')).filter((file) => !index.includes(`(${file})`))).toEqual(['README.md']);
});

/** A cube of side 1, which its one bone has carried to x = 10. */
const CHARACTER = `
import * as THREE from 'three';
const geometry = new THREE.BoxGeometry();
const each = (values) => Array(geometry.attributes.position.count).fill(values).flat();
geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([0, 0, 0, 0]), 4));
geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
const bone = new THREE.Bone();
export const skinnedMesh = new THREE.SkinnedMesh(geometry).add(bone);
skinnedMesh.bind(new THREE.Skeleton([bone]));
bone.position.x = 10;
skinnedMesh.updateMatrixWorld();`;

test('the dissolve starts on the skin, where the bones have put it', async () => {
  const project = linkedProject();
  symlinkSync(join(ROOT, 'node_modules/three'), join(project, 'node_modules/three'), 'junction');
  const [{ code }] = examplesIn('docs/recipes/dissolve.md');
  const look = 'world.update(0.01); console.log(JSON.stringify(world.effects[0].emitters[0].bounds()));';
  const files = { 'package.json': '{ "type": "module" }', 'character.js': CHARACTER, 'main.js': code + look };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const { min, max } = JSON.parse(await command(project, process.execPath, 'main.js'));
  expect(min[0]).toBeCloseTo(9.5, 1);
  expect(max[0]).toBeCloseTo(10.5, 1);
});
