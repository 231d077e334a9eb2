import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { printFile } from '../../text/print.js';
import { convert } from '../edit/convert.js';
import { EditedFile } from '../edit/edited-file.js';
import { startEditorServer } from '../edit/server.js';
import { fileError } from '../files/errors.js';
import { packageFile } from '../process/package-files.js';
import { readEffectText } from '../scene/load-effect.js';
import { defineCommand, EXIT, usageError } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { print } from '../terminal/report.js';

export const command = defineCommand({
  usage: '[file | preset] [options]',
  description:
    'Opens the editor in a browser, served from this package on a loopback address. Save writes the file, ' +
    'which need not exist yet. A preset, or an empty effect, is saved as a new file in the current folder. ' +
    'A file that "motes import" reads is converted, and saved beside it as NAME.motes.json.',
  operands: { name: "a file or a preset's name", min: 0, max: 1 },
  options: {
    plugin: option.plugin,
    model: option.text('FILE', 'A glTF model to place the effect on. Its offsets are saved beside it.'),
    port: option.number('N', 'The port to listen on, or 0 for any. By default 5280, or the next that is free.'),
    noOpen: option.flag('Only print the address.'),
  },
  examples: ['motes edit fire', 'motes edit storm.json --plugin wind.js', 'motes edit flash.json --model rifle.glb'],
  async run({ operands: [source], options: { plugin: plugins, model, port, noOpen }, signal }) {
    if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535))
      throw usageError(`expected a whole number from 0 to 65535, got ${port}.`, '--port');
    if (model !== undefined && !/\.(glb|gltf)$/i.test(model))
      throw usageError(`expected a .glb or .gltf file, got "${model}".`, '--model');
    for (const file of model ? [...plugins, model] : plugins) {
      await access(file).catch((error) => Promise.reject(fileError('read', file, error)));
    }
    const named = await effectFile(source);
    const converted = await convert(named.path, (await named.read()).text);
    // The other tool's file is never written.
    const effect = converted
      ? new EditedFile(unusedName(named.path.replace(/(\.\w+)?$/, ''), '.motes.json'), converted.text)
      : named;

    const server = await startEditorServer({
      pageFolder: packageFile('dist/editor'),
      effect,
      conversion: converted?.conversion,
      model:
        model === undefined
          ? undefined
          : { path: model, offsets: new EditedFile(model.replace(/\.\w+$/, '.attachments.json'), '') },
      plugins,
      port,
    });
    try {
      await print(`${server.url}\n`);
      process.stderr.write(`Save writes ${effect.path}. Press Ctrl-C to stop.\n`);
      if (!noOpen) openInBrowser(server.url);
      if (!signal.aborted) await once(signal, 'abort');
    } finally {
      server.close();
    }
    return EXIT.success;
  },
});

async function effectFile(source: string | undefined): Promise<EditedFile> {
  const empty = printFile({ version: 1, emitters: [] });
  if (source === undefined) return new EditedFile(unusedName('effect'), empty);
  if (source === '-') throw usageError('the editor needs a file to save to, so it cannot read standard input.');
  const isFile = /[./\\]/.test(source) || statSync(source, { throwIfNoEntry: false })?.isFile();
  if (isFile) return new EditedFile(source, empty);
  return new EditedFile(unusedName(source), printFile(JSON.parse(await readEffectText(source))));
}

function unusedName(stem: string, ending = '.json'): string {
  let name = stem + ending;
  for (let number = 2; existsSync(name); number++) name = `${stem}-${number}${ending}`;
  return name;
}

/** The address has been printed, so a machine with no browser needs no message. */
function openInBrowser(url: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
