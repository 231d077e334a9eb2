/** The gallery's pages. Each `file` is in examples/, and puts its own canvas in the page's body. */
export const PAGES = [
  {
    file: 'three-battle.js',
    engine: 'three.js',
    title: 'Battle',
    description: 'About 1,500 effects at once, in a level that their sparks and debris hit. Drag to orbit.',
  },
  {
    file: 'three-presets.js',
    engine: 'three.js',
    title: 'Presets',
    description: 'The ready-made effects, with lights and bloom. Drag to orbit.',
  },
  {
    file: 'three-fire.js',
    engine: 'three.js',
    title: 'First fire',
    description: 'The shortest whole program: a fire that follows a moving torch.',
  },
  {
    file: 'three-galaxy.js',
    engine: 'three.js',
    title: 'Galaxy',
    description: 'A million stars, each moved in every frame. Drag to orbit, and scroll to fly in.',
  },
  {
    file: 'three-shooter.js',
    engine: 'three.js',
    title: 'Shooter',
    description: 'A muzzle flash, tracers, and sparks where they hit a mesh. Aim with the pointer.',
  },
  {
    file: 'three-webgpu.js',
    engine: 'three.js',
    title: 'WebGPU',
    description: 'The presets on WebGPURenderer, which blends in linear light.',
  },
  {
    file: 'three-react.jsx',
    engine: 'three.js',
    title: 'React Three Fiber',
    description: 'Effects as components.',
  },
  {
    file: 'babylon-battle.js',
    engine: 'Babylon.js',
    title: 'Battle',
    description: 'About 1,500 effects at once, in a level that their sparks and debris hit. Drag to orbit.',
  },
  {
    file: 'babylon-presets.js',
    engine: 'Babylon.js',
    title: 'Presets',
    description: 'The ready-made effects, with lights and bloom. Drag to orbit.',
  },
  {
    file: 'babylon-fire.js',
    engine: 'Babylon.js',
    title: 'First fire',
    description: 'The shortest whole program: a fire that follows a moving torch.',
  },
  {
    file: 'babylon-galaxy.js',
    engine: 'Babylon.js',
    title: 'Galaxy',
    description: 'A million stars, each moved in every frame. Drag to orbit, and scroll to fly in.',
  },
  {
    file: 'babylon-shooter.js',
    engine: 'Babylon.js',
    title: 'Shooter',
    description: 'A muzzle flash, tracers, and sparks where they hit a mesh. Aim with the pointer.',
  },
  {
    file: 'pixi-rewards.js',
    engine: 'PixiJS',
    title: 'Rewards',
    description: 'Confetti, and coins that fly to the purse. Click for more.',
  },
  {
    file: 'pixi-rocket.js',
    engine: 'PixiJS',
    title: 'First rocket',
    description: 'The shortest whole program: an exhaust that follows a rocket.',
  },
  {
    file: 'pixi-rain.js',
    engine: 'PixiJS',
    title: 'Rain',
    description: 'Rain that splashes on a tile map. Click to add or remove a tile.',
  },
  {
    file: 'webgl-ogl.js',
    engine: 'WebGL',
    title: 'OGL',
    description: 'A fire on a solid block, drawn into the context of a small library. Drag to orbit.',
  },
];

/** A page's name in addresses. @param {{ file: string }} page */
export const nameOf = ({ file }) => file.replace(/\.jsx?$/, '');
