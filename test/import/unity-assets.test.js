import { deflateSync } from 'node:zlib';
import { fromUnity, importEffect } from 'motes/import';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support.js';
import {
  asset,
  builtIn,
  gameObject,
  guid,
  instance,
  legacyMaterial,
  prefab,
  reference,
  rgba,
  unityFile,
  vector,
} from './unity-files.js';

const [A, B, C] = ['a', 'b', 'c'].map(guid);
const paths = ({ warnings }) => warnings.map(({ path }) => path);

describe('a file', () => {
  const text = prefab({ lengthInSec: 3 });

  test.each([
    ['CRLF and a byte-order mark', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['a quote closed in the first column', text.replace('  m_IsActive', "  m_TagString: 'two\n\n'\n  m_IsActive")],
    ['ids too long for a number', text.replace(/([&:] ?)(1[0-3])\b/g, '$1-90000000000000000$2')],
  ])('reads the same with %s', (_, saved) =>
    expect(importEffect(saved)).toEqual({ format: 'unity', ...fromUnity(text) }),
  );

  test.each([
    [text.slice(0, text.indexOf('--- !u!199')), 'syntax', 'cut short'],
    [text.slice(0, -20), 'syntax', 'cut short'],
    [
      text.replace('ParticleSystemRenderer:', '$&\n  m_ObjectHideFlags: 0').trimEnd(),
      'syntax',
      'middle of a ParticleSystemRenderer',
    ],
    [text.slice(0, 50), 'syntax', 'cut short'],
    [`\0\0\0\0\0\0\0\0\0\0\0\x16${'\0'.repeat(36)}2022.3.9f1\0`, 'syntax', 'Force Text'],
    [prefab({ serializedVersion: 9 }), 'unsupported-version', 'newer Unity'],
    [prefab({ lengthInSec: 'long' }), 'invalid-value', 'Fire.lengthInSec'],
    [
      unityFile(...gameObject(10, 'Fire'), [2083052967, 20, 'VisualEffect', { m_GameObject: reference(10) }]),
      'missing-value',
      'VisualEffect',
    ],
    [unityFile(instance(9, A)), 'missing-value', A],
    [unityFile(...gameObject(10, 'Fire', { parent: 10, system: {} })), 'limit', 'levels'],
  ])('is refused with its cause (%#)', (bad, code, words) => {
    expect(refusal(() => importEffect(bad))).toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test('keeps inactive systems as disabled emitters, and names what else it leaves out', () => {
    const imported = fromUnity(
      unityFile(
        ...gameObject(10, 'Pooled', { active: 0, system: {} }),
        ...gameObject(20, 'Spare', { parent: 10, active: 0, system: {} }),
        [108, 30, 'Light', { m_GameObject: reference(10) }],
      ),
    );
    expect(imported.effect.emitters.map(({ enabled = true }) => enabled)).toEqual([true, false]);
    expect(paths(imported)).toEqual(['Pooled/Spare', 'Pooled.Light']);
  });
});

describe('instances of prefabs', () => {
  const spark = asset('Spark.prefab', A, prefab({ lengthInSec: 3 }));
  const under = { m_TransformParent: reference(51) };

  test('take their changes, through a prefab that nests them', () => {
    const nesting = unityFile(
      ...gameObject(50, 'Pair'),
      instance(
        64,
        A,
        [
          [11, 'm_LocalPosition.z', 2],
          [12, 'EmissionModule.m_Bursts.Array.size', 2],
          [12, 'EmissionModule.m_BurstCount', 2],
          [12, 'EmissionModule.m_Bursts.Array.data[1].time', 0.5],
        ],
        under,
      ),
      instance(
        128,
        A,
        [
          [10, 'm_Name', 'Other'],
          [13, 'm_Materials.Array.data[0]', builtIn(10754)],
        ],
        under,
      ),
    );
    const variant = unityFile(instance(7, B, [[128 ^ 12, 'lengthInSec', 9]]));
    const { effect, warnings } = fromUnity(variant, { files: { ...spark, ...asset('Pair.prefab', B, nesting) } });
    expect(warnings).toEqual([]);
    expect(effect.emitters).toMatchObject([
      { name: 'Fire', duration: 3, position: [0, 0, -2], bursts: [{ count: 1 }, { time: 0.5, count: 1 }] },
      { name: 'Other', duration: 9, render: { texture: 'builtin:square' } },
    ]);
  });

  test("hold the file's own objects, and lose those that they remove", () => {
    const text = unityFile(
      ...gameObject(50, 'Root'),
      instance(64, A, [[11, 'm_LocalPosition.x', 4]], { ...under, m_RemovedComponents: [reference(12, A)] }),
      [
        4,
        '71 stripped',
        'Transform',
        { m_CorrespondingSourceObject: reference(11, A), m_PrefabInstance: reference(64) },
      ],
      ...gameObject(80, 'Added', { parent: 70, system: {}, transform: { m_LocalPosition: vector(1, 0, 0) } }),
    );
    expect(fromUnity(text, { files: spark }).effect.emitters).toMatchObject([{ name: 'Added', position: [5, 0, 0] }]);
  });

  test.each([[{}], [asset('Torn.prefab', A, prefab({}).slice(0, -20))]])(
    'that cannot be read are warned of (%#)',
    (files) => {
      const text = unityFile(
        ...gameObject(50, 'Root', { system: {} }),
        instance(64, A, [[10, 'm_Name', 'Lost']], under),
      );
      expect(paths(fromUnity(text, { files }))).toEqual(['Lost']);
    },
  );
});

describe('materials', () => {
  function drawn(material, more = asset('fire.png', B, 'art/fire.png')) {
    const text = typeof material === 'string' ? material : unityFile([21, 2100000, 'Material', material]);
    const files = { ...asset('Fire.mat', A, new TextEncoder().encode(text)), ...more };
    const imported = fromUnity(prefab({}, { m_Materials: [reference(2100000, A)] }), { files });
    const [{ color, render }] = imported.effect.emitters;
    return { color, ...render, warnings: paths(imported) };
  }
  const texture = 'art/fire.png';

  test.each([
    [legacyMaterial(200, B), { blend: 'additive' }],
    [legacyMaterial(203, B, rgba(0.5, 0.1, 0, 0.25)), { color: '#ff330080' }],
    [legacyMaterial(10720, B, rgba(0, 0, 0, 0)), { blend: 'additive' }],
    [legacyMaterial(205, B), { blend: 'multiply' }],
  ])('with a legacy shader (%#)', (material, expected) =>
    expect(drawn(material)).toEqual({ texture, warnings: [], ...expected }),
  );

  test('of the Universal Render Pipeline, brighter than white', () => {
    const m_SavedProperties = {
      m_TexEnvs: [
        { _MainTex: { m_Texture: reference(2800000, C) } },
        { _BaseMap: { m_Texture: reference(2800000, B) } },
      ],
      m_Floats: [{ _SrcBlend: 5 }, { _DstBlend: 1 }],
      m_Colors: [{ _BaseColor: rgba(4, 4, 0) }],
    };
    const m_Shader = reference(4800000, '0406db5a14f94604a8c57ccfbc9f3b46');
    expect(drawn({ m_Shader, m_SavedProperties })).toEqual({
      texture,
      blend: 'additive',
      color: '#ffff00',
      intensity: 4,
      warnings: [],
    });
  });

  test('as Unity 4 saved them', () => {
    const pair = (name, file) =>
      `      data:\n        first:\n          name: ${name}\n        second:\n          m_Texture: {fileID: 2800000, guid: ${file}}\n`;
    const text = `${unityFile([21, 2100000, 'Material', { m_Shader: builtIn(203) }])}  m_SavedProperties:\n    m_TexEnvs:\n${pair('_MainTex', B)}${pair('_Other', C)}`;
    expect(drawn(text)).toEqual({ texture, warnings: [] });
  });

  test("with a shader of the project's own, and an image whose alpha is its gray", () => {
    const more = {
      ...asset('fire.png', B, texture, 'alphaUsage: 2'),
      ...asset('Glow.shader', C, '_MainTex\n  Blend SrcAlpha One\n'),
    };
    const material = { ...legacyMaterial(0, B, rgba(0, 0, 0)), m_Shader: reference(4800000, C) };
    expect(drawn(material, more)).toEqual({
      texture,
      blend: 'additive',
      alphaFrom: 'gray',
      warnings: ['Fire.mat.m_Shader'],
    });
  });

  test.each([
    [legacyMaterial(203, B), {}, 'Fire.mat._MainTex.m_Texture'],
    [legacyMaterial(203, B), asset('fire.psd', B, ''), 'Fire.mat._MainTex.m_Texture'],
    ['\0\0binary', {}, 'Fire.Renderer.m_Materials[0]'],
  ])('that cannot be drawn leave a soft disc (%#)', (material, more, path) =>
    expect(drawn(material, more)).toEqual({ warnings: [path] }),
  );
});

describe('one triangle, at (1, 0, 0), (0, 2, 0) and (0, 0, 3) in Unity', () => {
  const hex = (array) => Buffer.from(array.buffer).toString('hex');
  const channel = (stream, format, dimension) => ({ stream, offset: 0, format, dimension });
  const none = channel(0, 0, 0);
  const native = {
    m_SubMeshes: [{ firstByte: 0, indexCount: 3, topology: 0 }],
    m_IndexBuffer: hex(Uint16Array.of(0, 2, 1)),
    m_VertexData: {
      m_VertexCount: 3,
      m_Channels: [channel(0, 0, 3), none, none, none, channel(1, 1, 2), ...Array(9).fill(none)],
      _typelessdata:
        hex(Float32Array.of(1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0)) + hex(Uint16Array.of(0, 0, 0x3c00, 0, 0, 0x3800)),
    },
  };
  const list = (name, numbers) => `${name}: *${numbers.length} {\na: ${numbers}\n}`;
  const fbx = `; FBX 7.4.0\nObjects: {\nGeometry: 1, "Geometry::", "Mesh" {\n${list('Vertices', [-100, 0, 0, 0, 200, 0, 0, 0, 300])}
    ${list('PolygonVertexIndex', [0, 1, -3])}\nLayerElementUV: 0 {\nMappingInformationType: "ByPolygonVertex"
    ${list('UV', [0, 0.5, 1, 0, 0, 0])}\n${list('UVIndex', [2, 1, 0])}\n}\n}\n}\n`;
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
  const packed = (type, array) => {
    const bytes = deflateSync(array);
    return Buffer.concat([Buffer.from(type), word(array.length), word(1), word(bytes.length), bytes]);
  };
  /** Each node starts with where it ends, and its children end with an empty one. */
  function binaryNodes(at, nodes) {
    let bytes = Buffer.alloc(0);
    for (const [name, property = Buffer.alloc(0), children] of nodes) {
      const head = Buffer.concat([
        word(Math.sign(property.length)),
        word(property.length),
        Buffer.of(name.length),
        Buffer.from(name),
        property,
      ]);
      const start = at + bytes.length + 4 + head.length;
      const inner = children ? binaryNodes(start, children) : Buffer.alloc(0);
      bytes = Buffer.concat([bytes, word(start + inner.length), head, inner]);
    }
    return Buffer.concat([bytes, Buffer.alloc(13)]);
  }
  const geometry = [
    ['Vertices', packed('d', Float64Array.of(-100, 0, 0, 0, 200, 0, 0, 0, 300))],
    ['PolygonVertexIndex', packed('i', Int32Array.of(0, 1, -3))],
    ['LayerElementUV', undefined, [['UV', packed('d', Float64Array.of(0, 0, 1, 0, 0, 0.5))]]],
  ];
  const binaryFbx = Buffer.concat([
    Buffer.from('Kaydara FBX Binary  \0\x1a\0'),
    word(7400),
    binaryNodes(27, [['Objects', undefined, [['Geometry', undefined, geometry]]]]),
  ]);
  const imported = (name, contents) =>
    fromUnity(prefab({}, { m_RenderMode: 4, m_Mesh: reference(4300000, A) }), { files: asset(name, A, contents) });

  test.each([
    ['a.asset', unityFile([43, 4300000, 'Mesh', native])],
    ['a.obj', 'v -1 0 0\nv 0 2 0\nv 0 0 3\nvt 0 0\nvt 1 0\nvt 0 .5\nf 1/1 2/2 -1/-1\n'],
    ['a.fbx', fbx],
    ['binary.fbx', binaryFbx],
  ])('is read from %s', (name, contents) => {
    const { effect, warnings } = imported(name, contents);
    expect(effect.emitters[0].render.mesh).toEqual({
      positions: [1, 0, 0, 0, 2, 0, 0, 0, -3],
      indices: [0, 1, 2],
      uvs: [0, 0, 1, 0, 0, 0.5],
    });
    expect(warnings).toEqual([]);
  });

  test('loses the colours of its vertices, with a warning', () => {
    const colored = fbx.replace('LayerElementUV', `LayerElementColor: 0 {\n${list('Colors', [1, 1, 1, 0])}\n}\n$&`);
    expect(paths(imported('a.fbx', colored))).toEqual(['Fire.Renderer.m_Mesh']);
  });

  test.each([
    ['a.obj', 'v 1 0 0\nf 1 2 3\n'],
    ['a.fbx', new TextEncoder().encode('Kaydara FBX Binary  \0\x1a\0')],
    ['a.asset', unityFile([43, 4300000, 'Mesh', { ...native, m_IndexBuffer: '00' }])],
  ])('is a square when %s is damaged', (name, contents) => {
    const { effect, warnings } = imported(name, contents);
    expect([effect.emitters[0].render.mode, warnings[0].message]).toEqual([
      'oriented',
      expect.stringMatching(/damaged|cut short/),
    ]);
  });
});
