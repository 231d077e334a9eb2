// Memory, garbage, start-up time and download size.
import { execFileSync } from 'node:child_process';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { defineModule, ParticleWorld } from 'motes';
import { create } from './contenders/motes.js';
import { sceneOf } from './scenes.js';
import { figure, printHeading, printRow, withSpread } from './support/contest.js';

const cwd = new URL('..', import.meta.url);

function bytesPerParticle() {
  const { world, emitters, frame } = create(sceneOf('fountain', 100_000));
  frame();
  return world.stats.bytes / emitters[0].capacity;
}

/** A frame that uses everything that is promised to allocate nothing. */
function busyFrame() {
  const jitter = defineModule({
    type: 'bench.jitter',
    attributes: ['heat'],
    update({ particles: { count, custom }, random }) {
      for (let i = 0; i < count; i++) custom.heat[i] += random.range(0, 1);
    },
  });
  const world = new ParticleWorld({ modules: [jitter] });
  const modules = [
    { type: 'bench.jitter' },
    { type: 'collision', providers: true, kill: true },
    { type: 'subEmitter', on: 'collision', emitter: 'sparks' },
  ];
  const effect = world.add({
    emitters: [
      { rate: 60, capacity: 500, speed: 3, size: 0, acceleration: [0, -20, 0], modules },
      { name: 'sparks', lifetime: 0.2, capacity: 500 },
    ],
  });
  world.addCollisionProvider({
    collide(c) {
      for (let i = 0; i < c.count; i++) if (c.positionY[i] < 0) c.hit(i, c.positionX[i], 0, c.positionZ[i], 0, 1, 0);
    },
  });
  const [shots, sparks] = effect.emitters;
  shots.on('collision', () => {});
  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1);
  const shot = { velocity: [0.5, 2.5, 0], tag: 7 };
  const drawing = { sortFrom: [1.5, 2, 3], velocity: true };
  return () => {
    matrix[12] = (matrix[12] + 0.01) % 1;
    effect.setTransform(matrix);
    shots.emit(1, shot);
    world.update(1 / 60);
    shots.instances(drawing);
    sparks.instances();
  };
}

/** Counts what the collector freed meanwhile too. Code allocates until it is optimised, hence the long warm-up. */
function garbagePerFrame(frame, frames = 50_000) {
  const repeat = () => {
    for (let i = 0; i < frames; i++) frame();
  };
  repeat();
  repeat();
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  repeat();
  const grown = getHeapStatistics().used_heap_size - before;
  const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
  const freed = profiler
    .stop()
    .statistics.reduce((sum, { beforeGC, afterGC }) => sum + used(beforeGC) - used(afterGC), 0);
  return `${Math.round((grown + freed) / frames)} bytes`;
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
  'JavaScript garbage in a steady frame of `fountain`',
  garbagePerFrame(create(sceneOf('fountain', 1000)).frame),
]);
printRow([
  'The same with a moving transform, `emit`, a hook, a provider, events, children and sorting',
  garbagePerFrame(busyFrame()),
]);
printRow([
  'From `import` to the end of the first step',
  withSpread(Array.from({ length: 15 }, millisecondsToFirstStep), ' ms'),
]);
printRow(['`ParticleWorld` with its binary, bundled, minified and gzipped', `${figure(await gzippedKilobytes())} KiB`]);
