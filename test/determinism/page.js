// Replays the scenes in a browser, from the files of dist/ as they are, and logs the outcome.
import * as colliders from '../../dist/colliders.js';
import { ParticleWorld } from '../../dist/index.js';
import { replay } from './scenes.js';

const violations = [];
addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI));

const threads = Number(new URLSearchParams(location.search).get('threads'));
const threadsUsed = new Set();

async function makeWorld(options) {
  if (!threads) return new ParticleWorld(options);
  const { createThreadedWorld } = await import('../../dist/threads.js');
  const world = await createThreadedWorld({ ...options, threads });
  threadsUsed.add(world.threads);
  return world;
}

const outcome = await replay(makeWorld, colliders).then(
  (results) => ({ results, threadsUsed: [...threadsUsed] }),
  (error) => ({ error: error.code ?? String(error) }),
);
// Violations are reported in a task of their own.
setTimeout(() => console.log(`outcome ${encodeURIComponent(JSON.stringify({ ...outcome, violations }))} end`), 50);
