// One contender on one scene, in a process of its own: node measure.js <contender file> <scene> <count> [build]
import { pathToFileURL } from 'node:url';
import { sceneOf } from '../scenes.js';
import { importFrom } from './builds.js';
import { failedChecks, survey } from './checks.js';
import { medianTimes } from './timing.js';

/** Two of the longest lives, so that the fountains are steady and any object pools have been recycled. */
const WARM_UP_FRAMES = 300;

const [file, name, count, build] = process.argv.slice(2);
if (build) importFrom(build);
const scene = sceneOf(name, Number(count));
const contender = await import(pathToFileURL(file).href);
const simulation = await contender.create(scene);
for (let frame = 0; frame < (scene.flows ? WARM_UP_FRAMES : 60); frame++) simulation.frame();

const simulates = contender.isSimulation !== false;
const { frame: milliseconds } = medianTimes({ frame: () => simulation.frame() }, { sampleMs: 20 });
const alive = simulates ? survey(simulation).count : scene.count;
const failed = simulates ? failedChecks(simulation, scene, contender) : [];
process.send({ ns: (1e6 * milliseconds) / alive, failed }, () => process.exit());
