// Holds imports to one direction: `node tools/check-imports.js [PART]`. With PART, only faults that mention it count.
//
// Biome's own rule sees neither folders nor the extensionless imports of assembly/.
import { dirname } from 'node:path/posix';
import { filesUnder } from './files.js';
import { cyclesIn } from './imports/cycles.js';
import { addressesIn, importsOf } from './imports/read.js';

const MEMORY = 'bindings/core/memory';
const GENERATED = `${MEMORY}/generated`;

/** @typedef {import('./imports/read.js').Import} Import */

const files = ['assembly', 'bindings']
  .flatMap(filesUnder)
  .filter((file) => /\.tsx?$/.test(file) && !file.startsWith(`${GENERATED}/`));
const imports = files.flatMap(importsOf);
const [part = ''] = process.argv.slice(2);
const faults = [...fileCycles(), ...folderCycles(), ...leakedAddresses()].filter((fault) => fault.includes(part));
for (const fault of faults) console.error(`${fault}\n`);
console.log(`Checked the imports of ${files.length} files. Faults: ${faults.length}.`);
process.exitCode = faults.length > 0 ? 1 : 0;

function fileCycles() {
  return cyclesIn(
    imports.filter(({ isTypeOnly }) => !isTypeOnly),
    (file) => file,
  ).map((cycle) => report('These files import each other at run time:', cycle.flat()));
}

function folderCycles() {
  return cyclesIn(imports, folderOf).map((cycle) => {
    const folders = cycle.map(([{ from }]) => folderOf(from));
    // The step with the fewest imports is likely the one to cut, so it is shown whole.
    const [thinnest] = [...cycle].sort((a, b) => a.length - b.length);
    const shown = cycle.flatMap((step) => (step === thinnest ? step : step[0]));
    return report(`These folders import each other: ${[...folders, folders[0]].join(' → ')}`, shown);
  });
}

/** What the build writes belongs to the folder that it is written into. @param {string} file */
function folderOf(file) {
  return dirname(file).replace(GENERATED, MEMORY);
}

function leakedAddresses() {
  const addresses = new Set(files.filter((file) => file.startsWith('assembly/abi/')).flatMap(addressesIn));
  return imports.flatMap((found) => {
    // Passing an offset on would let any folder import it from there.
    if (found.to !== `${GENERATED}/layout.ts` || (found.from.startsWith(`${MEMORY}/`) && !found.isExport)) return [];
    const names = found.names.filter((name) => name === '*' || /^[A-Z]\w*At$/.test(name) || addresses.has(name));
    return names.length > 0 ? [report(`Offsets and addresses stay in ${MEMORY}/: ${names.join(', ')}`, [found])] : [];
  });
}

/** @param {string} title @param {Import[]} shown */
function report(title, shown) {
  return [title, ...shown.map(({ from, line, to }) => `  ${from}:${line} imports ${to}`)].join('\n');
}
