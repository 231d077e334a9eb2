// The glTF model that the effect is tried on.
import { batch, signal } from '@preact/signals';
import { del, get, set } from 'idb-keyval';
import type { AnimationClip, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { ServedFile } from '../../protocol/edit-session.js';
import { isModelFile, loadGltf, loadGltfFiles } from '../files/gltf.js';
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

const storeKey = () => `motes-editor:model:${session.value?.effect.path ?? ''}`;

/** The model that the editor was started with, or else the one that it had before a reload. */
export async function openFirstModel(): Promise<void> {
  const served = session.value?.model;
  if (served) return void (await open(served.name, loadGltf(served.url), served.offsets));
  const files = await get<File[]>(storeKey()).catch(() => undefined);
  if (files) await openModelFiles(files);
}

export async function openModelFiles(files: readonly File[]): Promise<void> {
  const main = files.find(isModelFile);
  if (!main) return;
  const served = session.value?.model;
  // Browsers round a file's time.
  const isServed =
    served?.name === main.name && served.size === main.size && Math.abs(served.lastModified - main.lastModified) < 2;
  const loading = loadGltfFiles(main, files);
  if (!(await open(main.name, loading, isServed ? served.offsets : undefined))) return;
  const { missing } = await loading;
  if (missing.length > 0)
    notify(
      'warning',
      `${main.name} needs more files. Choose or drop them together with it.`,
      missing,
      () => model.value,
    );
  // Without storage the model has to be loaded again after a reload, but its offsets are still kept.
  await set(storeKey(), files).catch(() => {});
}

export function closeModel(): void {
  model.value = undefined;
  frameEffect();
  del(storeKey()).catch(() => {});
}

/** Without `offsets`, its attachment file is one to download. */
async function open(name: string, loading: Promise<GLTF>, offsets?: ServedFile): Promise<boolean> {
  try {
    const { scene, animations } = await loading;
    const identity = () => offsetsFile.path.value ?? offsetsFile.name.value;
    const left = offsetsFile.isChanged.value ? { name: offsetsFile.name.value, identity: identity() } : undefined;
    await offsetsFile.open(offsets ?? { name: name.replace(/\.\w+$/, '.attachments.json'), text: '' });
    if (left && left.identity !== identity()) {
      const detail = 'They are kept in this browser. Open their model again to save them.';
      notify('warning', `${left.name} has unsaved offsets`, [detail], identity);
    }
    batch(() => {
      clipIndex.value = -1;
      model.value = { name, root: scene, nodes: listNodes(scene, 0), clips: animations };
      leftTab.value = 'Attachment';
      frameEffect();
    });
    return true;
  } catch (cause) {
    notifyFailure(`${name} could not be loaded`, cause, () => model.value);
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
