import type { RenderOptions } from '../render/options.js';
import { renderEffect } from '../render/render-effect.js';
import { BATCH_OPTIONS, ONE_EFFECT, runBatch } from '../terminal/batch.js';
import { defineCommand, EXIT, usageError } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, printSummary } from '../terminal/report.js';

const IN_WORDS = { notation: 'compact', compactDisplay: 'long', maximumSignificantDigits: 3 } as const;

export const command = defineCommand({
  usage: '<effect> --out FILE [options]',
  description:
    'Draws an effect without a GPU: a picture, a file for each frame, a sprite sheet or an animation. The camera is fitted to the particles.',
  operands: ONE_EFFECT,
  options: {
    out: option.out(
      'A .png, .apng or .gif file, or - for standard output. #### or %04d in a name asks for a PNG for each frame.',
    ),
    format: option.text('NAME', "png, apng or gif. By default the extension's, or png on standard output."),
    seconds: option.number(
      'S',
      'The moment of the picture, or of the last frame. By default a picture shows a one-shot at its fullest or a loop in its steady state, and frames cover a whole life or loop.',
    ),
    from: option.number('S', 'When the frames start.'),
    fps: option.number('N', 'Frames to a second. 30 by default.'),
    frames: option.number('N', 'How many frames. Without --fps, they are spread over the time.'),
    sheet: option.parsed('COLSxROWS', 'Lay the frames out in one PNG.', readPair),
    size: option.parsed(
      'WxH',
      'Pixels in a frame, or one number for a square. By default 1280x720, 640x360 in an animation and 256 in a sheet.',
      readPair,
    ),
    background: option.text(
      'COLOR',
      'A hex colour, black, white or transparent. Nearly black by default, and transparent in a sheet.',
    ),
    view: option.numbers(
      'AZ,EL',
      'Where to look from, as azimuth and elevation in degrees: 0,0 is the front and 0,90 is above.',
      [2],
    ),
    camera: option.numbers('X,Y,Z', 'Put the camera here, rather than fit it.', [3]),
    target: option.numbers('X,Y,Z', 'The point in the middle of the picture.', [2, 3]),
    fov: option.number('DEGREES', 'The vertical field of view, or 0 for no perspective. 40 by default, and 0 in 2D.'),
    zoom: option.number('FACTOR', 'Magnify the picture. 1 by default.'),
    ...BATCH_OPTIONS,
  },
  examples: [
    'motes render galaxy --out galaxy.png',
    'motes render sparks.json --seconds 0.4 --size 512 --view 30,20 --out sparks.png',
    "motes render fire --from 2 --seconds 4 --fps 24 --out 'frames/fire-####.png'",
    'motes render explosion --sheet 8x4 --size 128 --out explosion-sheet.png',
    'motes render fireworks --out fireworks.gif',
  ],
  async run({ operands: [effect], options, signal }) {
    const summary = await runBatch(options, signal, (batch) => renderEffect(effect, batch as RenderOptions));
    const particles = counted(summary.particles, 'particle');
    const seconds = Number(summary.seconds.toFixed(3));
    const drawn =
      summary.frames === 1
        ? `${particles} at ${seconds} s`
        : `${summary.frames} frames to ${seconds} s, of up to ${particles}`;
    const speed = `${summary.particlesPerSecond.toLocaleString('en-US', IN_WORDS)} particles per second`;
    await printSummary(options, summary, `${options.out}: ${drawn}, simulated at ${speed}`);
    return EXIT.success;
  },
});

function readPair(text: string, flag: string): readonly [number, number] {
  const [, across, down = across] = text.match(/^\s*(\d+)\s*(?:[x×,]\s*(\d+)\s*)?$/i) ?? [];
  if (!across) throw usageError(`expected whole numbers across and down, such as 640x360 or 8x4, got "${text}".`, flag);
  return [Number(across), Number(down)];
}
