import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { ParticleView } from 'motes/pixi';
import { Application } from 'pixi.js';
import { showStats } from './gallery/frame.js';
import { buildVillage, columns, tileSize, tiles, width } from './gallery/pixi-village.js';

const rain = {
  dimensions: 2,
  emitters: [
    {
      name: 'drops',
      rate: 1600,
      prewarm: 1,
      lifetime: 1.5,
      position: [width / 2, -40],
      direction: [0, 1],
      speed: { min: 600, max: 900 },
      size: { min: 1.5, max: 3 },
      color: { min: '#8fb0e040', max: '#cfe2ffb0' },
      acceleration: [0, 1100],
      drag: 2,
      followWind: true,
      modules: [
        { type: 'box', size: [width + 600, 0] },
        { type: 'collision', providers: true, kill: true },
        { type: 'subEmitter', on: 'collision', emitter: 'splashes', count: 3, alignToNormal: true },
      ],
      render: { mode: 'stretched', stretch: 0.04 },
    },
    {
      name: 'splashes',
      lifetime: { min: 0.2, max: 0.45 },
      spread: 65,
      speed: { min: 40, max: 170 },
      size: { min: 2, max: 3.5 },
      color: '#cfe2ffc0',
      acceleration: [0, 900],
      modules: [{ type: 'collision', providers: true, bounce: 0.2, lifetimeLoss: 0.3 }],
      render: { mode: 'stretched', stretch: 0.02 },
    },
  ],
};

const app = new Application();
await app.init({ resizeTo: window, resolution: devicePixelRatio, autoDensity: true });
document.body.append(app.canvas);
const { village, paint } = buildVillage(app);

const world = new ParticleWorld();
new Colliders(world).tileGrid({ tiles, columns, tileSize });
village.addChild(new ParticleView(world));
world.add(rain);

village.on('pointerdown', (event) => {
  const { x, y } = event.getLocalPosition(village);
  const at = Math.floor(y / tileSize) * columns + Math.floor(x / tileSize);
  tiles[at] = tiles[at] ? 0 : 1; // The collider reads this very array.
  paint();
});

app.ticker.add(({ deltaMS, lastTime }) => {
  world.wind = [140 + 160 * Math.sin(lastTime / 2500), 0];
  world.update(deltaMS / 1000);
});
showStats(world);
