import { type ImportedFile, importEffect } from '../../import/index.js';
import { MotesError } from '../../index.js';
import { printFile } from '../../text/print.js';
import { inFile } from '../files/errors.js';
import { readText } from '../files/input.js';
import { checkDistinct } from '../files/names.js';
import { writeOutput } from '../files/output.js';
import { defineCommand, EXIT, flagOf, usageError } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, printSummary, printWarning } from '../terminal/report.js';

const FORMATS = {
  motes: 'a Motes effect',
  pixi: 'a Pixi config',
  roblox: "a Roblox emitter's properties",
  rbxmx: 'a Roblox model',
};

/** The flags that stand for the importers' options. */
const FLAGS = { textureSize: 'textureSize', textures: 'texture', parentSize: 'parentSize' };

export const command = defineCommand({
  usage: '<file> --out FILE [options]',
  description:
    "Converts a config of Pixi's particle emitter, a Roblox emitter's properties as JSON, or an .rbxmx model. " +
    'The format is told from the contents, and whatever cannot be carried over is listed as a warning.',
  operands: { name: 'a file, or - for standard input', min: 1, max: 1 },
  options: {
    out: option.out('The effect to write, or - for standard output.'),
    textureSize: option.number('PIXELS', "Pixi: the texture's width, which its scales multiply. 64 by default."),
    texture: option.texts('URL', 'Pixi: the texture to draw. Repeat it for several to pick from.'),
    parentSize: option.numbers('X,Y,Z', 'Roblox: the size of the part, for an emitter that comes without one.', [3]),
    strict: option.flag('Fail, and write nothing, if there is any warning.'),
    json: option.json,
    quiet: option.quiet,
  },
  examples: [
    'motes import emitter.json --texture spark.png --texture-size 32 --out sparks.json',
    'motes import Campfire.rbxmx --out campfire.json',
  ],
  async run({ operands: [file], options, signal }) {
    const { out, textureSize, texture, parentSize } = options;
    checkDistinct({ out }, [file, ...texture]);
    const text = await readText(file, signal);
    let imported: ImportedFile;
    try {
      imported = importEffect(text, { textureSize, textures: texture.length > 0 ? texture : undefined, parentSize });
    } catch (fault) {
      throw fault instanceof MotesError ? placed(file, fault) : fault;
    }
    const { format, effect, warnings } = imported;
    const unused = format === 'pixi' ? { parentSize } : { textureSize, texture: texture[0] };
    for (const [name, value] of Object.entries(format === 'motes' ? { ...unused, parentSize } : unused))
      if (value !== undefined) throw usageError(`it does not apply to ${FORMATS[format]}.`, flagOf(name));

    for (const warning of warnings) printWarning(placed(file, warning));
    const isRefused = options.strict && warnings.length > 0;
    if (!isRefused) await writeOutput(out, printFile(effect));
    const emitters = effect.emitters.length;
    const outcome = isRefused ? 'not written' : `${counted(emitters, 'emitter')} from ${FORMATS[format]}`;
    await printSummary(
      options,
      { format, emitters, warnings: warnings.map(({ code, path, reason }) => ({ code, path, reason })) },
      `${out}: ${outcome}, with ${counted(warnings.length, 'warning')}`,
    );
    return isRefused ? EXIT.failure : EXIT.success;
  },
});

/** Names the flag or the file that a fault is in. */
function placed(file: string, fault: MotesError): MotesError {
  const name = FLAGS[/^options\.(\w+)/.exec(fault.path)?.[1] as keyof typeof FLAGS];
  return name ? new MotesError(fault.code, fault.reason, { path: flagOf(name) }) : inFile(file, fault);
}
