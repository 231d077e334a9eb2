import { ParticleView } from 'motes/pixi';
import { Application } from 'pixi.js';

export async function drawInPixi(world, canvas) {
  const app = new Application();
  await app.init({ canvas, width: 64, height: 64, autoStart: false });
  app.stage.addChild(new ParticleView(world)).position.set(32, 32);
  app.render();
  return canvas.toDataURL();
}
