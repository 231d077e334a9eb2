// Plays the cases in the older releases themselves, which need older copies of three.js, and records what they give.
// Run it with node after changing a case. It installs them in a temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { atTimes, seeded, summary } from './crowds.js';
import { CASES, PLAN, RELEASES } from './quarks-releases.js';

async function install(release) {
  const folder = mkdtempSync(join(tmpdir(), 'motes-quarks-'));
  const packages = [`three.quarks@${release}`, `three@${RELEASES[release]}`];
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--legacy-peer-deps', ...packages]);
  const contents = `export * as Q from './node_modules/three.quarks/dist/three.quarks.esm.js'; export * as T from 'three';`;
  const outfile = join(folder, 'both.mjs');
  buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, format: 'esm', outfile });
  const library = await import(outfile);
  rmSync(folder, { recursive: true });
  return library;
}

function play({ Q, T }, { release, json }) {
  const renderer = { addSystem() {}, updateSystem() {} };
  const loader = Object.assign(new Q.QuarksLoader(release === '0.8.8' ? renderer : undefined), {
    parseImages: () => ({}),
    parseTextures: () => ({ t: new T.Texture() }),
  });
  const scene = new T.Scene().add(loader.parse(json, undefined, renderer));
  scene.updateMatrixWorld(true);
  const { system, matrixWorld } = scene.getObjectByProperty('type', 'ParticleEmitter');
  // What each release's sprite batch multiplies a local size by.
  const scale = { '0.7.3': 1, '0.8.8': matrixWorld.elements[0] }[release] ?? matrixWorld.getMaxScaleOnAxis();
  const drawn = ({ position, size, color }) => ({
    position: (system.worldSpace ? position : position.clone().applyMatrix4(matrixWorld)).toArray(),
    size: Array(2).fill(system.worldSpace ? size : size * scale),
    color: color.toArray(),
  });
  const look = () => [summary(system.particles.slice(0, system.particleNum).map(drawn))];
  return seeded(11, () => atTimes(PLAN, (dt) => system.update(dt), look));
}

const lines = [];
for (const release of Object.keys(RELEASES)) {
  const library = await install(release);
  for (const each of CASES.filter((other) => other.release === release)) {
    const short = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value);
    lines.push(JSON.stringify([each.name, play(library, each)], short));
  }
}
writeFileSync(new URL('fixtures/quarks-releases.jsonl', import.meta.url), `${lines.join('\n')}\n`);
