import type { Importer } from '../toolkit/importer.js';
import { companions } from './companions.js';
import { isUnityFile } from './documents.js';
import { fromUnity, type UnityOptions } from './from-unity.js';

export const unity: Importer<'unity', UnityOptions> = {
  format: 'unity',
  tool: 'Unity',
  title: 'a Unity prefab or scene',
  sign: 'saved as text',
  syntax: 'text',
  recognises: isUnityFile,
  read: fromUnity,
  options: { files: null },
  companions,
  example: 'Assets/Prefabs/Fire.prefab --out fire.json',
};
