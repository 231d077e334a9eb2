// Code that plays the effect in each engine.
import type { Attachment, EffectDefinition } from '../../index.js';
import { printOnOneLine } from '../../text/print.js';
import { defaultOf } from '../model/bindings.js';
import { needsOf } from '../model/needs.js';

export const ENGINES = ['three.js', 'React Three Fiber', 'Babylon.js', 'PixiJS', 'WebGL', 'Node'] as const;
export type Engine = (typeof ENGINES)[number];

export interface Subject {
  readonly file: string;
  readonly effect: EffectDefinition;
  /** An entry of an attachment file or, where no file has it yet, the place itself. */
  readonly attachment?: { readonly file: string; readonly name: string } | { readonly place: Attachment };
}

type Spot = NonNullable<Subject['attachment']>;

/** The rest have no 3D model for an effect to follow. */
export const ATTACHING_ENGINES: readonly Engine[] = ['three.js', 'React Three Fiber', 'Babylon.js'];

const VIEWS = {
  'three.js': {
    entry: 'motes/three',
    given: 'renderer, scene and camera',
    create: ['const view = new ParticleView(world);', 'scene.add(view);'],
    loop: [
      'let before;',
      'renderer.setAnimationLoop((now) => {',
      '  world.update((now - (before ?? now)) / 1000);',
      '  before = now;',
      '  renderer.render(scene, camera);',
      '});',
    ],
  },
  'Babylon.js': {
    entry: 'motes/babylon',
    given: 'engine and scene',
    create: ['const view = new ParticleView(world, scene);'],
    loop: [
      'await scene.whenReadyAsync();',
      'scene.onBeforeRenderObservable.add(() => world.update(engine.getDeltaTime() / 1000));',
    ],
  },
  PixiJS: {
    entry: 'motes/pixi',
    given: 'app',
    create: ['const view = new ParticleView(world);', 'app.stage.addChild(view);'],
    loop: ['app.ticker.add((ticker) => world.update(ticker.deltaMS / 1000));'],
  },
};

const READ = 'const read = async (url) => (await fetch(url)).text();';
const SLOW_FRAMES = '// maxElapsed keeps one slow frame, such as the first, from skipping a short effect.';
const WORLD_OPTIONS = '{ maxElapsed: 0.05 }';

/** Names come from files, so they are written as string literals, and go into a comment only as plain letters. */
const quoted = (text: string) => `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
const fetched = (file: string) => `await read(${quoted(encodeURIComponent(file))})`;

export function snippetFor(engine: Engine, subject: Subject): string {
  const write = { Node: forNode, WebGL: forWebGL, 'React Three Fiber': forReact }[engine as string];
  return `${(write?.(subject) ?? forView(engine as keyof typeof VIEWS, subject)).join('\n')}\n`;
}

function forView(engine: keyof typeof VIEWS, { file, effect, attachment }: Subject): string[] {
  const { entry, given, create, loop } = VIEWS[engine];
  const spot = ATTACHING_ENGINES.includes(engine) ? attachment : undefined;
  return [
    `import { ParticleWorld, ${spot && 'file' in spot ? 'parseAttachments, ' : ''}parseEffect } from 'motes';`,
    `import { ParticleView } from '${entry}';`,
    '',
    `// With your own ${spot ? 'model, ' : ''}${given}:`,
    READ,
    ...reminder(effect, 'plugins', 'the world as { modules: [...] }'),
    SLOW_FRAMES,
    `const world = new ParticleWorld(${WORLD_OPTIONS});`,
    ...reminder(effect, 'meshes', 'the view as { meshes }'),
    ...reminder(effect, 'materials', 'the view as { materials }'),
    ...create,
    `const effect = world.add(parseEffect(${fetched(file)}));`,
    ...(engine === 'PixiJS' ? ['effect.setPosition(app.screen.width / 2, app.screen.height / 2);'] : []),
    ...(spot ? attaching(spot) : []),
    ...steering(effect),
    '',
    ...loop,
  ];
}

/** The lines that read the attachment, and the expression for it. */
function placeOf(spot: Spot): { readonly reading: string[]; readonly place: string } {
  if ('place' in spot) return { reading: [], place: printOnOneLine(spot.place) };
  return {
    reading: [`const { attachments } = parseAttachments(${fetched(spot.file)});`],
    place: `attachments[${quoted(spot.name)}]`,
  };
}

