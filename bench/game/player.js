// One build playing one scene, in a process of its own: node player.js <scene> [build]
// It says when it is warm, and then answers each message with a sample.
import { DT } from '../scenes.js';
import { importFrom } from '../support/builds.js';

const WARM_UP_MS = 400;
const SAMPLE_MS = 20;
/** After work that makes garbage. The collector's threads would otherwise take cores from the next player's turn. */
const QUIET_MS = 150;

const [name, build] = process.argv.slice(2);
if (build) importFrom(build);
const { MotesError, ParticleWorld } = await import('motes');
const { GAME_SCENES } = await import('./scenes.js');
const { Stage } = await import('./stage.js');
const { failedChecks } = await import('./checks.js');

const scene = GAME_SCENES[name];
const reply = (/** @type {import('./contest.js').Reply} */ message) => process.send?.(message);
const stage = new Stage(await createWorld());
process.on('disconnect', () => process.exit());

if (await setUp()) {
  stage.play(scene.settle ?? 2.5);
  for (const start = performance.now(); performance.now() - start < WARM_UP_MS; ) sample();
  process.on('message', (request) => {
    if (request === 'sample') setTimeout(reply, scene.sample ? QUIET_MS : 0, { ms: sample() });
    else reply({ failed: failedChecks(stage, scene) });
  });
  reply({});
} else reply({ lacking: true });

async function createWorld() {
  if (!scene.threads) return new ParticleWorld();
  const { createThreadedWorld } = await import('motes/threads');
  return createThreadedWorld({ threads: scene.threads });
}

/** False if the scene needs a module or a method that came after this build. */
async function setUp() {
  try {
    await scene.setUp(stage);
    stage.frame();
    return true;
  } catch (error) {
    if (!build || !(error instanceof MotesError || error instanceof TypeError || error instanceof SyntaxError))
      throw error;
    console.error(`The other build cannot play ${name}: ${error.message}`);
    return false;
  }
}

/** The mean of a batch of frames, so that it includes any garbage collection. */
function sample() {
  if (scene.sample) return scene.sample(stage);
  const start = performance.now();
  let frames = 0;
  do {
    stage.frame(DT);
    frames++;
  } while (performance.now() - start < SAMPLE_MS);
  return (performance.now() - start) / frames;
}
