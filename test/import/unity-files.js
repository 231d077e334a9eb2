// Writes Unity's text files, with only the settings that a test gives.

export const guid = (digit) => digit.repeat(32);
export const reference = (fileID, file) => (file ? { fileID, guid: file, type: 2 } : { fileID });
export const builtIn = (fileID) => reference(fileID, '0000000000000000f000000000000000');
export const vector = (x, y, z) => ({ x, y, z });
export const rgba = (r, g, b, a = 1) => ({ r, g, b, a });
export const on = (fields) => ({ enabled: 1, ...fields });

export const constant = (scalar) => ({ minMaxState: 0, scalar, minScalar: 0 });
export const range = (minScalar, scalar) => ({ minMaxState: 3, scalar, minScalar });
export const keys = (...list) => ({
  m_Curve: list.map(([time, value, inSlope = 0, outSlope = inSlope, more]) => ({
    time,
    value,
    inSlope,
    outSlope,
    ...more,
  })),
});
export const curve = (scalar, ...list) => ({ minMaxState: 1, scalar, minScalar: 0, maxCurve: keys(...list) });
export const bursts = (...list) => on({ m_BurstCount: list.length, m_Bursts: list });
export const burst = (count, more) => ({ time: 0, countCurve: constant(count), ...more });

function yaml(value, indent) {
  if (typeof value !== 'object') return ` ${value}`;
  if (Array.isArray(value))
    return value.map((item) => `\n${indent.slice(2)}- ${yaml(item, indent).trimStart()}`).join('') || ' []';
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  if (entries.length === 0 || 'fileID' in value || 'r' in value)
    return ` {${entries.map((entry) => entry.join(': ')).join(', ')}}`;
  return entries.map(([key, part]) => `\n${indent}${key}:${yaml(part, `${indent}  `)}`).join('');
}

/** Each document is its class's number, its id, its class and its fields. */
export function unityFile(...documents) {
  const texts = documents.map(
    ([number, id, type, fields]) => `--- !u!${number} &${id}\n${type}:${yaml(fields, '  ')}\n`,
  );
  return `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${texts.join('')}`;
}

/** A game object at `id`, its transform at `id + 1` and, with `system`, that and its renderer at the next two. */
export function gameObject(id, name, { parent, transform, system, renderer, active = 1 } = {}) {
  const m_GameObject = reference(id);
  const documents = [
    [4, id + 1, 'Transform', { m_GameObject, ...transform, m_Father: reference(parent ? parent + 1 : 0) }],
  ];
  if (system) {
    const InitialModule = { startLifetime: constant(2), startSpeed: constant(0), ...system.InitialModule };
    const settings = {
      serializedVersion: 8,
      looping: 0,
      scalingMode: 0,
      EmissionModule: bursts(burst(1)),
      ...system,
      InitialModule,
    };
    documents.push(
      [198, id + 2, 'ParticleSystem', { m_GameObject, ...settings }],
      [199, id + 3, 'ParticleSystemRenderer', { m_GameObject, m_Materials: [builtIn(10308)], ...renderer }],
    );
  }
  const m_Component = documents.map(([, own]) => ({ component: reference(own) }));
  return [[1, id, 'GameObject', { m_Component, m_Name: name, m_IsActive: active }], ...documents];
}

export const prefab = (system, renderer, transform) =>
  unityFile(...gameObject(10, 'Fire', { system, renderer, transform }));

/** Each change is the id of an object in the prefab, a path, and a value or a reference. */
export function instance(id, file, changes = [], more = {}) {
  const m_Modifications = changes.map(([target, propertyPath, value]) => ({
    target: reference(target, file),
    propertyPath,
    value: typeof value === 'object' ? '' : value,
    objectReference: typeof value === 'object' ? value : reference(0),
  }));
  const m_Modification = { m_TransformParent: reference(0), m_Modifications, ...more };
  return [1001, id, 'PrefabInstance', { m_Modification, m_SourcePrefab: reference(100100000, file) }];
}

export function asset(path, file, contents, settings = '') {
  return { [path]: contents, [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${file}\nImporter:\n  ${settings}\n` };
}

export function legacyMaterial(shader, image, tint = rgba(0.5, 0.5, 0.5, 0.5)) {
  const m_TexEnvs = [{ _MainTex: { m_Texture: reference(2800000, image) } }];
  return { m_Shader: builtIn(shader), m_SavedProperties: { m_TexEnvs, m_Colors: [{ _TintColor: tint }] } };
}
