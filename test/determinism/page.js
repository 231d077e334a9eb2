// Replays the scenes in a browser, from the files of dist/ as they are, and logs the outcome.
import * as colliders from '../../dist/colliders.js';
import { ParticleWorld } from '../../dist/index.js';
import { replay } from './scenes.js';

const violations = [];
const reported = new Promise((resolve) => {
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) =>
    effectiveDirective === 'img-src' && blockedURI === 'data' ? resolve() : violations.push(blockedURI),
  );
});

const threads = Number(new URLSearchParams(location.search).get('threads'));
const warnings = [];

async function makeWorld(options) {
  if (!threads) return new ParticleWorld(options);
  const { createThreadedWorld } = await import('../../dist/threads.js');
  // It warns when it has to make do with one thread.
  const onWarning = ({ code }) => code === 'single-threaded' && warnings.push(code);
  return createThreadedWorld({ ...options, threads, onWarning });
}

const outcome = await replay(makeWorld, colliders).then(
  (results) => ({ results, warnings }),
  (error) => ({ error: error.code ?? String(error) }),
);
// Violations are reported later, in order, so one that is made on purpose marks the end of them.
new Image().src = 'data:,';
await reported;
console.log(`outcome ${encodeURIComponent(JSON.stringify({ ...outcome, violations }))} end`);
