import type { EffectDefinition } from '../../index.js';

export const ENGINES = ['three.js', 'Babylon.js', 'PixiJS', 'Node'] as const;
export type Engine = (typeof ENGINES)[number];

export interface Subject {
  readonly file: string;
  readonly effect: EffectDefinition;
  readonly attachment?: { readonly file: string; readonly name: string };
}

const VIEWS = {
  'three.js': {
    entry: 'motes/three',
    given: 'renderer, scene and camera',
    create: ['const view = new ParticleView(world);', 'scene.add(view);'],
    loop: [
      'let before = 0;',
      'renderer.setAnimationLoop((now) => {',
      '  world.update((now - before) / 1000);',
      '  before = now;',
      '  renderer.render(scene, camera);',
      '});',
    ],
  },
  'Babylon.js': {
    entry: 'motes/babylon',
    given: 'engine and scene',
    create: ['const view = new ParticleView(world, scene);'],
    loop: ['scene.onBeforeRenderObservable.add(() => world.update(engine.getDeltaTime() / 1000));'],
  },
  PixiJS: {
    entry: 'motes/pixi',
    given: 'app',
    create: ['const view = new ParticleView(world);', 'app.stage.addChild(view);'],
    loop: ['app.ticker.add((ticker) => world.update(ticker.deltaMS / 1000));'],
  },
};

/** Names come from files, so they are written as string literals and never into a comment. */
const quoted = (text: string) => `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;

export function snippetFor(engine: Engine, { file, effect, attachment }: Subject): string {
  const types = effect.emitters.flatMap(({ modules = [] }) => modules.map(({ type }) => type));
  const plugins = [...new Set(types.filter((type) => type.includes('.')))].map((type) => type.replace(/[^\w.-]/g, '?'));
  const world = [
    ...(plugins.length > 0 ? [`// Pass these plugins as { modules: [...] }: ${plugins.join(', ')}`] : []),
    'const world = new ParticleWorld();',
  ];

  if (engine === 'Node') {
    return [
      "import { readFileSync } from 'node:fs';",
      "import { ParticleWorld, parseEffect } from 'motes';",
      '',
      ...world,
      `const effect = world.add(parseEffect(readFileSync(${quoted(file)}, 'utf8')));`,
      'for (let frame = 0; frame < 60; frame++) world.step(1 / 60);',
      'for (const { name, count } of effect.emitters) console.log(name, count);',
      '',
    ].join('\n');
  }

  const { entry, given, create, loop } = VIEWS[engine];
  const place = engine === 'PixiJS' ? undefined : attachment;
  return [
    `import { ParticleWorld, ${place ? 'parseAttachments, ' : ''}parseEffect } from 'motes';`,
    `import { ParticleView } from '${entry}';`,
    '',
    `// With your own ${place ? 'model, ' : ''}${given}:`,
    'const read = async (url) => (await fetch(url)).text();',
    ...world,
    ...create,
    `const effect = world.add(parseEffect(await read(${quoted(encodeURIComponent(file))})));`,
    ...(place
      ? [
          `const { attachments } = parseAttachments(await read(${quoted(encodeURIComponent(place.file))}));`,
          `view.attach(effect, model, attachments[${quoted(place.name)}]);`,
        ]
      : []),
    '',
    ...loop,
    '',
  ].join('\n');
}
