import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/pixi';
import { coins, confetti } from 'motes/presets';
import { Application, Container, Graphics, Text } from 'pixi.js';
import { showStats } from './gallery/frame.js';

const app = new Application();
await app.init({
  resizeTo: window,
  resolution: devicePixelRatio,
  autoDensity: true,
  antialias: true,
  background: '#27305a',
});
document.body.append(app.canvas);

const gold = new Text({ text: 0, x: 26, y: -17, style: { fill: '#ffffff', fontSize: 30, fontWeight: 'bold' } });
const plate = new Graphics().roundRect(-26, -26, 136, 52, 26).fill('#161b38').circle(0, 0, 17).fill('#ffc928');
const purse = new Container({ children: [plate, gold] });
const world = new ParticleWorld();
app.stage.addChild(purse, new ParticleView(world));

function reward(x, y) {
  world.add(confetti, { position: [x, y], autoDispose: true });
  const loot = world.add(coins, { position: [x, y], autoDispose: true });
  loot.emitter('coins').on('death', ({ count }) => {
    gold.text = Number(gold.text) + count;
  });
}
app.canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => reward(offsetX, offsetY));

app.ticker.add(({ deltaMS }) => {
  const { width, height } = app.screen;
  purse.position.set(width - 130, height - 50);
  if (world.effects.length === 0) reward(width / 2, 0.65 * height);
  for (const effect of world.effects) if (effect.name === 'Coins') effect.setParam('target', [purse.x, purse.y]);
  world.update(deltaMS / 1000);
});
showStats(world);
