import { LoadingManager } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

export const isModelFile = (file: File) => /\.(glb|gltf)$/i.test(file.name);

export async function loadGltf(url: string, manager = new LoadingManager()): Promise<GLTF> {
  const [{ GLTFLoader }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  const gltf = await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).loadAsync(url);
  if (!gltf.scene) throw new Error('It has no scene.');
  return gltf;
}

/** A .gltf file comes with its buffers and images. Nothing else that it names is fetched. */
export async function loadGltfFiles(main: File, files: readonly File[]): Promise<GLTF & { missing: string[] }> {
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing = new Set<string>();
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const name = url.split('/').at(-1) ?? '';
    const found = urls.get(name) ?? urls.get(decodeURIComponent(name));
    if (!found) missing.add(name);
    return found ?? 'data:,';
  });
  try {
    return { ...(await loadGltf(main.name, manager)), missing: [...missing] };
  } catch (cause) {
    if (missing.size === 0) throw cause;
    throw new Error(`It needs more files. Choose or drop them together with it: ${[...missing].join(', ')}`, { cause });
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}
