/** The files of `dist/`, and the sources that they are bundled from. `package.json` maps the entry points to them. */
export const ENTRIES = {
  index: 'bindings/index.ts',
  cli: 'bindings/node/cli.ts',
  node: 'bindings/node/index.ts',
  'sweep-worker': 'bindings/node/sweep/worker.ts',
  'typescript-hooks': 'bindings/node/scene/typescript-hooks.ts',
  threads: 'bindings/core/threads/index.ts',
  'threads-node': 'bindings/core/threads/node.ts',

  render: 'bindings/render/index.ts',
  three: 'bindings/engines/three/index.ts',
  'three-webgpu': 'bindings/engines/three/webgpu.ts',
  'three-collider': 'bindings/engines/three/collider.ts',
  babylon: 'bindings/engines/babylon/index.ts',
  'babylon-collider': 'bindings/engines/babylon/collider.ts',
  pixi: 'bindings/engines/pixi/index.ts',
  r3f: 'bindings/engines/r3f/index.ts',
  webgl: 'bindings/engines/webgl/index.ts',

  import: 'bindings/import/index.ts',
  presets: 'bindings/presets/index.ts',
  colliders: 'bindings/colliders/index.ts',
};
