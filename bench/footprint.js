// Memory, start-up time and download size.
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { create } from './contenders/motes.js';
import { sceneOf } from './scenes.js';
import { figure, printHeading, printRow, withSpread } from './support/contest.js';

const cwd = new URL('..', import.meta.url);

function bytesPerParticle() {
  const { world, emitters, frame } = create(sceneOf('fountain', 100_000));
  frame();
  return world.stats.bytes / emitters[0].capacity;
}

function millisecondsToFirstStep() {
  const source = `
    await import('./bench/scenes.js'); // Node's module loader has a start-up cost of its own.
    const start = performance.now();
    const { ParticleWorld } = await import('motes');
    const world = new ParticleWorld();
    world.add({ emitters: [{ rate: 1000, speed: 5, spread: 20, modules: [{ type: 'collision', ground: 0 }, { type: 'colorOverLife' }] }] });
    world.step(1 / 60);
    process.stdout.write(String(performance.now() - start));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', source], { cwd }));
}

async function gzippedKilobytes() {
  const stdin = { contents: "export { ParticleWorld } from 'motes';", resolveDir: process.cwd() };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1024;
}

printHeading('Footprint', ['What', 'Measured']);
printRow(['WebAssembly memory for each particle of capacity, in `fountain`', `${figure(bytesPerParticle())} bytes`]);
printRow([
  'From `import` to the end of the first step',
  withSpread(Array.from({ length: 15 }, millisecondsToFirstStep), ' ms'),
]);
printRow(['`ParticleWorld` with its binary, bundled, minified and gzipped', `${figure(await gzippedKilobytes())} KiB`]);
