// The objects of a file, with each instance of a prefab replaced by the prefab's own objects, as the instance changes them.
import { isObject, setOwn } from '../../core/checks/json.js';
import { MotesError } from '../../index.js';
import { type Assets, attempt, notFound, textOf } from './assets.js';
import { checkWhole } from './damage.js';
import { type Fields, fieldsOf, listIn, readDocuments, referenceIn, type UnityDocument } from './documents.js';

export interface UnityObject {
  readonly type: string;
  /** Of a class that is not imported, only `m_GameObject`. */
  readonly fields: Fields;
  readonly document: UnityDocument;
}

export type Objects = Map<string, UnityObject>;

const READ_WHOLE = /^(GameObject|(Rect)?Transform|ParticleSystem(Renderer)?|Prefab(Instance)?|MeshFilter)$/;

/** Prefabs that nest each other several times multiply. */
const MOST_OBJECTS = 500_000;

export function readObjects(text: string, assets: Assets, warnings: MotesError[]): Objects {
  const prefabs = new Map<string, Objects | undefined>();
  let total = 0;

  function expand(file: string): Objects {
    const documents = readDocuments(file);
    const parsed = documents.map((document) => ({ type: document.type, fields: neededFields(document), document }));
    checkWhole(documents);
    const objects: Objects = new Map(parsed.map((object) => [object.document.id, object]));
    const members = new Map<string | undefined, UnityObject[]>();
    for (const object of parsed) {
      const id = referenceIn(object.fields.m_PrefabInstance ?? object.fields.m_PrefabInternal)?.fileID;
      if (!members.get(id)?.push(object)) members.set(id, [object]);
    }
    for (const { type, fields, document } of parsed) {
      const own = members.get(document.id) ?? [];
      // Before Unity 5, an instance was saved with all its objects.
      if (!type.startsWith('Prefab') || own.some((member) => !member.document.isStripped)) continue;
      const prefab = prefabOf(fields);
      total += prefab?.size ?? 0;
      if (total > MOST_OBJECTS) throw new MotesError('limit', `its prefabs come to over ${MOST_OBJECTS} objects.`);
      if (prefab) for (const [id, object] of instantiate(prefab, document.id, fields, own)) objects.set(id, object);
    }
    return objects;
  }

  function prefabOf(instance: Fields): Objects | undefined {
    const reference = referenceIn(instance.m_SourcePrefab ?? instance.m_ParentPrefab);
    const guid = reference?.guid;
    if (!guid || prefabs.has(guid)) return prefabs.get(guid ?? '');
    // Until it is read, so that a prefab which holds itself holds nothing.
    prefabs.set(guid, undefined);
    const asset = assets.get(guid);
    const name = changesOf(instance).find(({ propertyPath }) => propertyPath === 'm_Name')?.value;
    const leaveOut = (reason: string) => {
      const words = `instances of this prefab are left out, with any particle systems in them: ${reason}`;
      warnings.push(new MotesError('not-imported', words, { path: String(name || asset?.path || 'PrefabInstance') }));
    };
    if (!asset) leaveOut(`${notFound('prefab', reference)}.`);
    else if (!/\.prefab$/i.test(asset.path)) leaveOut(`${asset.path} is a model.`);
    else
      prefabs.set(
        guid,
        attempt(() => expand(textOf(asset.contents)), leaveOut),
      );
    return prefabs.get(guid);
  }

  return expand(text);
}

function neededFields(document: UnityDocument): Fields {
  if (document.isStripped || READ_WHOLE.test(document.type)) return fieldsOf(document);
  const owner = /^ +m_GameObject:\W+fileID: *(-?\d+)/m.exec(document.text);
  return owner ? { m_GameObject: { fileID: owner[1] } } : {};
}

function changesOf({ m_Modification }: Fields): Fields[] {
  return listIn((m_Modification as Fields | undefined)?.m_Modifications);
}

/** @param standIns - The stripped objects by which the file refers to the instance's. */
function instantiate(prefab: Objects, instanceId: string, instance: Fields, standIns: readonly UnityObject[]): Objects {
  const aliases = new Map(
    standIns.map(({ fields, document }) => [
      referenceIn(fields.m_CorrespondingSourceObject ?? fields.m_PrefabParentObject)?.fileID,
      document.id,
    ]),
  );
  // This is Unity's own rule, by which a file that nests this one names the same objects.
  const idOf = (id: string) => aliases.get(id) ?? String(BigInt.asUintN(63, BigInt(instanceId) ^ BigInt(id)));
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isObject(value)) return value;
    const { fileID = '', guid } = referenceIn(value) ?? {};
    if (/^-?\d+$/.test(fileID) && !guid) return { fileID: idOf(fileID) };
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copy(part)]));
  };

  const { m_TransformParent, m_RemovedComponents, m_RemovedGameObjects } = (instance.m_Modification ?? {}) as Fields;
  const objects: Objects = new Map();
  for (const [id, object] of prefab) {
    const fields = copy(object.fields) as Fields;
    if (fields.m_Father && !referenceIn(fields.m_Father)) fields.m_Father = m_TransformParent;
    objects.set(idOf(id), { ...object, fields });
  }
  const find = (reference: unknown) => {
    const { fileID = '' } = referenceIn(reference) ?? {};
    return prefab.has(fileID) ? objects.get(idOf(fileID)) : undefined;
  };
  for (const { target, propertyPath, value, objectReference } of changesOf(instance)) {
    const object = find(target);
    if (object) override(object.fields, String(propertyPath), referenceIn(objectReference) ?? value);
  }
  for (const reference of [...listIn(m_RemovedComponents), ...listIn(m_RemovedGameObjects)])
    Object.assign(find(reference)?.fields ?? {}, { isRemoved: true });
  return objects;
}

/** The most items that an override may give a list. */
const LONGEST = 1024;

/** Sets a path such as `EmissionModule.m_Bursts.Array.data[0].time`. */
function override(fields: Fields, path: string, value: unknown): void {
  const steps = path.replace(/\.Array\.data\[(\d+)\]/g, '.$1').split('.');
  const isSize = path.endsWith('.Array.size');
  const keys = isSize ? steps.slice(0, -2) : steps.slice(0, -1);
  let holder = fields;
  for (const [i, key] of keys.entries()) {
    if (Array.isArray(holder) && !(Number(key) < holder.length)) return;
    if (!Object.hasOwn(holder, key) || typeof holder[key] !== 'object' || !holder[key])
      setOwn(holder, key, /^(\d+|Array)$/.test(steps[i + 1]) ? [] : {});
    holder = holder[key] as Fields;
  }
  if (isSize && Array.isArray(holder)) {
    const items = holder.splice(0);
    for (let i = 0; i < Math.min(Number(value), LONGEST); i++)
      holder.push(items[i] ?? structuredClone(items.at(-1) ?? {}));
    return;
  }
  const key = steps[steps.length - 1];
  if (Array.isArray(holder) && !(Number(key) < holder.length)) return;
  // An empty value is a reference that was cleared.
  setOwn(holder, key, !value && isObject(holder[key]) ? { fileID: '0' } : value);
}
