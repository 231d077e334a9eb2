import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/pixi';
import { Application, Graphics } from 'pixi.js';
import { showStats } from './gallery/frame.js';

const world = new ParticleWorld();
const exhaust = world.add({
  dimensions: 2,
  emitters: [
    {
      rate: 1500,
      lifetime: { min: 0.4, max: 1.4 },
      direction: [-1, 0],
      spread: 12,
      speed: { min: 100, max: 320 },
      drag: 2,
      size: { min: 6, max: 26 },
      modules: [
        {
          type: 'colorOverLife',
          gradient: [
            [0, '#ffd890'],
            [0.25, '#ff602060'],
            [1, '#4020c000'],
          ],
        },
      ],
      render: { blend: 'additive' },
    },
  ],
});

const app = new Application();
await app.init({ resizeTo: window, antialias: true });
document.body.append(app.canvas);
const rocket = new Graphics().poly([36, 0, -28, 20, -16, 0, -28, -20]).fill('#dfe6f2');

const view = new ParticleView(world);
app.stage.addChild(view, rocket);

function fly(angle = 0) {
  rocket.position.set(app.screen.width / 2 + 150 * Math.sin(angle), app.screen.height / 2 - 150 * Math.cos(angle));
  rocket.rotation = angle;
}
fly();
view.attach(exhaust, rocket, { offset: [-24, 0] });

app.ticker.add(({ deltaMS }) => {
  fly(rocket.rotation + deltaMS / 600);
  world.update(deltaMS / 1000);
});

showStats(world);
