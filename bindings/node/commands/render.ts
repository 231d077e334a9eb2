import { defineCommand, EXIT, usageError } from '../cli/command.js';
import * as option from '../cli/options.js';
import { counted, printSummary, printWarning } from '../cli/report.js';
import { loadEffect } from '../load-effect.js';
import { loadPlugins } from '../plugins.js';
import { renderEffect } from '../render/render-effect.js';
import type { Triple } from '../render/vectors.js';

export const command = defineCommand({
  usage: '<effect> --out FILE [options]',
  description: 'Draws an effect without a GPU. The camera is fitted to the particles.',
  operands: { name: "an effect: a file, a preset's name or -", min: 1, max: 1 },
  options: {
    out: option.out('The PNG to write, or - for standard output.'),
    seconds: option.number(
      'S',
      'The moment to draw. By default a one-shot at its fullest, or a loop in its steady state.',
    ),
    size: option.parsed('WxH', 'Pixels, or one number for a square. 1280x720 by default.', readSize),
    background: option.text('COLOR', 'A hex colour, or "transparent". Nearly black by default.'),
    view: option.numbers(
      'AZIMUTH,ELEVATION',
      'Where to look from, in degrees: 0,0 is the front and 0,90 is above.',
      [2],
    ),
    camera: option.numbers('X,Y,Z', 'Put the camera here, rather than fit it.', [3]),
    target: option.numbers('X,Y,Z', 'The point in the middle of the picture.', [3]),
    fov: option.number('DEGREES', 'The vertical field of view, or 0 for no perspective. 40 by default, and 0 in 2D.'),
    zoom: option.number('FACTOR', 'Magnify the picture. 1 by default.'),
    seed: option.number('N', "The effect's seed. 0 by default."),
    dt: option.number('S', 'The length of a step. 1/60 by default.'),
    plugin: option.plugin,
    json: option.json,
    quiet: option.quiet,
  },
  examples: [
    'motes render galaxy --out galaxy.png',
    'motes render sparks.json --seconds 0.4 --size 512 --view 30,20 --out sparks.png',
  ],
  async run({ operands: [source], options, signal }) {
    const { plugin, json, quiet, size, camera, target, ...rest } = options;
    const plugins = await loadPlugins(plugin);
    const effect = await loadEffect(source, { modules: plugins.modules, signal });
    const result = await renderEffect(effect, {
      ...rest,
      ...size,
      ...plugins,
      camera: camera as Triple | undefined,
      target: target as Triple | undefined,
      signal,
      onWarning: printWarning,
    });
    const speed = `${(result.particlesPerSecond / 1e6).toFixed(1)} million particles per second`;
    await printSummary(
      options,
      result,
      `${options.out}: ${counted(result.particles, 'particle')} at ${+result.seconds.toFixed(3)} s, simulated at ${speed}`,
    );
    return EXIT.success;
  },
});

function readSize(text: string, flag: string): { width: number; height: number } {
  const [, width, height = width] = text.match(/^\s*(\d+)\s*(?:[x×,]\s*(\d+)\s*)?$/i) ?? [];
  if (!width) throw usageError(`expected a size such as 1280x720 or 512, got "${text}".`, flag);
  return { width: Number(width), height: Number(height) };
}
