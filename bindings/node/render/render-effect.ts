import { dirname } from 'node:path';
import { type Sample, sampleEffect } from '../../framing/sample.js';
import { tidyNumber } from '../../text/numbers.js';
import { bestMoment } from '../../timing/best-moment.js';
import { naturalSpan } from '../../timing/span.js';
import { checkDistinct } from '../files/names.js';
import { type OpenOutput, withOutputs } from '../files/output.js';
import { apngWriter } from '../images/apng.js';
import { gifWriter } from '../images/gif.js';
import type { PictureWriter } from '../images/picture-writer.js';
import { sequenceWriter, sheetWriter } from '../images/png.js';
import { breathe } from '../process/interruption.js';
import { type EffectSource, loadScene, type Scene, stepsIn } from '../scene/batch-options.js';
import { Simulation } from '../scene/simulation.js';
import { frameInLevel } from './frame-level.js';
import { loadSprites, textureFiles } from './load-textures.js';
import { type RenderOptions, readRenderOptions, type Shoot } from './options.js';
import { Studio } from './studio.js';
import { planTimeline, type Timeline, timeOf } from './timeline.js';

/** What {@link renderEffect} did. */
export interface RenderSummary {
  /** How many were drawn. */
  readonly frames: number;
  /** Of each frame. */
  readonly width: number;
  /** Of each frame. */
  readonly height: number;
  /** The moment of the last frame. */
  readonly seconds: number;
  /** The most particles alive in any frame. */
  readonly particles: number;
  /** Particles moved on by one step, for each second spent stepping. Drawing is not counted. */
  readonly particlesPerSecond: number;
}

/** Samples of each emitter that the camera is fitted to, and the most moments that they are spread over. */
const SAMPLES = 12_000;
const MOMENTS = 24;

/** For progress: about how many steps take as long as drawing a frame. */
const STEPS_IN_A_PICTURE = 100;

/**
 * Draws an effect without a GPU: a picture, a file for each frame, a sprite sheet or an animation.
 *
 * The camera holds still, and fits all but a few strays in every frame. It sees a flat disc from above at a tilt,
 * anything else from the side, and a two-dimensional effect with +Y down. With a scene, it also takes in the solids
 * near the particles, and looks from another side if they are in the way.
 *
 * It draws what `instances()` returns, with each emitter's `render` settings. A particle smaller than a pixel adds its
 * share of light. Textures are built-in sprites, PNG files relative to the effect's file, or PNG data URLs. Any other
 * gets a warning and a soft disc. The ground is not drawn, but a scene is, in grey. An emitter whose sprites cover over
 * 200 million pixels in all is drawn more coarsely, with a warning.
 */
export async function renderEffect(effect: EffectSource, options: RenderOptions): Promise<RenderSummary> {
  const shoot = readRenderOptions(options);
  checkDistinct({ out: options.out }, [effect]);
  const scene = await loadScene(effect, options);
  const folder = typeof effect === 'string' ? dirname(effect) : '.';

  return simulating(scene, async (simulation) => {
    const timeline = await chooseTimeline(simulation, shoot, options);
    const { frames } = timeline;
    const { emitters, dimensions } = simulation.effect;
    const sprites = await loadSprites(emitters, folder, scene.onWarning);
    const inputs = [effect, options.plugins, scene.level?.files, textureFiles(emitters, folder)].flat();
    const view = { ...shoot.view, dimensions };
    const end = timeOf(timeline, frames - 1);
    const steps = stepsIn(end, scene.dt);
    const progress = (drawn: number) =>
      options.onProgress?.(
        Math.round(simulation.world.time / scene.dt + STEPS_IN_A_PICTURE * drawn),
        steps + STEPS_IN_A_PICTURE * frames,
      );
    let particles = 0;

    await withOutputs(async (open) => {
      const writer = await writerFor(shoot, timeline, options, (file) => {
        checkDistinct({ out: file }, inputs);
        return open(file);
      });
      // The camera stands still, so it has to know of every frame before the first is drawn.
      const studioFor = (samples: Sample[][]) =>
        new Studio(simulation, shoot, frameInLevel(samples, view, simulation), sprites);
      let studio = frames > 1 ? studioFor(await simulating(scene, (scout) => survey(scout, timeline))) : undefined;
      for (let frame = 0; frame < frames; frame++) {
        await simulation.advanceTo(timeOf(timeline, frame), () => progress(frame));
        particles = Math.max(particles, simulation.world.particleCount);
        studio ??= studioFor(sampleEffect(simulation.effect, SAMPLES));
        await writer.add(
          studio.takePicture((share) => progress(frame + share)),
          frame,
        );
        progress(frame + 1);
        await breathe(scene.signal);
      }
      await writer.end();
    });
    const { particlesPerSecond } = simulation;
    return { frames, width: view.width, height: view.height, seconds: tidyNumber(end), particles, particlesPerSecond };
  });
}

async function simulating<Result>(scene: Scene, work: (simulation: Simulation) => Promise<Result>): Promise<Result> {
  const simulation = new Simulation(scene);
  try {
    return await work(simulation);
  } finally {
    simulation.world.dispose();
  }
}

async function chooseTimeline(
  { scene, effect }: Simulation,
  { kind, frames }: Shoot,
  options: RenderOptions,
): Promise<Timeline> {
  if (kind !== 'still') return planTimeline(options, frames, naturalSpan(effect));
  const findMoment = (scout: Simulation) => bestMoment(scout.effect, scene.dt, (time) => scout.advanceTo(time));
  return { from: 0, frames: 1, interval: options.seconds ?? (await simulating(scene, findMoment)) };
}

/** Samples of each emitter, from frames all along the timeline. */
async function survey(scout: Simulation, timeline: Timeline): Promise<Sample[][]> {
  const groups = scout.effect.emitters.map((): Sample[] => []);
  const moments = Math.min(timeline.frames, MOMENTS);
  for (let moment = 0; moment < moments; moment++) {
    await scout.advanceTo(timeOf(timeline, Math.round((moment * (timeline.frames - 1)) / (moments - 1))));
    for (const [index, samples] of sampleEffect(scout.effect, SAMPLES / moments).entries())
      groups[index].push(...samples);
  }
  return groups;
}

async function writerFor(
  { kind, view, background }: Shoot,
  { frames, interval }: Timeline,
  { out, sheet = [1, 1] }: RenderOptions,
  open: OpenOutput,
): Promise<PictureWriter> {
  if (kind === 'sequence') return sequenceWriter(out, open);
  const output = await open(out);
  if (kind === 'apng') return apngWriter(output, frames, interval);
  return kind === 'gif' ? gifWriter(output, interval, background) : sheetWriter(output, sheet, view);
}
