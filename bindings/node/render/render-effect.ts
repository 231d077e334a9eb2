import { PNG } from 'pngjs';
import { type EffectDefinition, toRgba } from '../../index.js';
import { writeOutput } from '../files/output.js';
import { checkBatchOptions, Simulation, type SimulationOptions, warningOnce } from '../simulation.js';
import { Canvas } from './canvas.js';
import { frameCamera, type View } from './framing.js';
import { drawEmitter } from './rasteriser.js';
import { sampleEffect } from './sample.js';
import { bestMoment } from './timing.js';

export interface RenderOptions extends SimulationOptions, Partial<Omit<View, 'dimensions'>> {
  readonly out: string;
  readonly seconds?: number;
  readonly background?: string;
}

export async function renderEffect(definition: EffectDefinition, options: RenderOptions) {
  checkBatchOptions(options);
  const { out, width = 1280, height = 720, zoom = 1, background = '#05060a' } = options;
  const settings = { ...options, onWarning: warningOnce(options.onWarning) };
  const seconds = options.seconds ?? (await bestMoment(new Simulation(definition, settings)));
  const simulation = new Simulation(definition, settings);
  const { effect, world } = simulation;
  await simulation.advanceTo(seconds);
  const camera = frameCamera(sampleEffect(effect, 10_000), {
    ...options,
    width,
    height,
    zoom,
    dimensions: effect.dimensions,
  });
  const canvas = new Canvas(width, height);
  canvas.clear(toRgba(background === 'transparent' ? '#0000' : (background as `#${string}`)));
  for (const emitter of effect.emitters) drawEmitter(canvas, camera, emitter);
  await writeOutput(out, PNG.sync.write({ width, height, data: Buffer.from(canvas.toPicture().data.buffer) } as PNG));
  return { seconds, particles: world.particleCount, particlesPerSecond: simulation.particlesPerSecond };
}
