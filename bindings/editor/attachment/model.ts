// The glTF model that the effect is tried on.
import { batch, signal } from '@preact/signals';
import { del, get, set } from 'idb-keyval';
import { type AnimationClip, LoadingManager, type Object3D } from 'three';
import { session } from '../files/server.js';
import { notify, notifyFailure } from '../model/notices.js';
import { frameEffect, leftTab } from '../model/workspace.js';
import { offsetsFile } from './offsets.js';

export interface ModelNode {
  /** What an attachment file calls it. */
  readonly name: string;
  readonly object: Object3D;
  readonly depth: number;
}

export interface Model {
  readonly name: string;
  readonly root: Object3D;
  readonly nodes: readonly ModelNode[];
  readonly clips: readonly AnimationClip[];
}

export const model = signal<Model | undefined>(undefined);
export const isSwinging = signal(false);
/** The index of the animation that plays, or -1. */
export const clipIndex = signal(-1);
export const handleMode = signal<'translate' | 'rotate'>('translate');

export const isModelFile = (file: File) => /\.(glb|gltf)$/i.test(file.name);

const storeKey = () => `motes-editor:model:${session.value?.effect.path ?? ''}`;

/** The model that the editor was started with, or else the one that it had before a reload. */
export async function openFirstModel(): Promise<void> {
  const served = session.value?.model;
  if (served) return void (await open(served.name, served.url));
  const files = await get<File[]>(storeKey()).catch(() => undefined);
  if (files) await openModelFiles(files);
}

/** A .gltf file comes with its buffers and images. Nothing else that it names is fetched. */
export async function openModelFiles(files: readonly File[]): Promise<void> {
  const main = files.find(isModelFile);
  if (!main) return;
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const name = url.split('/').at(-1) ?? '';
    const found = urls.get(name) ?? urls.get(decodeURIComponent(name));
    if (!found) missing.add(name);
    return found ?? 'data:,';
  });
  // Without storage the model has to be loaded again after a reload, but its offsets are still kept.
  if (await open(main.name, main.name, manager)) await set(storeKey(), files).catch(() => {});
  if (missing.size > 0)
    notify('warning', `${main.name} needs more files. Choose or drop them together with it.`, [...missing]);
  for (const url of urls.values()) URL.revokeObjectURL(url);
}

export function closeModel(): void {
  model.value = undefined;
  frameEffect();
  del(storeKey()).catch(() => {});
}

async function open(name: string, url: string, manager = new LoadingManager()): Promise<boolean> {
  try {
    const [{ GLTFLoader }, { MeshoptDecoder }] = await Promise.all([
      import('three/addons/loaders/GLTFLoader.js'),
      import('three/addons/libs/meshopt_decoder.module.js'),
    ]);
    const { scene, animations } = await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).loadAsync(url);
    if (!scene) throw new Error('It has no scene.');
    const served = session.value?.model;
    await offsetsFile.open(
      served?.name === name ? served.offsets : { name: name.replace(/\.\w+$/, '.attachments.json'), text: '' },
    );
    batch(() => {
      clipIndex.value = -1;
      model.value = { name, root: scene, nodes: listNodes(scene, 0), clips: animations };
      leftTab.value = 'Attachment';
      frameEffect();
    });
    return true;
  } catch (cause) {
    notifyFailure(`${name} could not be loaded`, cause);
    return false;
  }
}

/** The loader tidies names, and keeps the file's own, which every engine knows. Only a repeated one needs the loader's. */
function listNodes(parent: Object3D, depth: number): ModelNode[] {
  return parent.children.flatMap((object) => {
    const written: string | undefined = object.userData.name;
    if (written === undefined) return listNodes(object, depth);
    const isRepeat = /_\d+$/.test(object.name) && object.name.length > written.length;
    return [{ name: isRepeat ? object.name : written, object, depth }, ...listNodes(object, depth + 1)];
  });
}