function attaching(spot: Spot): string[] {
  const { reading, place } = placeOf(spot);
  return [...reading, `view.attach(effect, model, ${place});`];
}

function forReact({ file, effect, attachment: spot }: Subject): string[] {
  const params = effect.params ? ` params={${printOnOneLine(Object.fromEntries(startingValues(effect)))}}` : '';
  const { reading = [], place } = spot ? placeOf(spot) : {};
  return [
    "import { Canvas } from '@react-three/fiber';",
    `import { ${spot && 'file' in spot ? 'parseAttachments, ' : ''}parseEffect } from 'motes';`,
    `import { Effect, Particles${spot ? ', useParticleView' : ''} } from 'motes/r3f';`,
    ...(spot ? ["import { useEffect, useRef } from 'react';"] : []),
    '',
    READ,
    `const definition = parseEffect(${fetched(file)});`,
    ...reading,
    ...reminder(effect, 'plugins', 'the options as { modules: [...] }'),
    SLOW_FRAMES,
    `const options = ${WORLD_OPTIONS};`,
    '',
    ...(place ? attachedComponent(place, params) : []),
    ...reminder(effect, 'meshes', '<Particles> as meshes'),
    ...reminder(effect, 'materials', '<Particles> as materials'),
    ...(spot ? ['// With your own model, such as the scene of a glTF file:'] : []),
    `export const App = (${spot ? '{ model }' : ''}) => (`,
    '  <Canvas>',
    ...(spot ? ['    <primitive object={model} />'] : []),
    '    <Particles options={options}>',
    `      ${spot ? '<AttachedEffect model={model} />' : `<Effect definition={definition}${params} />`}`,
    '    </Particles>',
    '  </Canvas>',
    ');',
  ];
}

function attachedComponent(place: string, params: string): string[] {
  return [
    'function AttachedEffect({ model }) {',
    '  const effect = useRef(null);',
    '  const getView = useParticleView();',
    '  useEffect(() => {',
    `    getView().attach(effect.current, model, ${place});`,
    '  }, [getView, model]);',
    `  return <Effect ref={effect} definition={definition}${params} />;`,
    '}',
    '',
  ];
}

function forWebGL({ file, effect }: Subject): string[] {
  return [
    "import { parseEffect } from 'motes';",
    "import { play } from 'motes/webgl';",
    '',
    READ,
    `const definition = parseEffect(${fetched(file)});`,
    '',
    '// With no engine: it plays over the page, wherever you click.',
    ...reminder(effect, 'plugins', 'a world of your own, and draw that with ParticleView'),
    "document.addEventListener('click', (event) => {",
    `  ${effect.params ? 'const effect = ' : ''}play(definition, { x: event.clientX, y: event.clientY });`,
    ...steering(effect).map((line) => `  ${line}`),
    '});',
  ];
}

function forNode({ file, effect }: Subject): string[] {
  return [
    "import { readFileSync } from 'node:fs';",
    "import { ParticleWorld, parseEffect } from 'motes';",
    '',
    ...reminder(effect, 'plugins', 'the world as { modules: [...] }'),
    'const world = new ParticleWorld();',
    `const effect = world.add(parseEffect(readFileSync(${quoted(file)}, 'utf8')));`,
    ...steering(effect),
    '',
    'const most = effect.emitters.map(() => 0);',
    'while (effect.time < 5 && !effect.finished) {',
    '  world.step(1 / 60);',
    '  effect.emitters.forEach(({ count }, i) => (most[i] = Math.max(most[i], count)));',
    '}',
    "effect.emitters.forEach(({ name }, i) => console.log(name, most[i], 'at most'));",
  ];
}

function reminder(effect: EffectDefinition, kind: 'plugins' | 'meshes' | 'materials', where: string): string[] {
  const names = needsOf(effect)[kind].map((name) => name.replace(/[^\w.-]/g, '?'));
  return names.length > 0 ? [`// Give these ${kind} to ${where}: ${names.join(', ')}`] : [];
}

function steering(effect: EffectDefinition): string[] {
  return startingValues(effect).map(([name, value]) => `effect.setParam(${quoted(name)}, ${printOnOneLine(value)});`);
}

function startingValues({ params = {} }: EffectDefinition): [string, unknown][] {
  return Object.entries(params).map(([name, param]) => [name, defaultOf(param)]);
}
